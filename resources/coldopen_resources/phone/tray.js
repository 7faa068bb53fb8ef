// A move whose inputs lie in a tray has no form: each change makes it, so all see the same dice.

import { byId } from "./dom.js";
import { Fields } from "./fields.js";
import { onAnswer, play, playing } from "./outbox.js";
import { seat } from "./seat.js";

/** The changes that wait their turn, and those that were sent with `token`. */
let [waiting, sent, token] = [{}, {}, ""];
const fields = new Fields({
  chose(values) {
    Object.assign(waiting, values);
    showTray();
  },
  typed() {},
});
byId("tray").append(fields.element);

export const inTray = ({ offer }) => offer.place === "tray";

/** Whether the laptop has yet to show the tray as it is here. */
export const traySettling = () => Boolean(token);

export function showTray() {
  const move = seat.moves.find(inTray);
  byId("tray").hidden = !move;
  byId("tray").inert = !seat.online;
  if (move?.offer.token !== token) [sent, token] = [{}, ""];
  if (!move) return void (waiting = {});
  if (Object.keys(waiting).length && !token && !playing()) {
    [waiting, sent, token] = [{}, waiting, move.offer.token];
    return play(move, { values: sent });
  }
  const { inputs } = move.offer;
  const values = Object.fromEntries(inputs.map((input) => [input.name, input.default]));
  // Without its default a control is the same one, and so stays under the finger.
  const lasting = inputs.map((input) => ({ ...input, default: null }));
  fields.show({ inputs: lasting, boxes: {} }, { ...values, ...sent, ...waiting });
}

onAnswer("play", ({ error }) => {
  if (error) [waiting, sent, token] = [{}, {}, ""];
});
