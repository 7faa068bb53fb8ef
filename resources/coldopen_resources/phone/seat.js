// This phone's seat, as the laptop last described it, and the things that it can ask for.

import { ask } from "./link.js";

export const seat = {
  place: "",
  moves: [],
  undo: null,
  finished: false,
  online: false,
  revealing: false,
  playing: false,
  onPlaying: () => {},
};

export const askFromSeat = (message, insist = false) =>
  ask({ ...message, place: seat.place }, insist);

export function currentMove({ offer, for_table }) {
  return seat.moves.find((move) => move.offer.id === offer.id && move.for_table === for_table);
}

function written(type, { offer, for_table }, values) {
  return { type, offer: offer.id, token: offer.token, for_table, values };
}

export const preview = (move, values) => askFromSeat(written("preview", move, values));

/** Resolves to why the move was not made, or to nothing if it was. */
export async function play(move, values = {}) {
  seat.playing = true;
  seat.onPlaying();
  const { error, stale, resent } = await askFromSeat(written("play", move, values), true);
  seat.playing = false;
  seat.onPlaying();
  return stale && resent
    ? "The link dropped as you moved. Check the table before you try again."
    : error;
}
