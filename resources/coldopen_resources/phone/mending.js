// Naming a doubtful passage's speaker, and mending this phone's own passages.

import { button, byId, fill, make, notice, text } from "./dom.js";
import { onAnswer, post } from "./outbox.js";
import { askFromSeat, seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";
import { read, Typed } from "./typed.js";

const SETTLING = 400;
const SECOND_THOUGHTS = 30_000;
const undoing = make("div.dropped.row", { role: "status", hidden: true });
byId("scenes").after(undoing);

/** The journal's passages in order, and each player's id and name. */
let passages = [];
let people = [];
let owner = "";
/** Shows what came of saving the mend that is open. */
let saved = (_error) => {};
let fading = 0;
let moved = -Infinity;

const isOwn = (told) => told?.entry && seat.key?.endsWith(`_${told.person}`);
// A passage that has just arrived may have moved another one under the finger.
const steady = (job) => (event) => event.timeStamp - moved > SETTLING && job();

export function noteJournal(scenes, players) {
  passages = scenes.flatMap(({ items }) => items).filter(({ byline }) => byline);
  people = players;
}

export function journalRedrawn() {
  moved = performance.now();
  if (owner !== seat.key) offerUndo("");
  owner = seat.key;
}

/** The attributes of a passage that a tap opens. */
export function mendable(told) {
  const plain = ({ target }) => getSelection().isCollapsed && !target.closest("button, img");
  const open = (event) => plain(event) && steady(() => mend(told))(event);
  const keydown = (event) => event.key === "Enter" && open(event);
  return isOwn(told) ? { role: "button", tabindex: 0, title: "Mend it", click: open, keydown } : {};
}

/** Anyone may say, so everyone is offered, the likeliest first. */
export function whoSaidIt(told) {
  if (!told.entry || !told.likely) return null;
  const rank = ([person]) => [...told.likely, person].indexOf(person);
  return make(
    "div.mending.row",
    { role: "group", "aria-label": `Who said “${told.text.slice(0, 40)}”?` },
    [...people].sort((a, b) => rank(a) - rank(b)).map((one) => giving(told, one, steady)),
    button("", steady(() => drop([told])), "Leave out"),
  );
}

function giving({ entry }, [speaker, name], guard = (job) => job) {
  const give = () => act(`Given to ${name}.`, { action: "name", entry, speaker });
  return button("", guard(give), text("span", name));
}

function drop(run) {
  const [first, ...more] = run.map((told) => ({ entry: told.entry, seen: told.text }));
  return act("Left out.", { action: "drop", ...first, more });
}

async function act(done, message) {
  const { error } = await askFromSeat({ type: "check", ...message });
  notice(error);
  if (error && (done || !seat.online)) return;
  closeSheet();
  offerUndo(done);
}

function offerUndo(done) {
  clearTimeout(fading);
  fading = setTimeout(() => (undoing.hidden = true), SECOND_THOUGHTS);
  const page = byId("scenes");
  const height = page.clientHeight;
  undoing.hidden = !done;
  const undo = () => act("", { action: "undo" });
  fill(undoing, done && [text("span", done), button("", undo, "Undo")]);
  page.scrollTop += height - page.clientHeight; // so that it covers nothing
}

/** What else can be done with one's own passage. Chatter comes in runs, which go together. */
function otherEdits(told) {
  const { entry, text: seen, person } = told;
  const at = passages.findIndex((one) => one.entry === entry);
  const end = passages.findIndex((one, n) => n > at && !(isOwn(one) || one.entry && one.likely));
  const run = passages.slice(at, end < 0 ? undefined : end);
  const join = () => act("Joined.", { action: "join", entry, seen });
  return [
    make(
      "div.mending.row",
      {},
      isOwn(passages[at - 1]) && button("", join, "Join to last"),
      button("", () => drop([told]), "Leave out"),
      run.length > 1 && button("", () => drop(run), `Leave out this and ${run.length - 1} more`),
    ),
    make(
      "div.mending.row",
      { role: "group", "aria-label": "Give it to" },
      text("span", "Give it to"),
      people.filter(([other]) => other !== person).map((one) => giving(told, one)),
    ),
  ];
}

function mend(told) {
  const { entry } = told;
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
    title: "Mend the passage",
    body: [make("label.words", {}, text("span", "What you said"), box.element), otherEdits(told)],
    notes: problem,
    action: button(".big.primary", save, "Save"),
    update,
    closed: () => saved = notice,
  });
  saved = (error) => {
    if (error) return fill(problem, error);
    closeSheet();
    offerUndo("");
  };
  update();
}

onAnswer("check", ({ error }) => saved(error));
