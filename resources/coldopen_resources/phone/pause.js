// The pause. A tap on it is never lost, whatever the link is doing.

import { byId, notice } from "./dom.js";
import { hideHand } from "./hand.js";
import { onAnswer, post, waiting } from "./outbox.js";
import { seat } from "./seat.js";

export function showPause(paused) {
  byId("paused").hidden = !paused;
  document.querySelector("main").inert = document.querySelector("nav").inert = paused;
  if (paused) hideHand();
  showAsking();
}

function showAsking() {
  byId("pause").textContent = waiting("pause").length ? "Pausing" : "Pause";
}

byId("pause").addEventListener("click", () => {
  if (!waiting("pause").length) post({ type: "pause" });
  showAsking();
  if (!seat.online) notice("The table will pause as soon as the link is back.");
});

onAnswer("pause", ({ error }) => {
  showAsking();
  notice(error);
});
