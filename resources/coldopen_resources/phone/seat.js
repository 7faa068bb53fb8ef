// This phone's seat, as the laptop last described it.

import { ask } from "./link.js";

export const seat = {
  /** Which seat of which story, or nothing while the phone has none. */
  key: "",
  /** How many times it has been seated, as on each new link. */
  sitting: 0,
  moves: [],
  /** The last step, as the laptop numbers them. */
  step: null,
  /** The name of its board, while that can be opened. */
  board: "",
  undo: null,
  acting: false,
  cue: "",
  /** The part of the rule help that covers this step. */
  topic: "",
  /** Where play stands, so that words go where they were begun. */
  moment: {},
  /** This phone's seat in the story before, whose last edits may still be on their way. */
  lastKey: "",
  finished: false,
  online: false,
  revealing: false,
};

export const askFromSeat = (message) => ask({ ...message, seat_key: seat.key });

/** For a question that changes nothing. Without its answer, struck words could stay on show. */
export async function askUntilAnswered(message) {
  const reply = await askFromSeat(message);
  if (!reply.retry || !seat.online) return reply;
  await new Promise((resolve) => setTimeout(resolve, 300));
  return askUntilAnswered(message);
}
