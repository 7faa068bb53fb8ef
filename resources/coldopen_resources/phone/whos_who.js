// The bar over the journal: this scene's place and people, and the way to who's who.
// While a name is selected in the journal, it offers to make someone or somewhere of it.

import { openWhosWho } from "./board.js";
import { button, byId, draw, make, notice, text } from "./dom.js";
import { newReceipt, onAnswer, post } from "./outbox.js";
import { picture } from "./pictures.js";

const LONGEST_NAME = 60;
const MOST_FACES = 4;
/** A tap on the bar ends the selection just before it clicks. */
const GRACE = 600;

let setting = null;
let selected = null;
let forgetting = 0;

export function showSetting(message) {
  setting = message;
  show();
}

function show() {
  draw(byId("setting"), selected ?? setting, () => selected ? offers(selected) : scene(setting));
}

function scene({ place, people }) {
  const image = (one) => picture(one.picture, "", one.drawn);
  return button(
    ".scene",
    openWhosWho,
    image(place),
    make("span.words", {}, text("b", "Who’s who"), text("small", place.name)),
    people.slice(-MOST_FACES).map(image),
  );
}

function offers({ name, entry }) {
  const send = (more) => () => {
    post({ type: "figure", name, entry, ...more, receipt: newReceipt() });
    getSelection().removeAllRanges();
    forget();
  };
  const unnamed = setting?.unnamed[entry];
  return [
    text("b", name),
    unnamed && button("", send(unnamed), `Name this ${unnamed.kind}`),
    button("", send({ kind: "person" }), "+ Person"),
    button("", send({ kind: "place" }), "+ Place"),
  ];
}

function forget() {
  selected = null;
  if (setting) show();
}

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const name = selection.toString().replace(/\s+/g, " ").trim();
  const within = selection.anchorNode?.parentElement?.closest("#scenes article > *");
  clearTimeout(forgetting);
  if (within && name && [...name].length <= LONGEST_NAME) {
    selected = { name, entry: Number(within.getAttribute("data-entry")) || null };
    show();
  } else forgetting = setTimeout(forget, GRACE);
});

onAnswer("figure", ({ error }) => notice(error));
