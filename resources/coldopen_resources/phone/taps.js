// One gesture does one thing. A button changes what lies under the finger, so whatever the second
// half of a double tap lands on, nobody has seen it yet.

export const DOUBLE_TAP = 400;
// These stay where they are, and make no move.
const REPEATABLE = "[data-input], [data-repeats]";
let lastChange = -Infinity;

/** Call this when something other than a button has changed what can be tapped. */
export function holdTaps() {
  lastChange = performance.now();
}

export const tapsHeld = (at = performance.now()) => at - lastChange < DOUBLE_TAP;

// The laptop turns away a tap that closely follows someone else's move. It is told how long the
// screen had shown what was tapped.
let offered = new Map();
let [lastNews, lastMove] = [0, 0];
const DOUBTED = 1250;

/** The tokens of all that can be tapped now. */
export function noteOffers(tokens) {
  const now = performance.now();
  if (tokens.join() !== [...offered.keys()].join()) lastNews = lastMove = now;
  offered = new Map(tokens.map((token) => [token, offered.get(token) ?? now]));
}

/** Whoever was turned away had not seen the table, and may be tapping on, for a little. */
export function noteRefusal() {
  lastNews = Math.min(performance.now(), lastMove + DOUBTED);
}

/** In seconds. Any news may move a button, but a form or tray changes only with its `token`. */
export const shownFor = (token) =>
  Math.max(0, performance.now() - (offered.get(token) ?? lastNews)) / 1000;

function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

function guard(event) {
  if (event.target.closest("nav")) return; // Pause is never turned away
  if (event.target.type === "file") return; // it is clicked by a button that has just got by
  // On a busy phone the event's own time is well before now.
  if (tapsHeld(event.timeStamp)) return drop(event);
  const pressed = event.type === "click" && event.target.closest("button");
  if (pressed && !pressed.closest(REPEATABLE)) holdTaps();
}

// It is mousedown that puts the caret in a box, and so brings up the keyboard.
for (const type of ["mousedown", "click"]) document.addEventListener(type, guard, true);
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement) {
    drop(event);
  }
}, true);

// A button that works while it is held, and stays on if the finger slides up.

const SLIDE = 48;

/**
 * A screen reader cannot hold, but acts out a whole press at once. VoiceOver's finger has no size.
 * TalkBack's, like any that Chromium makes up, is a mouse with no pressure, which in Safari is how
 * a real mouse looks.
 */
function actedOut({ width, pointerType, pressure }) {
  if (pressure) return false;
  return width < 1 || (pointerType === "mouse" && !navigator.vendor.startsWith("Apple"));
}

/** `toggle` is for a keyboard or a screen reader, in place of all the rest. */
export function holdable(button, { press, slide, release, toggle }) {
  let pressedAt = 0;
  let acted = false;
  button.addEventListener("pointerdown", (event) => {
    acted = actedOut(event);
    if (acted) return;
    pressedAt = event.clientY;
    button.setPointerCapture(event.pointerId);
    press();
  });
  button.addEventListener("pointermove", (event) => pressedAt - event.clientY > SLIDE && slide());
  button.addEventListener("pointerup", release);
  button.addEventListener("pointercancel", release);
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.addEventListener("click", (event) => {
    // A real click comes once the button is up, and TalkBack's says that it is still down.
    const unheld = acted || event.buttons === 1 || (!event.detail && !event.pointerType);
    acted = false;
    if (unheld) toggle();
  });
}
