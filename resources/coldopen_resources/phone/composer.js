// The box to write in.

import { byId, isolated, notice } from "./dom.js";
import { scrollToEnd } from "./journal.js";
import { OFFLINE } from "./link.js";
import { onAnswer, waiting } from "./outbox.js";
import { seat } from "./seat.js";
import { Typed } from "./typed.js";
import { addWords } from "./unsent.js";

const box = new Typed(byId("passage"));

let ideas = [];
let nextIdea = 0;

export function showBox({ draft, earlier_scene: scene }) {
  box.show(draft);
  byId("late").hidden = !scene;
  byId("late").textContent = scene && `This goes under “${isolated(scene)}”, where it was begun.`;
  showAdding();
}

function showAdding() {
  box.element.readOnly = waiting("add").some(({ keys }) => keys.includes(box.draft?.key));
}

export function offerIdeas(prompts) {
  if (JSON.stringify(prompts) !== JSON.stringify(ideas)) {
    [ideas, nextIdea] = [prompts, 0];
    byId("idea").hidden = true;
  }
  byId("inspire").hidden = !ideas.length;
}

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  if (box.element.readOnly) return;
  if (!box.hasWords) return box.element.focus();
  if (!seat.online) return notice(OFFLINE);
  addWords([box.draft.key]);
  showAdding();
});

onAnswer("add", ({ error }) => {
  showAdding();
  if (!error) scrollToEnd();
});

byId("inspire").addEventListener("click", () => {
  byId("idea").textContent = ideas[nextIdea++ % ideas.length];
  byId("idea").hidden = false;
});
