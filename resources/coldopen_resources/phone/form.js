// A move's form. The laptop fills it, prices it and keeps its draft: this asks, and shows the answer.

import { asksForCards, sendsItself } from "./cards.js";
import { button, byId, make, notice } from "./dom.js";
import { Fields } from "./fields.js";
import { OFFLINE } from "./link.js";
import { flush, newReceipt, onAnswer, post, postDraft, waiting, withdraw } from "./outbox.js";
import { play } from "./play.js";
import { Preview } from "./preview.js";
import { askFromSeat, naming, seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";
import { holdTaps } from "./taps.js";

const BETWEEN_QUESTIONS = 150;
const LAPSED = "The table has moved on, so this move can no longer be made.";

/** @type {Form | null} */
let current = null;
/** The token of the last move whose form was opened, and the form that last made a move. */
let [opened, lastSent] = ["", null];

class Form {
  constructor(move, about, chosen) {
    this.move = move;
    this.about = about;
    this.chosen = chosen;
    this.key = move.form;
    this.strikes = seat.strikes;
    this.fields = new Fields({
      edited: (dealt) => this.edited(dealt),
      turned: () => this.turned(),
    });
    this.preview = new Preview();
    this.answer = {};
    this.suggested = {};
    this.problem = "";
    // A form with nothing to fill in has nothing to wait for, and says at once what is wrong.
    this.touched = !move.offer.inputs.length;
    this.lapsed =
      this.sending =
      this.asking =
      this.dealt =
        false;
    this.needs = { form: true, preview: true };

    this.title = make("span");
    this.detail = make("p.muted", { dir: "auto" });
    this.verb = make("span", { dir: "auto" });
    this.cost = make("small");
    this.submit = button(".big", () => this.send(), this.verb, this.cost);
    this.rescue = button(".big.rescue", () => this.send(), "Add these words to the journal");
    this.discard = button(".discard", () => this.discarded(), "Discard draft");
  }

  slot(selected = this.fields.selected) {
    return `form ${this.key} ${selected}`;
  }

  /** What goes with every message that has the form's words in it. */
  filled(values) {
    const strikes = waiting(this.slot())?.strikes ?? this.strikes;
    return { form: this.key, values, typed: this.fields.boxes.map(({ name }) => name), strikes };
  }

  /** Words whose move has gone can still be told, unless they were meant to be secret. */
  get rescuable() {
    return !this.move.offer.secret && this.fields.written.some((w) => w.audience === "everyone");
  }

  show() {
    const { offer } = this.move;
    const { answer, fields, lapsed } = this;
    const refusal = this.problem || (this.touched && !answer.unfinished && answer.refusal);
    this.preview.show(
      lapsed ? { warnings: [LAPSED], refusal: this.problem } : { ...answer, refusal },
    );
    this.title.textContent = offer.secret && offer.kind === "advance"
      ? offer.group.label
      : offer.label;
    this.detail.textContent = offer.detail || this.about;
    this.detail.hidden = !this.detail.textContent;
    this.verb.textContent = offer.confirm || offer.label;
    this.cost.textContent = this.sending ? "Sending…" : lapsed ? "" : answer.cost || offer.cost;
    this.submit.classList.toggle("primary", !answer.refusal && !lapsed);
    this.submit.disabled = !fields.form || this.sending || lapsed;
    this.rescue.hidden = !lapsed || !this.rescuable || this.sending;
    this.discard.hidden = !fields.written.length || this.sending;
    fields.element.inert = this.sending;
  }

  edited(dealt) {
    [this.touched, this.problem] = [true, ""];
    this.dealt = dealt && sendsItself(this.move.offer);
    if (this.fields.boxes.length || asksForCards(this.move.offer)) {
      postDraft(this.slot(), { type: "keep", ...this.filled(this.fields.draft) });
    }
    this.ask({ preview: true });
  }

  turned() {
    [this.touched, this.problem, this.answer] = [false, "", {}];
    this.ask({ preview: true });
  }

  discarded() {
    post(this.slot(), { type: "discard", form: this.key, selected: this.fields.selected });
    this.fields.discard();
    this.suggested = {};
    if (this.lapsed) closeSheet();
    else this.turned();
  }

  /** The table has changed. While the form's key is on offer, it is the same form. */
  update() {
    if (this.sending) return;
    const move = seat.moves.find(({ form }) => form === this.key);
    if (!move && !this.lapsed) {
      this.problem = "";
      holdTaps(); // a finger may be on its way to where the move's button was
    }
    this.lapsed = !move;
    this.move = move ?? this.move;
    // The laptop can no longer say which of a lapsed form's words have been struck.
    if (!move && (!this.fields.written.length || this.strikes !== seat.strikes)) closeSheet();
    else this.ask({ form: true, preview: true });
  }

  /** One question at a time, spaced out to stay under the laptop's limit. */
  async ask(needs) {
    Object.assign(this.needs, needs);
    this.show();
    this.preview.busy = !this.lapsed;
    if (this.asking) return;
    this.asking = true;
    const askable = () => current === this && seat.online && !seat.revealing && !this.lapsed;
    while (askable() && this.needs.preview) {
      if (this.needs.form) await this.fetchForm();
      if (this.fields.form && askable()) await this.fetchPreview();
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_QUESTIONS));
    }
    this.asking = false;
  }

  async fetchForm() {
    this.needs.form = false;
    flush();
    const { form, strikes, retry } = await askFromSeat({ type: "form", form: this.key });
    if (!form) return Object.assign(this.needs, retry ? { form: true } : { preview: false });
    if (!this.fields.form) holdTaps();
    const unanswered = (selected) => waiting(this.slot(selected))?.values;
    if (strikes !== this.strikes) this.fields.replaceWords(form, unanswered);
    this.strikes = strikes;
    this.fields.followSpeech(form, unanswered);
    this.fields.adopt(form);
    for (const [name, value] of Object.entries(this.chosen)) this.fields.set(name, value);
    this.chosen = {};
    this.show();
  }

  async fetchPreview() {
    this.needs.preview = this.needs.form;
    const { values } = this.fields;
    const reply = await askFromSeat({ type: "preview", ...naming(this.move), values });
    this.needs.preview ||= reply.retry;
    if (this.needs.preview) return;
    this.answer = { refusal: reply.error, ...reply.preview, unfinished: reply.unfinished };
    for (const [name, value] of Object.entries(this.answer.suggested ?? {})) {
      if (JSON.stringify(value) === this.suggested[name]) continue;
      this.suggested[name] = JSON.stringify(value);
      this.fields.set(name, value);
      this.needs.preview = true;
    }
    this.preview.busy = Boolean(this.needs.preview);
    this.show();
    const { refusal, warnings } = this.answer;
    if (this.dealt && current === this && !refusal && !warnings.length) this.send();
  }

  send() {
    this.dealt = false;
    this.problem = seat.online ? "" : OFFLINE;
    this.sending = seat.online;
    this.show();
    if (!this.sending) return;
    const filled = this.filled(this.fields.values);
    withdraw(this.slot()); // sent after the move, it would bring the draft back
    if (this.lapsed) post(this.slot(), { type: "rescue", ...filled, receipt: newReceipt() });
    else play(this.move, filled);
  }

  refused({ error, struck }) {
    if (struck) this.strikes = -1; // so that the laptop's words replace these
    if (this.sending) [this.sending, this.problem] = [false, error];
    this.update();
  }
}

