// A box of words. It sends each edit, and draws the laptop's draft once that has had them all.

import { notice } from "./dom.js";
import { flush, newReceipt, onAnswer, pendingText, post, postEdit } from "./outbox.js";
import { askUntilAnswered, seat } from "./seat.js";

const AWAITED = "Writing down what was said";
const boxes = new WeakMap();

/** What a message calls a box by. */
export const nameOf = ({ key, version = 0, source = null }) => ({ key, version, source });

export const typedIn = (element) => boxes.get(element);

/** Those on the page that show this box. */
export const showing = (key, to) =>
  [...document.querySelectorAll("[data-typed]")].map(typedIn)
    .filter((box) => box.draft?.key === key && box.to === to);

/** It is an edit like any other, so words that this phone has not seen are spared. */
export function discard(draft, base, to) {
  postEdit({ box: nameOf(draft), base, text: "", discard: true }, to);
}

/** For boxes that no other message keeps up to date. Resolves to the reply. */
export async function read(boxes, named = boxes.map(({ draft }) => draft)) {
  const reply = await askUntilAnswered({ type: "read", boxes: named.map(nameOf) });
  reply.drafts?.forEach((draft, n) => boxes[n].show(draft));
  return reply;
}

export class Typed {
  constructor(element, limit = 20000, edited = () => {}) {
    this.element = element;
    this.limit = limit;
    /** The laptop's latest. It is null until the laptop has said which box this is. */
    this.draft = null;
    /** The draft that the words on show began as. */
    this.drawn = null;
    /** Those words, before the next edit. */
    this.shown = "";
    this.to = "";
    this.sitting = 0;
    this.composing = false;
    this.hint = element.placeholder;
    let overAll = false;
    boxes.set(element, this);
    element.dataset.typed = "";
    element.addEventListener("beforeinput", () => {
      overAll = element.selectionStart === 0 && element.selectionEnd === element.value.length;
    });
    element.addEventListener("input", (event) => {
      let [base, text] = [this.shown, element.value];
      const keys = [this.drawn.key];
      const waiting = keys[0].startsWith("phone:") && element.closest("[data-input]");
      if (waiting && overAll && base.trim() && text.trim()) {
        // The journal's box lent them to this form, and they have been told all the same.
        post({ type: "add", keys, receipt: newReceipt() }, { keys, to: this.to });
        base = "";
      }
      const afresh = Boolean(base) && (overAll || !text.trim());
      [this.shown, overAll, this.composing] = [text, false, event.isComposing];
      postEdit({ box: nameOf(this.drawn), base, text, afresh, ...seat.moment }, this.to);
      edited();
    });
    element.addEventListener("compositionend", () => {
      this.composing = false;
      setTimeout(() => this.draw()); // Safari's last input event comes after this one
    });
  }

  get hasWords() {
    return Boolean(this.element.value.trim() || this.draft?.awaited);
  }

  /** While its edits are on their way, it stays the box that they were made in. */
  show(draft) {
    const now = this.to === seat.key && this.draft;
    if (!now) [this.to, this.drawn, this.composing] = [seat.key, draft, false];
    // A story that has been opened again may be a backup, whose versions are lower.
    const newer = () => draft.version >= now.version || this.sitting !== seat.sitting;
    if (!now || (now.key === draft.key ? newer() : pendingText(now.key) === undefined)) {
      [this.draft, this.sitting] = [draft, seat.sitting];
    }
    this.draw();
  }

  /** Speech follows the words that the laptop has, so it waits a moment for the last edits. */
  async finishTyping() {
    this.composing = false; // Android's keyboards compose whichever word has the caret
    for (let tries = 10; tries && pendingText(this.draft.key) !== undefined; tries--) {
      flush();
      await new Promise((resolve) => setTimeout(resolve, 60));
    }
  }

  discard() {
    discard(this.drawn, this.shown, this.to);
    this.draw();
  }

  draw() {
    const { element, draft } = this;
    const pending = pendingText(draft.key, this.to);
    const text = pending ?? draft.text;
    const focused = document.activeElement === element;
    element.placeholder = draft.awaited ? AWAITED : this.hint;
    element.classList.toggle("awaited", draft.awaited);
    // New words would cut a half-composed one short. Struck or sent ones go regardless.
    if (this.composing && text && draft.key === this.drawn.key) return;
    if (pending === undefined) this.drawn = draft;
    // A space that has just been typed stays, though a board does not keep it.
    if (element.value === text || (focused && text && element.value.trim() === text)) return;
    let at = 0;
    while (at < text.length && text[at] === element.value[at]) at++;
    const caret = element.selectionStart;
    const moved = caret < at ? caret : Math.max(at, caret + text.length - element.value.length);
    [this.shown, element.value, this.composing] = [text, text, false];
    if (focused) element.setSelectionRange(moved, moved);
  }
}

onAnswer("type", ({ draft, error, to }) => {
  if (error) notice(error);
  for (const box of draft && to === seat.key ? showing(draft.key, to) : []) box.show(draft);
});
