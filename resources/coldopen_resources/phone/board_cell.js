// One box on a board. The laptop keeps its words, and the outbox what the laptop has yet to get.

import { make, notice } from "./dom.js";
import { newReceipt, post, postDraft, waiting, withdraw } from "./outbox.js";
import { seat } from "./seat.js";

const REST = 2500;

export function edit(change, strikes = seat.strikes, slot = `board ${JSON.stringify(change)}`) {
  post(slot, { type: "board", edit: change, strikes, receipt: newReceipt() });
}

const slotOf = ({ section, card, cell }) => `board ${section}/${card}/${cell}`;

/** For a draft that outlasted its box, as after a reload. */
export function writeDraft({ edit: typed, strikes }) {
  if (typed.kind !== "type" || !typed.card || waiting(slotOf(typed))) return;
  edit({ ...typed, kind: "write" }, strikes, slotOf(typed));
}

/** `place` names its section, and its card and cell unless it holds the answer to a question. */
export function cellBox(place, cell, entered = null) {
  const slot = slotOf(place);
  const problem = make("small.problem", { role: "status" });
  const box = make("textarea", {
    rows: 1,
    dir: "auto",
    placeholder: cell.example,
    inputmode: cell.span && "numeric",
    "aria-label": cell.label,
    "data-cell": place.cell ?? "answer",
  });
  /** The count of strikes under which its words were put there. */
  let since = seat.strikes;
  let adding = "";
  let [inHand, unwritten, timer] = [false, false, 0];
  const change = (kind) => ({ ...place, kind, text: box.value });

  // An unseen copy of the words gives the box its height, at any width and in any font.
  const sized = make("span.sized", {}, box);
  const fit = () => (sized.dataset.words = box.value || cell.example);
  function rest() {
    clearTimeout(timer);
    if (unwritten && place.card) edit(change("write"), since, slot);
    unwritten = false;
  }

  box.addEventListener("input", () => {
    inHand = unwritten = true;
    fit();
    postDraft(slot, { type: "board", edit: change("type"), strikes: since });
    clearTimeout(timer);
    timer = setTimeout(rest, REST);
  });
  box.addEventListener("blur", () => {
    inHand = false;
    rest();
  });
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
    /** What is being typed outranks what is on its way, and that outranks the laptop's copy. */
    show(onLaptop, why, strikes, overrule) {
      problem.textContent = why ?? "";
      if (inHand && !overrule) return;
      const unanswered = waiting(slot);
      const words = unanswered?.edit.text ?? (waiting(adding) ? "" : onLaptop);
      since = unanswered?.strikes ?? strikes;
      if (box.value !== words) [box.value, unwritten] = [words, false];
      fit();
    },
    /** If the laptop refuses it, the words come back as this box's draft. */
    add(before) {
      if ([...box.value.trim()].length > cell.limit) {
        return notice(`That is too long: the limit is ${cell.limit} characters.`);
      }
      withdraw(slot);
      adding = `board ${newReceipt()}`;
      edit({ ...change("add"), before }, since, adding);
      box.value = "";
      inHand = false;
      fit();
    },
  };
}
