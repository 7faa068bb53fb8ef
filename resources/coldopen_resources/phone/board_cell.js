// One box on a board. What is typed in it is written to its card once the typing rests.

import { make, notice } from "./dom.js";
import { newReceipt, onAnswer, post, waiting } from "./outbox.js";
import { Typed } from "./typed.js";

const REST = 2500;
/** The timer of each box that is being typed in, by its key. */
const resting = new Map();

export function edit(change, options = {}) {
  post({ type: "board", edit: change, receipt: newReceipt() }, options);
}

function write(key, to) {
  const [, , section, card, cell] = key.split("/");
  if (card) edit({ kind: "write", section, card, cell }, { keys: [key], to });
}

// An edit that outlasted its box, as after a reload, has nobody else to write it.
onAnswer("type", ({ draft, to }) => {
  const place = ({ edit }) => `/${edit.section}/${edit.card}/${edit.cell}`;
  const key = draft?.live && draft.key.startsWith("board/") && draft.key;
  if (key && !resting.has(key) && !waiting("board", to).some((m) => key.endsWith(place(m)))) {
    write(key, to);
  }
});

/** `place` names its section, and its card and cell unless it holds the answer to a question. */
export function cellBox(place, cell, entered = null) {
  const problem = make("small.problem", { role: "status" });
  const box = make("textarea", {
    rows: 1,
    dir: "auto",
    placeholder: cell.example,
    inputmode: cell.span && "numeric",
    "aria-label": cell.label,
    "data-cell": place.cell ?? "answer",
  });

  // An unseen copy of the words gives the box its height, at any width and in any font.
  const sized = make("span.sized", {}, box);
  const fit = () => (sized.dataset.words = box.value || typed.hint);
  function rest() {
    const { draft: { key }, to } = typed;
    clearTimeout(resting.get(key));
    if (resting.delete(key)) write(key, to);
  }

  const typed = new Typed(box, cell.limit, () => {
    fit();
    clearTimeout(resting.get(typed.draft.key));
    resting.set(typed.draft.key, setTimeout(() => box.value && rest(), REST));
  });
  box.addEventListener("blur", rest);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || cell.prose) return;
    event.preventDefault();
    if (entered) entered();
    else box.blur();
  });

  return {
    box,
    sized,
    problem,
    rest,
    show(boxes, why, example = cell.example) {
      typed.hint = example;
      problem.textContent = why ?? "";
      typed.show(boxes[`${place.section}/${place.card ?? ""}/${place.cell ?? ""}`]);
      fit();
    },
    /** If the laptop refuses it, the words come back as this box's draft. */
    add(before) {
      if ([...box.value.trim()].length > cell.limit) {
        return notice(`That is too long: the limit is ${cell.limit} characters.`);
      }
      edit({ ...place, kind: "add", text: box.value, before }, {
        keys: [typed.draft.key],
        leaves: "",
      });
      typed.draw();
      fit();
    },
  };
}
