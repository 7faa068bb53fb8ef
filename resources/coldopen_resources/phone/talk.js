// The laptop's microphone: the sign that it is open, and the button that works it.
// A page on a home network may not record, so the phone only says who is talking, and into what.

import { byId, notice } from "./dom.js";
import { boxForSpeech, isPublicFormOpen } from "./form.js";
import { askFromSeat } from "./seat.js";
import { holdable } from "./taps.js";
import { nameOf, typedIn } from "./typed.js";

const NO_BOX = "There is no box here that can be spoken into.";
const talk = byId("talk");

/** @type {"up" | "held" | "latched"} */
let state = "up";
let starting = false;

function show(next) {
  state = next;
  talk.setAttribute("aria-pressed", String(state !== "up"));
  talk.textContent =
    { up: "Hold to talk", held: "Slide up to keep on", latched: "Tap to stop" }[state];
}

export function showMicrophone({ caption = "", button = false, held = false }) {
  byId("microphone").hidden = !caption;
  byId("microphone-sign").textContent = caption;
  talk.hidden = !button;
  if (!held && !starting) show("up");
}

/** The laptop lets go for a phone that has lost its link. */
export const forgetTalking = () => show("up");

/** Words that have no field go to the journal, so they must not be meant for somewhere secret. */
function meantForTheJournal() {
  const focused = document.activeElement;
  const inAnotherBox = focused.matches("input, textarea") && focused !== byId("passage");
  const onAPublicPage = !byId("table").hidden || !byId("journal").hidden;
  return onAPublicPage && (byId("sheet").hidden || isPublicFormOpen()) && byId("hand").hidden &&
    !inAnotherBox;
}

async function start(next) {
  const focused = document.activeElement === byId("passage") ? null : document.activeElement;
  const box = boxForSpeech() ?? typedIn(focused);
  if (!box && !meantForTheJournal()) return notice(NO_BOX);
  show(next);
  starting = true;
  await box?.finishTyping();
  const field = box && { box: nameOf(box.drawn), limit: box.limit };
  const { error } = state === "up" ? { error: "" } : await askFromSeat({ type: "talk", ...field });
  starting = false;
  if (error) show("up");
  notice(error);
}

function stop() {
  if (state === "up") return;
  show("up");
  askFromSeat({ type: "stop talking" });
}

const letGo = () => state === "held" && stop();

holdable(talk, {
  press: () => state === "up" ? start("held") : stop(),
  slide: () => state === "held" && show("latched"),
  release: letGo,
  toggle: () => state === "up" ? start("latched") : stop(),
});
// The focus stays in the box that the words are for.
talk.addEventListener("mousedown", (event) => event.preventDefault());
addEventListener("blur", letGo);
document.addEventListener("visibilitychange", stop);
