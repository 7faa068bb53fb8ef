// The finished story's case file, to read and to keep. It stays on offer while the next story is
// set up. It comes over the link like everything else, and only then becomes a file.

import { byId, fill, make, text } from "./dom.js";
import { ask, listen, OFFLINE } from "./link.js";
import { closeSheet, openSheet } from "./sheet.js";

const READABLE = ".html";
const WHAT_IT_WILL_ASK =
  "Chrome will call the download insecure, as it does any from an address without https. " +
  "Tap Keep, or look for it under Downloads. An iPhone asks whether to download it.";

const reader = byId("reader");
/** The last offer, which outlasts its withdrawal for someone who is still reading. */
let offer = null;
let offered = false;
let reading = null;
const wanted = new Set();

/** A file, from now until `drop`. `show` gets its `href` and `name`, or else words to say. */
function want(suffix, show) {
  const one = {
    suffix,
    href: "",
    settled: false,
    show(outcome) {
      URL.revokeObjectURL(one.href);
      one.href = outcome.href ?? "";
      show(outcome);
    },
    drop() {
      URL.revokeObjectURL(one.href);
      wanted.delete(one);
    },
  };
  wanted.add(one);
  fetchFile(one);
  return one;
}

async function fetchFile(one) {
  one.settled = false;
  one.show({ words: "Fetching it from the laptop…" });
  const { error, retry } = await ask({ type: "case file", key: offer.key, suffix: one.suffix });
  if (!error || !wanted.has(one)) return;
  one.show({ words: error });
  one.settled = !retry;
  if (retry && error !== OFFLINE) setTimeout(() => wanted.has(one) && fetchFile(one), 1000);
}

function takeFile({ suffix, name, media, attached, error }) {
  for (const one of wanted) {
    if (one.suffix !== suffix || one.settled) continue;
    one.settled = true;
    const href = !error && URL.createObjectURL(new Blob([attached], { type: media }));
    one.show(error ? { words: error } : { href, name });
  }
}

export function offerCaseFile({ offer: latest = null }) {
  const struck = latest && latest.key === offer?.key && latest.strikes !== offer.strikes;
  if (latest && latest.key !== offer?.key) stopReading();
  offered = Boolean(latest);
  offer = latest ?? offer;
  if (struck) wanted.forEach(fetchFile);
  showBar();
}

function showBar() {
  byId("case-file").hidden = !offered && !reading;
  byId("read").textContent = reading ? "Close" : "Read";
  reader.hidden = !reading;
  document.body.classList.toggle("reading", Boolean(reading));
}

function read() {
  closeSheet();
  let place = 0;
  reading = want(READABLE, ({ href, words }) => {
    place = reader.querySelector("iframe")?.contentWindow.scrollY || place;
    // No script runs in it. It shares this page's origin only so that its place can be kept.
    const frame = { title: "The book", sandbox: "allow-same-origin", src: href };
    const load = (event) => event.target.contentWindow.scrollTo(0, place);
    fill(reader, href ? make("iframe", { ...frame, load }) : text("p.muted", words));
  });
  if (!history.state?.reading) history.pushState({ reading: true }, "");
  showBar();
}

function stopReading() {
  reading?.drop();
  reading = null;
  fill(reader);
  showBar();
}

function save() {
  const files = [];
  const choices = Object.entries(offer.formats).map(([suffix, title]) => {
    const choice = make("div");
    files.push(want(suffix, ({ href, name, words }) => {
      const link = href ? { href, download: name } : { role: "link", "aria-disabled": "true" };
      fill(choice, make("a.big", link, text("span", title), text("small", name ?? words)));
    }));
    return choice;
  });
  openSheet({
    title: "Save the book",
    body: [text("p", WHAT_IT_WILL_ASK), make("div.stack", {}, choices)],
    closed: () => files.forEach((one) => one.drop()),
  });
}

listen((message) => {
  if (message.type === "file") takeFile(message);
  if (message.type === "opened") [...wanted].filter((one) => !one.settled).forEach(fetchFile);
});
byId("read").addEventListener("click", () => reading ? stopReading() : read());
byId("save").addEventListener("click", save);
for (const tab of ["to-table", "to-journal"]) byId(tab).addEventListener("click", stopReading);
addEventListener("popstate", ({ state }) => state?.reading || stopReading());
