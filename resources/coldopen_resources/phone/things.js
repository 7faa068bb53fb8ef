// A line that tells of a thing on the table is tapped for the moves that can be made with it.

import { button, draw, make, notice, text } from "./dom.js";
import { openForm } from "./form.js";
import { OFFLINE } from "./link.js";
import { play } from "./play.js";
import { seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";

const picksOf = ({ offer }) => offer.blocked ? [] : offer.inputs.filter((i) => i.kind === "pick");

/** The targets of all the things that these moves could choose. */
export function choosable(moves) {
  const choices = moves.flatMap(picksOf).flatMap((pick) => pick.choices);
  return new Set(choices.map(({ target }) => target).filter(Boolean));
}

/** Each open move that could choose this thing, with the values that do. */
function movesWith(target) {
  return seat.moves.flatMap((move) =>
    picksOf(move).flatMap((pick) =>
      pick.choices
        .filter((choice) => choice.target === target)
        .map((choice) => ({ move, words: choice.label, values: { [pick.name]: choice.name } }))
    )
  );
}

function send(move, values) {
  if (!seat.online) return notice(OFFLINE);
  closeSheet();
  play(move, { values });
}

/** A move that a choice `sends` lists what is left to choose, so that the next tap makes it. */
function buttons({ move, values }) {
  const { label, detail, inputs } = move.offer;
  const rest = inputs.filter(({ name }) => !(name in values));
  if (!inputs.some(({ sends }) => sends) || rest.length !== 1) {
    return button(".big", () => openForm(move, "", values), text("span", label));
  }
  const choice = ({ name, label, detail }) =>
    button(
      ".big.wordy",
      () => send(move, { ...values, [rest[0].name]: name }),
      text("span", label),
      text("small", detail),
    );
  return [text("p.muted", detail), rest[0].choices.map(choice)];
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
