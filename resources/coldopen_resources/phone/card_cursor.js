// The real cards in a form so far, and where the next one goes. The laptop's card_cursor.py does
// the same. Each input's cards have no gaps: the cursor is on one of them, or just after the last.

export class CardCursor {
  constructor(inputs) {
    this.inputs = inputs;
    /** @type {string[][]} */
    this.cards = inputs.map(() => []);
    /** An input and a slot of it, or null when nothing is awaited. */
    this.at = null;
    this.moveOn(0);
  }

  /** The input that the cursor is in. */
  get input() {
    return this.at && this.inputs[this.at.hand];
  }

  load(cards) {
    if (JSON.stringify(cards) === JSON.stringify(this.cards)) return;
    this.cards = cards.map((held) => [...held]);
    this.moveOn(Math.max(0, ...cards.map((held, hand) => held.length && hand)));
  }

  isAt(hand, slot) {
    return this.at?.hand === hand && this.at.slot === slot;
  }

  /** Whether a card may go where the cursor is. The one that is there now may. */
  allows(code) {
    if (!this.at) return false;
    const others = this.cards.flatMap((held, hand) => held.filter((_, n) => !this.isAt(hand, n)));
    return [...this.input.out, ...others].filter((each) => each === code).length < this.input.decks;
  }

  /** With the cursor on a card, where another is that may change places with it. */
  swapWith(code) {
    if (!this.at || !this.cards[this.at.hand][this.at.slot] || this.allows(code)) return null;
    const hand = this.cards.findIndex((held) => held.includes(code));
    return hand < 0 ? null : { hand, slot: this.cards[hand].indexOf(code) };
  }

  takes(code) {
    return this.allows(code) || Boolean(this.swapWith(code));
  }

  goTo(hand, slot) {
    this.at = { hand, slot: Math.min(slot, this.cards[hand].length) };
  }

  put(code) {
    const other = this.swapWith(code);
    if (other) this.cards[other.hand][other.slot] = this.cards[this.at.hand][this.at.slot];
    this.cards[this.at.hand][this.at.slot] = code;
    this.moveOn(this.at.hand);
  }

  skip() {
    this.cards[this.at.hand] = [];
    this.moveOn(this.at.hand + 1);
  }

  /** The last card of this input, or failing that of the nearest one before it. */
  takeBack() {
    for (let hand = this.at?.hand ?? this.inputs.length - 1; hand >= 0; hand--) {
      if (!this.cards[hand].length) continue;
      this.at = { hand, slot: this.cards[hand].length - 1 };
      return this.cards[hand].pop();
    }
    return null;
  }

  /** To the next empty slot, then back to any that may not stay empty. */
  moveOn(start) {
    const short = [...this.inputs.keys()].filter((n) =>
      this.cards[n].length < this.inputs[n].count
    );
    const hand = short.find((n) => n >= start) ??
      short.find((n) => this.cards[n].length || !this.inputs[n].optional);
    this.at = hand === undefined ? null : { hand, slot: this.cards[hand].length };
  }
}
