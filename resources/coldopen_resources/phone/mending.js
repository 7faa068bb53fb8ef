// Keeping, mending, joining and dropping what was heard from this phone's player.

import { button, byId, fill, make, notice, text } from "./dom.js";
import { onAnswer, post } from "./outbox.js";
import { askFromSeat, seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";
import { read, Typed } from "./typed.js";

const SETTLING = 400;
const SECOND_THOUGHTS = 30_000;
const undropping = make("div.dropped.row", { role: "status", hidden: true });
byId("scenes").after(undropping);

let dropped = [];
let owner = "";
/** Shows what came of saving the mend that is open. */
let saved = (_error) => {};
let fading = 0;
let moved = -Infinity;

export function journalRedrawn() {
  moved = performance.now();
  if (owner !== seat.key) {
    [owner, dropped] = [seat.key, []];
    showDropped();
  }
}

export function mendingButtons({ text: seen, heard: { entry, owner: whose, joins } }) {
  // A passage that has just arrived may have moved another one's button under the finger.
  const steady = (job) => (event) => event.timeStamp - moved > SETTLING && job();
  const does = (action) => steady(() => act(action, entry, seen));
  return whose === seat.key && make(
    "div.mending.row",
    { role: "group", "aria-label": `Check “${seen.slice(0, 40)}”` },
    button("", does("keep"), "Keep"),
    button("", steady(() => mend(entry)), "Mend"),
    joins && button("", does("join"), "Join to last"),
    button("", does("drop"), "Drop"),
  );
}

async function act(action, entry, seen = "") {
  const { error } = await askFromSeat({ type: "check", action, entry, seen });
  notice(error);
  if (error && (action !== "bring back" || !seat.online)) return;
  dropped = dropped.filter((other) => other !== entry).concat(action === "drop" ? entry : []);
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

function mend(entry) {
  const box = new Typed(make("textarea", { rows: 4, dir: "auto", disabled: true }));
  const problem = make("p.problem", { role: "alert" });

  async function update() {
    const { drafts, error } = await read([box], [{ key: `entry/${entry}` }]);
    if (!box.element.isConnected) return;
    fill(problem, error);
    if (!drafts) return;
    if (!box.draft.source && !box.hasWords) return closeSheet(); // it has been struck
    if (box.element.disabled) {
      box.element.disabled = false;
      box.element.focus();
    }
  }

  function save() {
    if (box.draft) post({ type: "check", action: "save", entry }, { keys: [box.draft.key] });
  }

  openSheet({
    title: "Mend what was heard",
    body: make("label.words", {}, text("span", "What you said"), box.element),
    notes: problem,
    action: button(".big.primary", save, "Save"),
    update,
    closed: () => saved = notice,
  });
  saved = (error) => error ? fill(problem, error) : closeSheet();
  update();
}

onAnswer("check", ({ error }) => saved(error));
