// A move's form. The laptop fills it, prices it and keeps its draft: this asks, and shows the answer.

import { asksForCards, sendsItself } from "./cards.js";
import { button, byId, fill, make, notice, text } from "./dom.js";
import { Fields } from "./fields.js";
import { OFFLINE } from "./link.js";
import { flush, onAnswer, play } from "./outbox.js";
import { askFromSeat, seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";
import { holdTaps } from "./taps.js";
import { nameOf, read } from "./typed.js";
import { addWords } from "./unsent.js";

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
    /** The laptop's latest account of it. */
    this.form = null;
    this.fields = new Fields({
      chose: (values, dealt) => this.edited(values, dealt),
      typed: () => this.edited(),
    });
    this.preview = new Preview();
    this.problem = "";
    // A form with nothing to fill in has nothing to wait for, and says at once what is wrong.
    this.touched = !move.offer.inputs.length;
    this.lapsed =
      this.sending =
      this.asking =
      this.dealt =
        false;
    this.stale = true;

    this.title = make("span");
    this.detail = make("p.muted", { dir: "auto" });
    this.verb = make("span", { dir: "auto" });
    this.cost = make("small");
    this.submit = button(".big", () => this.send(), this.verb, this.cost);
    this.rescue = button(
      ".big.primary.rescue",
      () => this.send(),
      "Add these words to the journal",
    );
    this.discard = button(".discard", () => this.discarded(), "Discard draft");
  }

  /** What was chosen here outranks the laptop's account until that has caught up. */
  get values() {
    return { ...this.form.values, ...(this.stale || this.fetching ? this.chosen : {}) };
  }

  /** The boxes whose words are nowhere else. */
  get written() {
    const boxes = [...this.fields.boxes.values()];
    const typed = ({ draft, shown }) => draft.live || shown !== draft.text;
    return boxes.filter((box) => box.hasWords && typed(box) && box.draft.key.startsWith(this.key));
  }

  show() {
    const { offer } = this.move;
    const { form, fields, lapsed } = this;
    const answer = form?.preview ?? {};
    const refusal = this.problem || (this.touched && answer.refusal);
    if (form) fields.show(form, this.values);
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
    this.submit.disabled = !form || this.sending || lapsed;
    this.rescue.hidden = !lapsed || offer.secret || !this.written.length || this.sending;
    this.discard.hidden = ![...fields.boxes.values()].some((box) => box.hasWords) || this.sending;
    fields.element.classList.toggle("lapsed", lapsed);
    fields.element.inert = this.sending;
  }

  edited(values = {}, dealt = false) {
    Object.assign(this.chosen, values);
    [this.touched, this.problem] = [true, ""];
    this.dealt = dealt && sendsItself(this.move.offer);
    this.ask();
  }

  discarded() {
    for (const box of this.fields.boxes.values()) box.discard();
    [this.touched, this.problem, this.chosen] = [false, "", {}];
    if (this.lapsed) closeSheet();
    else this.ask();
  }

  /** The table has changed. While the form's key is on offer, it is the same form. */
  update() {
    if (this.sending) return;
    const move = seat.moves.find(({ form }) => form === this.key);
    if (seat.online && this.problem === OFFLINE) this.problem = "";
    if (!move && !this.lapsed) {
      this.problem = "";
      holdTaps(); // a finger may be on its way to where the move's button was
    }
    this.lapsed = !move;
    this.move = move ?? this.move;
    if (!move && !this.written.length) closeSheet();
    else this.ask();
  }

  /** One question at a time, spaced out to stay under the laptop's limit. */
  async ask() {
    this.stale = true;
    this.show();
    this.preview.busy = !this.lapsed;
    if (this.asking) return;
    this.asking = true;
    while (this.stale && current === this && seat.online && !seat.revealing) {
      await (this.lapsed ? this.readBoxes() : this.fetch());
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_QUESTIONS));
    }
    this.asking = false;
  }

  /** The laptop has no form now, but a strike or speech can still change its boxes. */
  async readBoxes() {
    this.stale = false;
    await read([...this.fields.boxes.values()]);
    if (current === this && this.lapsed && !this.sending && !this.written.length) closeSheet();
    this.show();
  }

  async fetch() {
    [this.stale, this.fetching] = [false, true];
    const reply = await askFromSeat({ type: "form", form: this.key, chosen: this.chosen });
    this.stale ||= reply.retry;
    this.fetching = !reply.form;
    const first = reply.form && !this.form;
    if (reply.form) {
      if (first) holdTaps();
      this.form = reply.form;
      if (!this.stale) this.chosen = reply.chosen;
    }
    this.preview.busy = Boolean(this.stale) && !this.lapsed;
    this.show();
    const [input] = this.move.offer.inputs;
    // Optional words may be told aloud instead, and then a keyboard is in the way.
    if (first && input?.required) this.fields.boxes.get(input.name)?.element.focus();
    const { refusal, warnings } = reply.form?.preview ?? { refusal: true };
    if (this.dealt && !this.stale && current === this && !refusal && !warnings.length) this.send();
  }

  send() {
    this.dealt = false;
    this.problem = seat.online ? "" : OFFLINE;
    this.sending = seat.online;
    this.show();
    if (!this.sending) return;
    if (this.lapsed) return addWords(this.written.map(({ draft }) => draft.key));
    const boxes = [...this.fields.boxes].map(([name, { drawn }]) => [name, nameOf(drawn)]);
    play(this.move, { values: this.values, boxes: Object.fromEntries(boxes) });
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
      if (form.stale && form.touched && !form.sending) form.fetch(); // or its last tap is lost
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

/** Where the words go if the talk button is held now, if a form is open and has a box. */
export const boxForSpeech = () => current?.fields.boxForSpeech;

export const isPublicFormOpen = () => Boolean(current) && !current.move.offer.secret;

function answered({ error, resent }) {
  const sender = current?.sending && current;
  if (!error) lastSent = sender || null;
  if (sender && error) {
    [sender.sending, sender.problem] = [false, error];
    sender.update();
  } else if (sender) closeSheet();
  if (sender && current) return; // the form says what went wrong
  notice(error ?? (resent && "That was sent."));
  offerCards();
}

onAnswer("play", answered);
onAnswer("add", (reply) => current?.lapsed && current.sending && answered(reply));
onAnswer("type", () => current?.update());

// What a move would cost or risk, as the laptop works it out.

class Preview {
  constructor() {
    this.notes = make("div.notes", { "aria-live": "polite", "aria-busy": "true" });
    this.quoted = make("div.workings.quoted");
    this.workings = make("div.workings");
  }

  set busy(busy) {
    this.notes.setAttribute("aria-busy", String(busy));
  }

  show({ refusal = "", answers = "", lines = [], warnings = [], odds = [] }) {
    fill(this.quoted, text("blockquote", answers));
    fill(this.workings, lines.map((line) => text("p", line)));
    fill(
      this.notes,
      odds.length && make("div.odds", {}, odds.map(likelihood)),
      warnings.map((warning) => text("p.warning", warning)),
      text("p.refusal", refusal),
    );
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
