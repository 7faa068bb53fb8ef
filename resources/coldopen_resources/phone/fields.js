// The controls of one form. They draw what the laptop says, and report each change.

import { CardEntry, isCards } from "./cards.js";
import { make } from "./dom.js";
import { CONTROLS, words } from "./inputs.js";

export class Fields {
  /** `chose` gets the values, and whether the last real card was among them. */
  constructor({ chose, typed }) {
    this.chose = chose;
    this.typed = typed;
    this.element = make("div.fields");
    this.controls = new Map();
  }

  /** Each box on show, by its input's name. */
  get boxes() {
    const boxes = [...this.controls.values()].filter(({ box }) => box);
    return new Map(boxes.map(({ input, box }) => [input.name, box]));
  }

  /** The box that has the focus, or else the likeliest. */
  get boxForSpeech() {
    const boxes = [...this.controls.values()].filter(({ box, input }) => box && !input.player_name);
    const likeliest = boxes.find(({ box }) => box.element === document.activeElement) ??
      boxes.find(({ input }) => input.passage) ?? boxes.find(({ box }) => !box.hasWords) ??
      boxes[0];
    return likeliest?.box;
  }

  /** A control is made anew only if it has to be, so a caret or a half-composed word stays put. */
  show({ inputs, boxes }, values) {
    const focused = /** @type {any} */ (document.activeElement);
    const earlier = this.controls;
    this.controls = new Map();
    const shown = inputs.filter(({ name }) => name in values || name in boxes);
    for (const input of shown) {
      if (isCards(input)) {
        this.showCards(shown.filter(isCards), earlier, values);
        continue;
      }
      const id = JSON.stringify(input.name in boxes ? input.name : input);
      this.controls.set(id, earlier.get(id) ?? this.control(input));
      this.controls.get(id).set(boxes[input.name] ?? values[input.name]);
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
  showCards(inputs, earlier, values) {
    const id = JSON.stringify(inputs);
    if (this.controls.has(id)) return;
    const entry = earlier.get(id) ?? new CardEntry(inputs, this.chose);
    entry.set(values);
    this.controls.set(id, entry);
  }

  control(input) {
    if (input.kind === "words") {
      const [element, box] = words(input, this.typed);
      // A draft that it has had before is no news, and the box may have had a later one since.
      const had = new WeakSet();
      const set = (draft) => had.has(draft) || (had.add(draft), box.show(draft));
      return { input, element, box, set };
    }
    const [element, set] = CONTROLS[input.kind](
      input,
      (value) => this.chose({ [input.name]: value }),
    );
    return { input, element: element || null, set };
  }
}
