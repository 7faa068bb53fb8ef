// A move's form. The laptop prices and judges it: this only asks, and shows the answer.

import { button, fill, make, text } from "./dom.js";
import { CONTROLS, fitted } from "./inputs.js";
import { currentMove, play, preview, seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";
import { recall, remember } from "./store.js";

const BETWEEN_PREVIEWS = 150;

const terms = ({ offer }) => JSON.stringify({ ...offer, token: "" });

const defaults = ({ offer }) =>
  JSON.stringify(offer.inputs.map((input) => input.kind === "words" && input.default));

class Form {
  /** `earlier` has the `values` and `suggested` of the form that this one carries on from. */
  constructor(move, earlier) {
    this.move = move;
    this.key = `form ${seat.place} ${move.offer.id}`;
    const kept = recall(this.key);
    this.typed = kept?.defaults === defaults(move);
    const { values = {}, suggested = {} } = earlier ?? (this.typed ? kept : {});
    this.values = {};
    this.suggested = suggested;
    this.setters = {};
    this.open = true;
    this.asking = this.outdated = this.sending = false;
    this.notes = make("div.notes", { "aria-live": "polite" });
    this.lines = make("div.workings");
    this.cost = make("small", {}, move.offer.cost);
    this.submit = button(
      ".big.primary",
      () => this.send(),
      text("span", move.offer.confirm || move.offer.label),
      this.cost,
    );
    this.controls = move.offer.inputs.map((input) => this.control(input, values[input.name]));
  }

  control(input, first) {
    const [element, set] = CONTROLS[input.kind](input, (value) => {
      this.typed ||= input.kind === "words";
      this.change(input, value);
    });
    this.setters[input.name] = set;
    set(this.values[input.name] = fitted(input, first));
    return element;
  }

  /** Once it has typed words in it, the form outlasts a reload. */
  change(input, value) {
    const { values, suggested } = this;
    this.setters[input.name](values[input.name] = value);
    if (this.typed) remember(this.key, { values, suggested, defaults: defaults(this.move) });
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
    this.sending = this.submit.disabled = true;
    const error = await play(this.move, this.values);
    this.sending = this.submit.disabled = false;
    if (!error) {
      remember(this.key, null);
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
    if (terms(move) !== terms(this.move)) return openForm(move, this);
    this.move = move;
    this.ask();
  }
}

function likelihood({ label, chance }) {
  // As on the laptop, rounding never makes a thing look certain or impossible.
  const extreme = chance > 0.99 && chance < 1 ? ">99%" : chance > 0 && chance < 0.01 && "<1%";
  const percent = extreme || `${Math.round(chance * 100)}%`;
  const bar = make("i");
  bar.style.width = `${chance * 100}%`;
  return make("p", {}, bar, text("span", label), text("b", percent));
}

export function openForm(move, earlier = null) {
  const form = new Form(move, earlier);
  const { offer } = move;
  openSheet({
    title: offer.secret && offer.kind === "advance" ? offer.group.label : offer.label,
    body: [text("p.muted", offer.detail), form.controls, form.lines],
    notes: form.notes,
    action: form.submit,
    secret: offer.secret,
    update: () => form.update(),
    closed: () => (form.open = false),
  });
  form.ask();
}
