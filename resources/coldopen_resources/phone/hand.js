// Hold to see. Secrets are in the document only while they are on show.

import { button, byId, fill, make, text } from "./dom.js";
import { panel } from "./pieces.js";

const SLIDE = 48;
const hand = byId("hand");
const peek = byId("peek");

let secrets = [];
/** @type {"hidden" | "held" | "kept"} */
let state = "hidden";
let pressedAt = 0;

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
const letGo = () => state === "held" && hideHand();

peek.addEventListener("pointerdown", (event) => {
  pressedAt = event.clientY;
  peek.setPointerCapture(event.pointerId);
  show(state === "kept" ? "hidden" : "held");
});
peek.addEventListener("pointermove", (event) => {
  if (state === "held" && pressedAt - event.clientY > SLIDE) show("kept");
});
peek.addEventListener("pointerup", letGo);
peek.addEventListener("pointercancel", letGo);
peek.addEventListener("contextmenu", (event) => event.preventDefault());
// A keyboard or a screen reader cannot hold, so its click opens and closes.
peek.addEventListener("click", (event) => {
  if (!event.detail && !event.pointerType) show(state === "hidden" ? "kept" : "hidden");
});
addEventListener("blur", hideHand);
document.addEventListener("visibilitychange", hideHand);
