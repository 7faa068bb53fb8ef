// Words whose box has gone, as when someone else's move came first or the story was closed.

import { button, byId, draw, make, notice, text } from "./dom.js";
import { newReceipt, onAnswer, post } from "./outbox.js";
import { seat } from "./seat.js";
import { nameOf } from "./typed.js";

let secrets = [];

export function addWords(keys, to = seat.key) {
  post({ type: "add", keys, receipt: newReceipt() }, { keys, to });
}

export function discardWords(drafts, to = seat.key) {
  const keys = drafts.map(({ key }) => key);
  post({ type: "discard", boxes: drafts.map(nameOf) }, { keys, leaves: "", to });
}

function card(draft, to = seat.key) {
  const earlier = to !== seat.key;
  const add = earlier ? "Add to that story" : "Add to the journal";
  return make(
    "div.unsent",
    { role: "group", "aria-label": "Not sent" },
    text("small", earlier ? "Typed for the last story, and not sent" : "Typed, and not sent"),
    text("p", draft.text),
    make(
      "div.row",
      {},
      !draft.secret && button("", () => addWords([draft.key], to), add),
      button("", () => discardWords([draft], to), "Discard"),
    ),
  );
}

/** They are drawn on the board, and nowhere that a neighbour might be shown. */
export const secretCards = () => secrets.map((draft) => card({ ...draft, secret: true }));

export function showUnsent({ words, secret_words, last_words, last_key }) {
  [secrets, seat.lastKey] = [secret_words, last_key];
  draw(byId("unsent"), [words, last_words, last_key], () => [
    words.map((draft) => card(draft)),
    last_words.map((draft) => card(draft, last_key)),
  ]);
}

for (const type of ["add", "discard"]) onAnswer(type, ({ error }) => error && notice(error));
