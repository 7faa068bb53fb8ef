// Words whose box has gone, as when someone else's move came first or the story was closed.

import { button, byId, draw, make, notice, text } from "./dom.js";
import { listen } from "./link.js";
import {
  newReceipt,
  onAnswer,
  pendingText,
  post,
  postEdit,
  stranded,
  waiting,
  withdraw,
} from "./outbox.js";
import { seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";
import { takeAll } from "./store.js";
import { holdTaps } from "./taps.js";
import { discard, showing } from "./typed.js";

const NO_SEAT = "They will go once this phone has that seat again.";
/** The drafts that the laptop has, by the seat that they were typed for. */
let kept = {};
/** A new link says nothing of them to a phone that has neither a seat nor a last story. */
let confirmed = false;
listen(({ type }) => confirmed &&= type !== "opened");

export function addWords(keys, to = seat.key) {
  post({ type: "add", keys, receipt: newReceipt() }, { keys, to });
}

export function takeUnsent({ drafts, last_key }) {
  [kept, seat.lastKey, confirmed] = [drafts, last_key, true];
  showUnsent();
}

/** A slip without a `draft` has words that are only on this phone. */
function slips() {
  const there = Object.entries(kept).flatMap(([to, drafts]) =>
    drafts.map((draft) => {
      const { key } = draft;
      const adding = waiting("add", to).some(({ keys }) => keys.includes(key));
      return { key, to, draft, adding, text: pendingText(key, to) ?? draft.text };
    })
  );
  const all = new Map([...there, ...stranded()].map((slip) => [`${slip.to} ${slip.key}`, slip]));
  return [...all.values()].filter((slip) => slip.text.trim());
}

export function showUnsent() {
  if (!confirmed && !seat.key) [kept, seat.lastKey] = [{}, ""];
  const [all, strip] = [slips(), byId("unsent")];
  const height = strip.offsetHeight;
  if (draw(strip, [all, seat.key], () => all.map(slip)) && strip.offsetHeight !== height) {
    holdTaps();
  }
}

function slip({ key, to, draft, adding, text: words, why }) {
  const secret = /^(secret|board)\//.test(key);
  const earlier = to !== seat.key;
  function act(look, label, job) {
    const click = () => (job(), showUnsent());
    return make(`button${look}`, { type: "button", disabled: adding, click }, label);
  }
  const add = earlier
    ? "Add to that story"
    : key.startsWith("entry/")
    ? "Save the mend"
    : "Add to the journal";
  return make(
    "div.slip",
    { role: "group", "aria-label": "Not sent" },
    text("p.byline", earlier && draft ? "Not sent · The last story" : "Not sent"),
    secret ? text("p.why", "These words are a secret.") : text("p.said", words),
    !draft && text("p.why", why ?? NO_SEAT),
    make(
      "div.row",
      {},
      secret && button(".act", () => read(key, to), "Read them"),
      !secret && draft && act(".act", adding ? "Sending…" : add, () => addWords([key], to)),
      act("", "Discard", () => draft ? discard(draft, words, to) : forget(key, to)),
    ),
  );
}

function forget(key, to) {
  withdraw(key, to);
  for (const box of showing(key, to)) box.draw();
}

/** A secret is in the document only while it is on show. */
function read(key, to) {
  const body = make("p.said", { dir: "auto" });
  function update() {
    const found = slips().find((slip) => slip.key === key && slip.to === to);
    if (found) body.textContent = found.text;
    else closeSheet();
  }
  openSheet({ title: "Not sent", body, secret: true, update });
  update();
}

// The first release kept whole texts, and not edits. Each is given a box that no form has.
for (const [to, letters] of takeAll("outbox ")) {
  for (const { id, message } of letters) {
    const { text, edit, values, typed = [], form = "" } = message;
    const kind = edit || /\/(orders|notes|plan:|revise:)/.test(form) ? "secret" : "form";
    const all = [text, edit?.text, ...typed.map((name) => values[name])];
    all.filter((words) => words?.trim()).forEach((words, n) => {
      const box = { key: `${kind}/${to.split("_").pop()}/${id}/${n}` };
      postEdit({ box, base: "", text: words }, to);
    });
  }
}

onAnswer("add", ({ error }) => error && notice(error));
for (const type of ["add", "type"]) onAnswer(type, showUnsent);
