// Making a move. Its receipt lets it be sent until it is answered, and count once.

import { newReceipt, post, waiting } from "./outbox.js";
import { naming } from "./seat.js";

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
  post({ type: "play", ...naming(move), ...filled, receipt }, { keys });
  onStart();
}
