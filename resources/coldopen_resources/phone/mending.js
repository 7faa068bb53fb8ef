// Keeping, mending, joining and dropping what was heard from this phone's player.

import { button, byId, fill, make, notice, text } from "./dom.js";
import { askFromSeat, seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";

const SETTLING = 400;
const SECOND_THOUGHTS = 30_000;
const undropping = make("div.dropped.row", { role: "status", hidden: true });
byId("scenes").after(undropping);

/** Mends that were begun, by clip. They are never stored, so a strike need not chase them. */
const begun = new Map();
let dropped = [];
let owner = "";
let mending = null;
let fading = 0;
let moved = -Infinity;

/** Call this with every heard passage on the page, once it has been redrawn. */
export function journalRedrawn(heard) {
  moved = performance.now();
  if (owner !== seat.key) {
    [owner, dropped] = [seat.key, []];
    begun.clear();
    showDropped();
  }
  for (const [clip, { strikes }] of begun) {
    if (strikes === seat.strikes || heard.some(({ clips }) => clips.includes(clip))) continue;
    begun.delete(clip);
    if (mending === clip) closeSheet();
  }
}

export function mendingButtons({ text: seen, heard: { clips: [clip], owner: whose, joins } }) {
  // A passage that has just arrived may have moved another one's button under the finger.
  const steady = (job) => (event) => event.timeStamp - moved > SETTLING && job();
  const does = (action) => steady(() => act(action, clip, seen));
  return whose === seat.key && make(
    "div.mending.row",
    { role: "group", "aria-label": `Check “${seen.slice(0, 40)}”` },
    button("", does("keep"), "Keep"),
    button("", steady(() => mend(clip, seen)), "Mend"),
    joins && button("", does("join"), "Join to last"),
    button("", does("drop"), "Drop"),
  );
}

async function act(action, clip, seen = "") {
  const { error } = await askFromSeat({ type: "check", action, clip, seen });
  notice(error);
  if (error && (action !== "bring back" || !seat.online)) return;
  dropped = dropped.filter((other) => other !== clip).concat(action === "drop" ? clip : []);
  showDropped();
}

function showDropped() {
  clearTimeout(fading);
  fading = setTimeout(() => ([dropped, undropping.hidden] = [[], true]), SECOND_THOUGHTS);
  const page = byId("scenes");
  const height = page.clientHeight;
  undropping.hidden = !dropped.length;
  fill(
    undropping,
    dropped.length && [
      text("span", "Passage dropped."),
      button("", () => act("bring back", dropped[dropped.length - 1]), "Bring it back"),
    ],
  );
  page.scrollTop += height - page.clientHeight; // so that it covers nothing
}

function mend(clip, now) {
  if (!begun.has(clip)) begun.set(clip, { seen: now, words: now, strikes: seat.strikes });
  const draft = begun.get(clip);
  if (!now.startsWith(draft.seen)) draft.seen = now; // it was reworded, and has been read again
  const box = make("textarea", { rows: 4, dir: "auto", input: () => (draft.words = box.value) });
  const problem = make("p.problem", { role: "alert" });
  box.value = draft.words;

  async function save() {
    const { seen, words, strikes } = draft;
    const { error, struck } = await askFromSeat({ type: "mend", clip, seen, text: words, strikes });
    if (error && !struck) return fill(problem, error);
    notice(error);
    begun.delete(clip);
    if (mending === clip) closeSheet();
  }

  openSheet({
    title: "Mend what was heard",
    body: make("label.words", {}, text("span", "What you said"), box),
    notes: problem,
    action: button(".big.primary", save, "Save"),
    closed() {
      mending = null;
      if (draft.words === draft.seen) begun.delete(clip);
    },
  });
  mending = clip;
  box.focus();
}
