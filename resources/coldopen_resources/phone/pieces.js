// Cards and dice, drawn as they are on the laptop.

import { make, shape, text } from "./dom.js";

export const SUITS = { h: "hearts", d: "diamonds", s: "spades", c: "clubs" };
const COURT = { J: "jack", Q: "queen", K: "king" };
const NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
export const RANKS = [..."A23456789TJQK"];
const PAIRS = [[-1, 1], [1, 1], [1, 0]];

const TWO_COLOURS = { h: "red", d: "red", s: "black", c: "black" };

export const suitClasses = (suit) => [TWO_COLOURS[suit], SUITS[suit]];

/** The server puts the suits and the court figures in the page. */
function suitAt(suit, x, y, size) {
  return shape("use", {
    href: `#suit-${suit}`,
    transform: `translate(${x} ${y}) scale(${size / 100})`,
  });
}

function picture(kind, label, height, ...parts) {
  const attributes = {
    class: kind,
    viewBox: `0 0 100 ${height}`,
    role: "img",
    "aria-label": label,
  };
  return shape("svg", attributes, ...parts);
}

export const cardName = (code) => `${NAMES[RANKS.indexOf(code[0])]} of ${SUITS[code[1]]}`;

/** A suit's shape alone, beside words that name it. */
export const pip = (suit) =>
  shape(
    "svg",
    { class: "pip", viewBox: "0 0 100 100", "aria-hidden": "true" },
    suitAt(suit, 0, 0, 100),
  );

/** A card by its code, such as "As" or "Td". Null is a card lying face down. */
export function card(code) {
  if (!code) {
    return picture(
      "card back",
      "A face-down card",
      140,
      shape("rect", { class: "ground", x: 4, y: 4, width: 92, height: 132, rx: 5 }),
      shape("rect", { class: "ring", x: 10, y: 10, width: 80, height: 120, rx: 3 }),
      shape("circle", { class: "ring", cx: 50, cy: 70, r: 23 }),
      suitAt("d", 37, 57, 26),
    );
  }
  const [rank, suit] = code;
  const corner = rank === "T" ? "10" : rank;
  return picture(
    ["card", ...suitClasses(suit)].join(" "),
    cardName(code),
    140,
    rank in COURT
      ? shape("use", { href: `#court-${COURT[rank]}`, width: 100, height: 140 })
      : suitAt(suit, 34, 73, 57),
    shape("text", { x: 7, y: 38 }, corner),
    suitAt(suit, 8, 46, 23),
  );
}

/** A face of 0 is a die that has not been rolled. */
export function die(face, colour = "white", success = false) {
  const pips = PAIRS.slice(0, face >> 1).flatMap(([x, y]) => [[x, y], [-x, -y]]);
  if (face % 2) pips.push([0, 0]);
  return picture(
    `die ${colour}`,
    `${face || "A die"}${success ? ", a success" : ""}`,
    100,
    shape("rect", { x: 2, y: 2, width: 96, height: 96, rx: 20 }),
    pips.map(([x, y]) => shape("circle", { cx: 50 + x * 24, cy: 50 + y * 25, r: 9.5 })),
    success && shape("circle", { class: "badge", cx: 90, cy: 10, r: 19 }),
    success && shape("path", { class: "tick", d: "M81 11L88 18L99 3" }),
  );
}

export function pool({ label, faces, colour, successes, dominant }) {
  const dice = faces.map((face, n) => die(face, colour, n >= faces.length - successes));
  return make(
    dominant ? "div.pool.dominant" : "div.pool",
    {},
    make("div.pool-name", {}, text("span", label), dominant && text("small", "dominates")),
    make("div.dice", {}, dice),
  );
}

/** The titles of the panels that are open, which stay so when the table is drawn again. */
const opened = new Set();

function folded(title, lines) {
  const toggle = ({ target }) => (target.open ? opened.add(title) : opened.delete(title));
  return make(
    "details",
    { open: opened.has(title), toggle },
    make("summary", { "aria-label": `${title}, in full` }, "In full"),
    make("div.lines", {}, lines.map((line) => text("p", line))),
  );
}

/** `line` makes an element of each line, given its target. */
export function panel(
  { title, cards, dice, lines, targets, quote, more },
  line = (words, _) => text("p", words),
) {
  const roomBeside = cards.length === 2 || (cards.length <= 4 && lines.join("").length <= 12);
  const look = dice.length || !cards.length
    ? ""
    : cards.length === 1
    ? "small"
    : lines.length && roomBeside
    ? "beside"
    : "";
  return make(
    `section.panel.${look}`,
    {},
    text("h3", title),
    cards.length && make("div.cards", {}, cards.map(card)),
    dice.map(pool),
    lines.length && make("div.lines", {}, lines.map((words, n) => line(words, targets[n]))),
    quote && text("p.quote", quote.words),
    more.length && folded(title, more),
  );
}
