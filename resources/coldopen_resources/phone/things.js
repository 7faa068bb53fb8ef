// A line that tells of a thing on the table is tapped for the moves that can be made with it.

import { button, draw, make, notice, text } from "./dom.js";
import { openForm } from "./form.js";
import { OFFLINE } from "./link.js";
import { play } from "./outbox.js";
import { seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";

const picksOf = ({ offer }) => offer.blocked ? [] : offer.inputs.filter((i) => i.kind === "pick");

/** All that such a move asks is which things it is made on, so their lines are its buttons. */
export const isOnAThing = ({ offer: { place, inputs, secret } }) =>
  place === "table" && !secret && inputs.length > 0 && inputs.every(({ sends }) => sends);

/** Says of a line's targets whether these moves could choose any of them. */
export function choosable(moves) {
  const choices = moves.flatMap(picksOf).flatMap((pick) => pick.choices);
  const live = new Set(choices.map(({ target }) => target).filter(Boolean));
  return (targets = "") => targets.split(" ").some((target) => live.has(target));
}

/** Each open move that could choose one of these things, with the values that do. */
function movesWith(targets) {
  const wanted = targets.split(" ");
  return seat.moves.flatMap((move) =>
    picksOf(move).flatMap((pick) =>
      pick.choices
        .filter((choice) => wanted.includes(choice.target))
        .map((choice) => ({ move, words: choice.label, values: { [pick.name]: choice.name } }))
    )
  );
}

function send(move, values) {
  if (!seat.online) return notice(OFFLINE);
  closeSheet();
  play(move, { values });
}

/** A move that only asks which things it is made on lists what is left, so that a tap makes it. */
function buttons({ move, values }) {
  const { label, detail, inputs } = move.offer;
  const rest = inputs.filter(({ name }) => !(name in values));
  if (!isOnAThing(move) || rest.length !== 1) {
    const act = () => isOnAThing(move) ? send(move, values) : openForm(move, "", values);
    return button(".big.wordy", act, text("span", label), text("small", detail));
  }
  const choice = ({ name, label, detail }) =>
    button(
      ".big.wordy",
      () => send(move, { ...values, [rest[0].name]: name }),
      text("span", label),
      text("small", detail),
    );
  return [text("p.eyebrow", `${label}: ${rest[0].label}`), rest[0].choices.map(choice)];
}

export function openThing(target) {
  const [title, list] = [make("span.brief", { dir: "auto" }), make("div.moves")];
  function update() {
    const found = movesWith(target);
    if (!found.length) return closeSheet();
    title.textContent = found[0].words;
    draw(list, found, () => found.map(buttons));
  }
  openSheet({ title, body: list, update });
  update();
}
