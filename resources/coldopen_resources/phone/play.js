// Making a move. Its receipt lets it be sent until it is answered, and count once.

import { newReceipt, post, waiting } from "./outbox.js";
import { naming, seat } from "./seat.js";

const SLOT = "move";
let onStart = () => {};

export const playing = () => Boolean(waiting(SLOT));

export function whenPlaying(listener) {
  onStart = listener;
}

/** `filled` has a form's key, values and count of strikes. The answer comes through the outbox. */
export function play(move, filled = {}) {
  if (playing()) return;
  const receipt = newReceipt();
  post(SLOT, { type: "play", ...naming(move), strikes: seat.strikes, ...filled, receipt });
  onStart();
}
