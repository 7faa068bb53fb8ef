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
