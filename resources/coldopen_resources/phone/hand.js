// Hold to see. Secrets are in the document only while they are on show.

import { button, byId, fill, make, text } from "./dom.js";
import { panel } from "./pieces.js";
import { holdable } from "./taps.js";

const hand = byId("hand");
const peek = byId("peek");

let secrets = [];
/** @type {"hidden" | "held" | "kept"} */
let state = "hidden";

function show(next = state) {
  state = secrets.length ? next : "hidden";
  hand.hidden = state === "hidden";
  peek.disabled = !secrets.length;
  peek.textContent = !secrets.length ? "No secrets" : state === "kept" ? "Hide" : "Hold to see";
  peek.setAttribute("aria-expanded", String(!hand.hidden));
  fill(
    hand,
    !hand.hidden && [
      make(
        "div.secrets",
        {},
        text("p.eyebrow", "For your eyes only"),
        secrets.map((s) => panel(s)),
      ),
      state === "held"
        ? text("p.slide", "Slide up to keep this open")
        : button(".big", hideHand, "Hide"),
    ],
  );
}

export function setSecrets(panels) {
  if (JSON.stringify(panels) === JSON.stringify(secrets) && panels.length) return;
  secrets = panels;
  show();
}

export const hideHand = () => show("hidden");

holdable(peek, {
  press: () => show(state === "kept" ? "hidden" : "held"),
  slide: () => state === "held" && show("kept"),
  release: () => state === "held" && hideHand(),
  toggle: () => show(state === "hidden" ? "kept" : "hidden"),
});
addEventListener("blur", hideHand);
document.addEventListener("visibilitychange", hideHand);
