// A buzz when the turn comes round, so that the phone can lie face down. iPhones cannot do it.

import { make, text } from "./dom.js";
import { recall, remember } from "./store.js";

const TWICE = [90, 70, 90];

export function buzz() {
  // Before the first tap, a browser would refuse and complain.
  if (!recall("still") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(TWICE);
}

export function buzzSwitch() {
  if (!navigator.vibrate) return null;
  const box = make("input", { type: "checkbox", checked: !recall("still"), change });
  function change() {
    remember("still", box.checked ? null : true);
    buzz();
  }
  return make("label.choice", {}, box, text("span", "Buzz when it is my move"));
}
