// The journal's latest scenes.

import { button, byId, draw, make, notice, text } from "./dom.js";
import { handout } from "./handouts.js";
import { journalRedrawn, mendable, noteJournal, whoSaidIt } from "./mending.js";
import { pool } from "./pieces.js";
import { openRecap } from "./recap.js";
import { askFromSeat, seat } from "./seat.js";

const NEAR_THE_END = 80;
const page = byId("scenes");
/** What the laptop was last told is being read. */
let told = null;
/** The hands and rolls that have been opened, which stay so when the page is drawn again. */
const unfolded = new Set();

const following = () => page.scrollHeight - page.scrollTop - page.clientHeight < NEAR_THE_END;

export function showJournal({ scenes, more, people, moment }) {
  const keepPlace = following() ? scrollToEnd : markPlace(page);
  seat.moment = moment;
  noteJournal(scenes, people);
  const redrawn = draw(
    page,
    [scenes, more, people, seat.key],
    () => [
      button(".earlier", openRecap, "Previously…"),
      more && button(".earlier", earlier, "Earlier scenes"),
      scenes.map(scene),
    ],
  );
  if (redrawn) journalRedrawn();
  keepPlace();
  noteReading();
}

/** The oldest scene to keep: any that is on show, and all of them for one who has scrolled back. */
function reading() {
  if (byId("journal").hidden) return null;
  const top = following() ? page.getBoundingClientRect().top : -Infinity;
  const kept = (article) => article.getBoundingClientRect().bottom > top;
  return [...page.querySelectorAll("article")].find(kept)?.dataset.scene ?? null;
}

/** The laptop sends only the last few scenes, unless it knows that an older one is being read. */
export async function noteReading() {
  const scene = reading();
  if (scene === told || !seat.key) return;
  told = scene;
  if ((await askFromSeat({ type: "reading", scene })).retry) told = undefined;
}

/** What the greeting on a new link says of it. */
export function readingAgain() {
  told = reading();
  return { seat_key: seat.key || null, reading: told };
}

page.addEventListener("scroll", noteReading);

export function scrollToEnd() {
  page.scrollTop = page.scrollHeight;
}

async function earlier() {
  notice((await askFromSeat({ type: "earlier" })).error);
}

function scene({ id, title, items }) {
  return make("article", { "data-scene": id }, text("h2", title), items.map(item));
}

function fold({ fold: id, text: words, lines }) {
  const made = make("details.line", {}, text("summary", words), lines.map(item));
  made.open = unfolded.has(id);
  made.addEventListener("toggle", () => made.open ? unfolded.add(id) : unfolded.delete(id));
  return made;
}

function item(told) {
  if (told.fold) return fold(told);
  const { text: words, byline, dice, cancelled } = told;
  const body = make(cancelled ? "del" : "p", { dir: "auto" }, words);
  if (!byline) return make("div.line", {}, body, dice.map(pool));
  const said = [told.likely && "Who said this?", ...byline].filter(Boolean);
  return make(
    "div.passage",
    { ...mendable(told), "data-entry": told.entry },
    make("p.byline", {}, said.map((part) => make("span", {}, text("span", part)))),
    told.picture && handout(told),
    body,
    whoSaidIt(told),
  );
}

// Keeping a reader's place in the journal while it is drawn again. Safari would not do it for us.

/** Each heading, line and passage, under a name that outlasts a redrawing. */
function parts(page) {
  const named = new Map();
  for (const part of page.querySelectorAll("article > *")) {
    let name = `${part.parentNode.dataset.scene} ${part.textContent}`;
    while (named.has(name)) name += "\n";
    named.set(name, part);
  }
  return named;
}

/** Returns a function that scrolls what is on show now back to where it is now. */
function markPlace(page) {
  const { top } = page.getBoundingClientRect();
  const marks = [...parts(page)]
    .map(([name, part]) => ({ name, box: part.getBoundingClientRect() }))
    .filter(({ box }) => box.bottom > top);
  return () => {
    const now = parts(page);
    const mark = marks.find(({ name }) => now.has(name));
    const moved = mark ? now.get(mark.name).getBoundingClientRect().top - mark.box.top : 0;
    if (Math.abs(moved) >= 1) page.scrollTop += moved; // even a move of nothing stops a fling
  };
}
