// Dragging a card by its grip. A gold line shows where it would land.

import { byId } from "./dom.js";

const EDGE = 56;
const SPEED = 14;

/** `land` gets the card that it goes before, or nothing for the end. */
export function dragBy(grip, card, movable, land) {
  const body = byId("sheet-body");
  let [y, moved, timer] = [0, false, 0];

  function target() {
    return movable().find((other) => {
      const { top, height } = other.getBoundingClientRect();
      return y < top + height / 2;
    });
  }
  function mark(on) {
    const before = target();
    movable().forEach((other, at, all) => {
      other.classList.toggle("lands-above", on && other === before);
      other.classList.toggle("lands-below", on && !before && at === all.length - 1);
    });
    card.classList.toggle("dragged", on);
  }
  function scroll() {
    if (!card.isConnected) return stop();
    if (!moved) return;
    const { top, bottom } = body.getBoundingClientRect();
    body.scrollTop += SPEED * (Number(y > bottom - EDGE) - Number(y < top + EDGE));
    mark(true);
  }
  function stop() {
    clearInterval(timer);
    timer = 0;
    mark(false);
  }

  grip.addEventListener("pointerdown", (event) => {
    stop();
    [y, moved] = [event.clientY, false];
    grip.setPointerCapture(event.pointerId);
    timer = setInterval(scroll, 25);
  });
  grip.addEventListener("pointermove", (event) => {
    if (timer && (moved ||= Math.abs(event.clientY - y) > 6)) y = event.clientY;
  });
  grip.addEventListener("pointerup", () => {
    if (timer && moved) land(target());
    stop();
  });
  grip.addEventListener("pointercancel", stop);
}
