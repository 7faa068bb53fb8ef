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

function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

function guard(event) {
  if (event.target.closest("nav")) return; // Pause is never turned away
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
