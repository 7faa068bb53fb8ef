// One box on a board. What is typed in it is written to its card once the typing rests.

import { make, notice } from "./dom.js";
import { newReceipt, post } from "./outbox.js";
import { Typed } from "./typed.js";

const REST = 2500;

export function edit(change, options = {}) {
  post({ type: "board", edit: change, receipt: newReceipt() }, options);
}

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
  let [unwritten, timer] = [false, 0];

  // An unseen copy of the words gives the box its height, at any width and in any font.
  const sized = make("span.sized", {}, box);
  const fit = () => (sized.dataset.words = box.value || cell.example);
  function rest() {
    clearTimeout(timer);
    if (unwritten && place.card) edit({ ...place, kind: "write" }, { keys: [typed.draft.key] });
    unwritten = false;
  }

  const typed = new Typed(box, cell.limit, () => {
    unwritten = true;
    fit();
    clearTimeout(timer);
    timer = setTimeout(() => box.value && rest(), REST);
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
    show(boxes, why) {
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
      box.value = typed.shown = "";
      fit();
    },
  };
}
