// All of a form's real cards, entered one after another with a tap each on a deck laid out by suit.

import { CardCursor } from "./card_cursor.js";
import { button, fill, make, text } from "./dom.js";
import { cardName, pip, RANKS, suitClasses, SUITS } from "./pieces.js";
import { DOUBLE_TAP } from "./taps.js";

const ALL_IN = "To change or swap a card, tap its place.";

export const isCards = ({ kind }) => kind === "cards";
export const asksForCards = (offer) => offer.inputs.some(isCards);
/** Whether entering the last card makes the move. Undo is there for a slip. */
export const sendsItself = (offer) => offer.inputs.every(isCards);

const face = (code) =>
  make(`span.face.${suitClasses(code[1]).join(".")}`, {}, code[0].replace("T", "10"), pip(code[1]));

function slotName({ slots, label, count }, slot) {
  return slots[slot] ?? (count === 1 ? label : `${label}, card ${slot + 1}`);
}

function whyNot({ out, out_as, decks }, code) {
  const usual = decks > 1 ? "is already out, from both decks" : "is already out";
  return `The ${cardName(code)} ${(out.includes(code) && out_as) || usual}.`;
}

function named(element, name) {
  element.setAttribute("aria-label", name);
  return element;
}

export class CardEntry {
  /** `change` is given the inputs' values, and whether the last card has just gone in. */
  constructor(inputs, change) {
    this.inputs = inputs;
    this.change = change;
    this.cursor = new CardCursor(inputs);
    this.lastTap = { code: "", when: 0 };
    this.slots = inputs.map((input, hand) =>
      Array.from({ length: input.count }, (_, n) => button(".slot", () => this.goTo(hand, n)))
    );
    this.deck = new Map();
    this.status = make("p", { role: "status", dir: "auto" });
    this.skip = button(".key", () => this.skipped(), "Skip");
    this.skip.hidden = !inputs.some(({ optional }) => optional);
    this.back = named(button(".key", () => this.takeBack(), "←"), "Take back the last card");
    this.strip = make("div.slots", {}, inputs.map((input, hand) => this.places(input, hand)));
    this.element = make(
      "div.card-entry",
      {},
      make(
        "div.entered",
        { "data-repeats": true },
        this.strip,
        make("div.row", {}, this.status, this.skip, this.back),
      ),
      make("div.deck", { "data-repeats": true }, [..."shcd"].map((suit) => this.suit(suit))),
    );
    this.show();
  }

  places(input, hand) {
    const place = (name, slots) =>
      make("div.place", {}, text("small", name), make("div", {}, slots));
    const slots = this.slots[hand];
    return make(
      "div.hand",
      { "data-input": input.name, role: "group", "aria-label": input.label },
      input.slots.length
        ? slots.map((s, n) => place(input.slots[n], s))
        : place(input.label, slots),
    );
  }

  suit(suit) {
    const cards = RANKS.map((rank) => {
      const code = rank + suit;
      const made = named(
        button("", (event) => this.tapped(code, event), face(code)),
        cardName(code),
      );
      made.dataset.card = code;
      this.deck.set(code, made);
      return made;
    });
    const mark = make(`span.mark.${suitClasses(suit).join(".")}`, {}, pip(suit));
    return make("div.suit", { role: "group", "aria-label": SUITS[suit] }, mark, cards);
  }

  set(values) {
    this.cursor.load(this.inputs.map(({ name }) => values[name]));
    this.show();
  }

  show(problem = "") {
    const { cursor, inputs } = this;
    this.slots.forEach((slots, hand) =>
      slots.forEach((slot, n) => {
        const code = cursor.cards[hand][n];
        named(slot, `${slotName(inputs[hand], n)}: ${code ? cardName(code) : "empty"}`);
        fill(slot, code && face(code)).setAttribute("aria-current", String(cursor.isAt(hand, n)));
      })
    );
    for (const [code, card] of this.deck) {
      card.setAttribute("aria-disabled", String(!cursor.takes(code)));
    }
    const next = cursor.at ? `Next: ${slotName(cursor.input, cursor.at.slot)}` : ALL_IN;
    this.status.textContent = problem || next;
    this.status.className = problem ? "refusal" : "warning";
    this.skip.disabled = !cursor.input?.optional;
    this.back.disabled = !cursor.cards.flat().length;
    const current = cursor.at && this.slots[cursor.at.hand][cursor.at.slot];
    if (current) this.strip.scrollLeft = current.offsetLeft - this.strip.clientWidth / 2;
  }

  tapped(code, { timeStamp }) {
    const { cursor, lastTap } = this;
    // With two decks, the second half of a double tap would enter the card's twin.
    if (code === lastTap.code && timeStamp - lastTap.when < DOUBLE_TAP) return;
    this.lastTap = { code, when: timeStamp };
    if (!cursor.at && this.slots.flat().length === 1) cursor.goTo(0, 0);
    if (!cursor.takes(code)) return this.show(cursor.at ? whyNot(cursor.input, code) : ALL_IN);
    cursor.put(code);
    this.changed();
  }

  skipped() {
    this.cursor.skip();
    this.changed();
  }

  takeBack() {
    if (this.cursor.takeBack()) this.changed();
  }

  goTo(hand, slot) {
    this.cursor.goTo(hand, slot);
    this.show();
  }

  changed() {
    const { cards, at } = this.cursor;
    this.show();
    this.change(Object.fromEntries(this.inputs.map(({ name }, n) => [name, [...cards[n]]])), !at);
  }
}
