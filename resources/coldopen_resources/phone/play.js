// Making a move. Its receipt lets it be sent until it is answered, and count once.

import { newReceipt, post, waiting } from "./outbox.js";
import { naming, seat } from "./seat.js";
import { shownFor } from "./taps.js";

let onStart = () => {};

export const playing = () => waiting("play").length > 0;

export function whenPlaying(listener) {
  onStart = listener;
}

/** `filled` has a form's values and boxes. The answer comes through the outbox. */
export function play(move, filled = {}) {
  if (playing()) return;
  const receipt = newReceipt();
  const keys = Object.values(filled.boxes ?? {}).map(({ key }) => key);
  const seen = { step: seat.step, shown_for: shownFor(filled.boxes && move.offer.token) };
  post({ type: "play", ...naming(move), ...seen, ...filled, receipt }, { keys });
  onStart();
}
