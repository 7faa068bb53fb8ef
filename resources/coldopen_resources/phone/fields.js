// The controls of one form, and what has been put in them. A form has a sheet of values for each
// thing that it can be about, so nothing typed for one objective can end up on another.

import { CardEntry, isCards } from "./cards.js";
import { make } from "./dom.js";
import { CONTROLS, fitted } from "./inputs.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
/** It keeps the place of words that have been spoken, and are not yet written down. */
const AWAITED = "…";

export class Fields {
  /**
   * `edited` is called after a value is changed by hand, with whether that was the last real card,
   * and `turned` after the selection is.
   */
  constructor({ edited, turned }) {
    this.edited = edited;
    this.turned = turned;
    this.element = make("div.fields");
    this.form = null;
    this.selected = "";
    /** Those that have been on show, each with its `given` values and its own. */
    this.sheets = new Map();
    this.controls = new Map();
  }

  get sheet() {
    return this.sheets.get(this.selected) ?? { given: {}, values: {}, known: {}, typed: new Set() };
  }

  get values() {
    const { selector } = this.form;
    return { ...this.sheet.values, ...(selector && { [selector]: this.selected }) };
  }

  /** The values without a destructive tick, which is never remembered. */
  get draft() {
    const ticks = this.form.inputs.filter((input) => input.destructive).map(({ name }) => name);
    return Object.fromEntries(Object.entries(this.values).filter(([n]) => !ticks.includes(n)));
  }

  get boxes() {
    return this.form?.inputs.filter(({ kind }) => kind === "words") ?? [];
  }

  /** The boxes that have words in them which they were not given. */
  get written() {
    const { given, values } = this.sheet;
    return this.boxes.filter(({ name }) => values[name]?.trim() && values[name] !== given[name]);
  }

  /** Take the laptop's latest account of the form. What was typed or chosen here stays. */
  adopt(form) {
    if (!this.form) this.selected = form.selected;
    this.form = form;
    for (const [name, sheet] of this.sheets) {
      if (name in form.sheets) this.follow(sheet, form.sheets[name].given);
    }
    this.show();
  }

  follow(sheet, given) {
    const values = {};
    for (const input of this.form.inputs.filter(({ name }) => name in given)) {
      const { name, kind } = input;
      // A choice that was merely left as it came may still be what the words were written for.
      const left = !kind.startsWith("pick") && same(sheet.values[name], sheet.given[name]);
      const follows = left || !(name in sheet.values);
      values[name] = fitted(input, follows ? given[name] : sheet.values[name]);
    }
    Object.assign(sheet, { given, values });
  }

  get awaitsWords() {
    return this.boxes.some(({ name }) => this.sheet.values[name]?.includes(AWAITED));
  }

  /** The box that has the focus, or else the likeliest. */
  get boxForSpeech() {
    const { values } = this.sheet;
    const boxes = this.boxes.filter(({ name }) => name in values);
    const focused = document.activeElement.closest("[data-input]")?.getAttribute("data-input");
    return boxes.find(({ name }) => name === focused) ?? boxes.find((box) => box.passage) ??
      boxes.find(({ name }) => !values[name]) ?? boxes[0];
  }

  /** Take what speech has added to the laptop's copy. It never replaces typing. */
  followSpeech(form, unanswered) {
    for (const [selected, sheet] of this.sheets) {
      if (!(selected in form.sheets) || unanswered(selected)) continue;
      const { given, kept } = form.sheets[selected];
      for (const { name } of this.boxes.filter(({ name }) => name in sheet.values)) {
        const [here, there] = [sheet.values[name], kept[name] ?? given[name]];
        const adds = name in kept && (!sheet.typed.has(name) || there.startsWith(here));
        const news = there !== sheet.known[name];
        if (here.includes(AWAITED) || (adds && news)) sheet.values[name] = there;
        sheet.known[name] = there;
      }
    }
  }

  /** Put back the laptop's words, or on each sheet those that `unanswered` gives. */
  replaceWords(form, unanswered) {
    for (const [selected, sheet] of this.sheets) {
      const { given, kept } = form.sheets[selected] ?? {};
      const latest = { ...given, ...kept, ...unanswered(selected) };
      for (const { name } of this.boxes) {
        if (name in sheet.values) sheet.values[name] = latest[name] ?? "";
      }
    }
  }

  set(name, value) {
    const input = this.form.inputs.find((input) => input.name === name);
    if (name in this.sheet.values) this.sheet.values[name] = fitted(input, value);
    this.show();
  }

  discard() {
    this.open(this.sheet.given, {});
    this.show();
  }

  open(given, kept) {
    const inputs = this.form.inputs.filter(({ name }) => name in given);
    const start = { ...given, ...kept };
    const values = Object.fromEntries(inputs.map((i) => [i.name, fitted(i, start[i.name])]));
    this.sheets.set(this.selected, { given, values, known: { ...values }, typed: new Set() });
  }

  select(selected) {
    for (const { name, destructive } of this.form.inputs) {
      if (destructive && name in this.sheet.values) this.sheet.values[name] = false;
    }
    this.selected = selected;
    this.show();
    this.turned();
  }

  /** A control is made anew only if it has to be, so a caret or a half-composed word stays put. */
  show() {
    const fresh = !this.sheets.has(this.selected) && this.form.sheets[this.selected];
    if (fresh) this.open(fresh.given, fresh.kept);
    const { values } = this;
    const focused = /** @type {any} */ (document.activeElement);
    const earlier = this.controls;
    this.controls = new Map();
    const shown = this.form.inputs.filter(({ name }) => name in values);
    for (const input of shown) {
      if (isCards(input)) {
        this.showCards(shown.filter(isCards), earlier);
        continue;
      }
      const sheet = input.name === this.form.selector ? null : this.selected;
      const id = JSON.stringify([sheet, input.kind === "words" ? input.name : input]);
      this.controls.set(id, earlier.get(id) ?? this.control(input, sheet));
      this.controls.get(id).set(values[input.name]);
    }
    for (const [id, { element }] of earlier) if (!this.controls.has(id)) element?.remove();
    [...this.controls.values()].map(({ element }) => element).filter(Boolean).forEach((each, n) => {
      if (!each.parentNode) this.element.insertBefore(each, this.element.children[n] ?? null);
    });
    if (!focused.isConnected) {
      const twin = (box) => box.name === focused.name && box.value === focused.value;
      [...this.element.querySelectorAll("input")].find(twin)?.focus({ preventScroll: true });
    }
  }

  /** Every input of real cards is part of one control, since they share a deck. */
  showCards(inputs, earlier) {
    const id = JSON.stringify([this.selected, inputs]);
    if (this.controls.has(id)) return;
    const entry = earlier.get(id) ?? new CardEntry(inputs, (values, dealt) => {
      Object.assign(this.sheet.values, values);
      this.edited(dealt);
    });
    entry.set(this.values);
    this.controls.set(id, entry);
  }

  control(input, sheet) {
    const [element, set] = CONTROLS[input.kind](input, (value) => {
      if (sheet === null) return this.select(value);
      if (sheet !== this.selected) return; // a box that is on its way out
      set(this.sheet.values[input.name] = value);
      this.sheet.typed.add(input.name);
      this.edited();
    });
    return { element: element || null, set };
  }
}
