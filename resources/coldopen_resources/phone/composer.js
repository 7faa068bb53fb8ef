// The box to write in. A draft is kept on the phone at once, and on the laptop a moment later.

import { byId, notice } from "./dom.js";
import { scrollToEnd } from "./journal.js";
import { askFromSeat, seat } from "./seat.js";
import { recall, remember } from "./store.js";

const SAVE_EVERY = 700;
const box = byId("passage");

let timer = 0;
let ideas = [];
let nextIdea = 0;
let sending = "";

const draftKey = () => `draft ${seat.place}`;

// crypto.randomUUID needs a secure context, which a home network's address is not.
function newReceipt() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
}

/** What the laptop has not yet acknowledged outranks its copy. */
export function restoreDraft(onLaptop) {
  const unsent = recall(draftKey());
  const text = unsent ? unsent.text : onLaptop;
  if (box.value !== text) box.value = text;
  box.readOnly = sending === draftKey();
  if (unsent?.receipt) send(unsent.receipt);
  else if (unsent) save();
}

export function offerIdeas(prompts) {
  if (JSON.stringify(prompts) !== JSON.stringify(ideas)) {
    [ideas, nextIdea] = [prompts, 0];
    byId("idea").hidden = true;
  }
  byId("inspire").hidden = !ideas.length;
}

async function save() {
  clearTimeout(timer);
  timer = 0;
  const key = draftKey();
  const unsent = recall(key);
  if (!unsent || unsent.receipt) return;
  const { error } = await askFromSeat({ type: "draft", text: unsent.text });
  if (!error && JSON.stringify(recall(key)) === JSON.stringify(unsent)) remember(key, null);
}

/** The receipt is kept with the words, so that even a reload cannot add them twice. */
async function send(receipt) {
  const [key, text] = [draftKey(), box.value];
  if (sending === key) return;
  sending = key;
  box.readOnly = true;
  remember(key, { text, receipt });
  const { error } = await askFromSeat({ type: "narrate", text, receipt }, true);
  remember(key, error ? { text } : null);
  sending = "";
  box.readOnly = false;
  notice(error);
  if (error || key !== draftKey()) return;
  box.value = "";
  scrollToEnd();
}

box.addEventListener("input", () => {
  remember(draftKey(), { text: box.value });
  timer ||= setTimeout(save, SAVE_EVERY);
});
document.addEventListener("visibilitychange", save);

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  if (box.value.trim()) send(newReceipt());
  else box.focus();
});

byId("inspire").addEventListener("click", () => {
  byId("idea").textContent = ideas[nextIdea++ % ideas.length];
  byId("idea").hidden = false;
});
