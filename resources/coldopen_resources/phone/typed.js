// A box of words. It sends each edit, and draws the laptop's draft once that has had them all.

import { notice } from "./dom.js";
import { onAnswer, pendingText, postEdit } from "./outbox.js";
import { seat } from "./seat.js";

const boxes = new WeakMap();

/** What a message calls a box by. */
export const nameOf = ({ key, version, source }) => ({ key, version, source });

export const typedIn = (element) => boxes.get(element);

export class Typed {
  constructor(element, limit = 20000, edited = () => {}) {
    this.element = element;
    this.limit = limit;
    /** Null until the laptop has said which box this is. */
    this.draft = null;
    this.shown = "";
    this.hint = element.placeholder;
    let afresh = false;
    boxes.set(element, this);
    element.dataset.typed = "";
    element.addEventListener("beforeinput", () => {
      afresh = element.selectionStart === 0 && element.selectionEnd === element.value.length;
    });
    element.addEventListener("compositionend", () => setTimeout(() => this.draw()));
    element.addEventListener("input", (event) => {
      const [base, text] = [this.shown, element.value];
      afresh = Boolean(base) && (afresh || !text.trim());
      postEdit({ box: nameOf(this.draft), base, text, afresh, ...seat.moment });
      [this.shown, afresh, this.composing] = [text, false, event.isComposing];
      edited();
    });
    element.addEventListener("compositionend", () => this.composing = false);
  }

  get hasWords() {
    return Boolean(this.element.value.trim() || this.draft?.awaited);
  }

  /** While its edits are on their way, it stays the box that they were made in. */
  show(draft) {
    const now = this.draft;
    const same = now?.key === draft.key;
    if (!now || (same ? draft.version >= now.version : pendingText(now.key) === undefined)) {
      this.draft = draft;
    }
    this.draw();
  }

  /** For another seat or story, whose boxes may have the same keys. */
  forget() {
    [this.draft, this.shown, this.element.value] = [null, "", ""];
  }

  draw() {
    const { element, draft } = this;
    if (!draft || this.composing) return;
    const text = pendingText(draft.key) ?? draft.text;
    const focused = document.activeElement === element;
    element.placeholder = draft.awaited ? "…" : this.hint;
    element.classList.toggle("awaited", draft.awaited);
    // A space that has just been typed stays, though a board does not keep it.
    if (element.value === text || (focused && text && element.value.trim() === text)) return;
    let at = 0;
    while (at < text.length && text[at] === element.value[at]) at++;
    const caret = element.selectionStart;
    const moved = caret < at ? caret : Math.max(at, caret + text.length - element.value.length);
    this.shown = element.value = text;
    if (focused) element.setSelectionRange(moved, moved);
  }
}

onAnswer("type", ({ draft, error, mine }) => {
  if (error) notice(error);
  for (const element of draft && mine ? document.querySelectorAll("[data-typed]") : []) {
    if (typedIn(element).draft?.key === draft.key) typedIn(element).show(draft);
  }
});
