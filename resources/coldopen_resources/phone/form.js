// A move's form. The laptop prices and judges it: this only asks, and shows the answer.

import { button, fill, make, text } from "./dom.js";
import { CONTROLS, fitted } from "./inputs.js";
import { currentMove, play, preview, seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";
import { recall, remember } from "./store.js";

const BETWEEN_PREVIEWS = 150;

const terms = ({ offer }) => JSON.stringify({ ...offer, token: "" });

class Form {
  constructor(move, earlier) {
    this.move = move;
    this.values = {};
    this.setters = {};
    this.suggested = {};
    this.open = true;
    this.asking = this.outdated = this.sending = false;
    this.notes = make("div.notes", { "aria-live": "polite" });
    this.lines = make("div.workings");
    this.cost = make("small", {}, move.offer.cost);
    this.submit = button(
      ".big.primary",
      () => this.send(),
      text("span", move.offer.label),
      this.cost,
    );
    this.controls = move.offer.inputs.map((input) => this.control(input, earlier[input.name]));
  }

  control(input, earlier) {
    const [element, set] = CONTROLS[input.kind](input, (value) => this.change(input, value));
    const kept = recall(this.keyOf(input));
    const typed = kept && kept.over === input.default ? kept.value : null;
    this.setters[input.name] = set;
    set(this.values[input.name] = fitted(input, earlier ?? typed));
    return element;
  }

  keyOf(input) {
    return `form ${seat.place} ${this.move.offer.id} ${input.name}`;
  }

  change(input, value) {
    this.setters[input.name](this.values[input.name] = value);
    if (input.kind === "words") remember(this.keyOf(input), { value, over: input.default });
    this.ask();
  }

  /** One question at a time, spaced out to stay under the laptop's limit. */
  async ask() {
    this.outdated = true;
    if (this.asking) return;
    this.asking = true;
    while (this.outdated && this.open) {
      this.outdated = false;
      this.notes.setAttribute("aria-busy", "true");
      const answer = await preview(this.move, this.values);
      if (!this.outdated) this.show(answer.preview ?? { refusal: answer.error });
      this.notes.setAttribute("aria-busy", String(this.outdated));
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_PREVIEWS));
    }
    this.asking = false;
  }

  show({ refusal = "", cost = "", lines = [], warnings = [], odds = [], suggested = {} }) {
    fill(this.lines, lines.map((line) => text("p", line)));
    fill(
      this.notes,
      odds.length && make("div.odds", {}, odds.map(likelihood)),
      warnings.map((warning) => text("p.warning", warning)),
      text("p.refusal", refusal),
    );
    this.cost.textContent = cost || this.move.offer.cost;
    this.submit.classList.toggle("primary", !refusal);
    for (const input of this.move.offer.inputs) {
      const value = suggested[input.name];
      if (value === undefined || JSON.stringify(value) === this.suggested[input.name]) continue;
      this.suggested[input.name] = JSON.stringify(value);
      this.change(input, fitted(input, value));
    }
  }

  async send() {
    const keys = this.move.offer.inputs.map((input) => this.keyOf(input));
    this.sending = this.submit.disabled = true;
    const error = await play(this.move, this.values);
    this.sending = this.submit.disabled = false;
    if (!error) {
      keys.forEach((key) => remember(key, null));
      if (this.open) closeSheet();
      return;
    }
    this.notes.querySelector(".refusal, .problem")?.remove();
    this.notes.append(text("p.problem", error));
    if (this.open && currentMove(this.move)?.offer.token !== this.move.offer.token) this.update();
  }

  /** The table has changed: follow the offer, keeping what was chosen, or close if it has gone. */
  update() {
    if (this.sending) return;
    const move = currentMove(this.move);
    if (!move) return closeSheet();
    if (terms(move) !== terms(this.move)) return openForm(move, this.values);
    this.move = move;
    this.ask();
  }
}

function likelihood({ label, chance }) {
  const rounded = Math.round(chance * 100);
  // Only what is certain is shown as certain.
  const percent = rounded === 100 && chance < 1
    ? ">99%"
    : rounded === 0 && chance > 0
    ? "<1%"
    : `${rounded}%`;
  const bar = make("i");
  bar.style.width = `${chance * 100}%`;
  return make("p", {}, bar, text("span", label), text("b", percent));
}

export function openForm(move, earlier = {}) {
  const form = new Form(move, earlier);
  const { offer } = move;
  openSheet({
    title: offer.secret ? offer.group : offer.label,
    body: [text("p.muted", offer.detail), form.controls, form.lines],
    notes: form.notes,
    action: form.submit,
    secret: offer.secret,
    update: () => form.update(),
    closed: () => (form.open = false),
  });
  form.ask();
}