/** `about` stands in for a move's detail. It starts with the values that are `chosen` already. */
export function openForm(move, about = "", chosen = {}) {
  const form = new Form(move, about, chosen);
  opened = move.offer.token;
  // A quotation that follows from a choice goes under it, so that nothing moves under the finger.
  const middle = [form.preview.quoted, form.fields.element];
  if (move.offer.inputs[0]?.kind === "pick") middle.reverse();
  openSheet({
    title: form.title,
    corner: form.discard,
    body: [form.detail, ...middle, form.preview.workings],
    notes: [form.preview.notes, form.rescue],
    action: form.submit,
    secret: move.offer.secret,
    update: () => form.update(),
    closed() {
      current = null;
      flush();
    },
  });
  current = form;
  form.ask();
}

/** Once a step, open the form for real cards if they are this seat's to turn, or it has begun. */
export function offerCards() {
  const entering = seat.undo && lastSent && asksForCards(lastSent.move.offer);
  const busy = byId("table").hidden || !byId("sheet").hidden || seat.revealing;
  const move = seat.moves.find(({ offer }) =>
    offer.primary && !offer.blocked && asksForCards(offer)
  );
  if (move && move.offer.token !== opened && (seat.acting || entering) && !busy) {
    openForm(move, seat.cue);
  }
}

/** Where the words go if the talk button is held now. Nothing means the journal. */
export function fieldForSpeech() {
  if (!current || (current.lapsed && !current.move.offer.secret)) return {};
  const { key, fields, strikes } = current;
  const name = fields.boxForSpeech?.name ?? "";
  if (!name && !current.move.offer.secret) return {};
  return { form: key, selected: fields.selected, name, shown: fields.sheet.values[name], strikes };
}

function answered(reply, { form }) {
  const sender = current?.sending && current.key === form;
  if (!reply.error) lastSent = sender ? current : null;
  if (sender && reply.error) current.refused(reply);
  else if (sender) closeSheet();
  if (sender && current) return; // the form says what went wrong
  notice(reply.error ?? (reply.resent && "That was sent."));
  offerCards();
}

onAnswer("play", answered);
onAnswer("rescue", answered);
onAnswer("keep", (reply, { form }) => {
  if (current?.key !== form || current.sending) return;
  if (reply.struck) current.refused(reply);
  else if (current.fields.awaitsWords) current.update(); // they may have come during the typing
});
