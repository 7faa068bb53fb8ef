// The box to write in. The laptop keeps its words, and the outbox what the laptop has yet to get.

import { byId, isolated, notice } from "./dom.js";
import { latestScene, scrollToEnd } from "./journal.js";
import { OFFLINE } from "./link.js";
import { newReceipt, onAnswer, post, postDraft, waiting } from "./outbox.js";
import { seat } from "./seat.js";

const SLOT = "box";
const box = byId("passage");

let onLaptop = "";
let ideas = [];
let nextIdea = 0;

export function showBox({ text, earlier_scene: scene }) {
  onLaptop = text;
  byId("late").hidden = !scene;
  byId("late").textContent = scene && `This goes under “${isolated(scene)}”, where it was begun.`;
  showWords();
}

/** What the laptop has not yet answered outranks its copy. */
function showWords() {
  const unanswered = waiting(SLOT);
  const text = unanswered?.text ?? onLaptop;
  if (box.value !== text) box.value = text;
  box.readOnly = unanswered?.type === "narrate";
}

export function offerIdeas(prompts) {
  if (JSON.stringify(prompts) !== JSON.stringify(ideas)) {
    [ideas, nextIdea] = [prompts, 0];
    byId("idea").hidden = true;
  }
  byId("inspire").hidden = !ideas.length;
}

/** The words, with the scene and the count of strikes under which they were begun. */
function words() {
  const earlier = waiting(SLOT);
  const { scene = latestScene(), strikes = seat.strikes } = earlier?.text.trim() ? earlier : {};
  return { text: box.value, scene, strikes };
}

box.addEventListener("input", () => postDraft(SLOT, { type: "draft", ...words() }));

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  if (box.readOnly) return;
  if (!box.value.trim()) return box.focus();
  if (!seat.online) return notice(OFFLINE);
  post(SLOT, { type: "narrate", ...words(), receipt: newReceipt() });
  showWords();
});

onAnswer("draft", ({ struck }) => struck && showWords());

onAnswer("narrate", ({ error, tooLong }, { text, scene, strikes }) => {
  if (tooLong) postDraft(SLOT, { type: "draft", text, scene, strikes });
  showWords();
  notice(error);
  if (!error) scrollToEnd();
});

byId("inspire").addEventListener("click", () => {
  byId("idea").textContent = ideas[nextIdea++ % ideas.length];
  byId("idea").hidden = false;
});
