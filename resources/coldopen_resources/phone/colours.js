// The laptop's colour settings, which every phone follows.

import { recolourCourts } from "./pieces.js";

export function showColours({ four_colours, high_contrast }) {
  const root = document.documentElement;
  root.classList.toggle("four-colours", four_colours);
  root.classList.toggle("high-contrast", high_contrast);
  recolourCourts(four_colours);
  const bar = getComputedStyle(root).getPropertyValue("--panel");
  document.querySelector("meta[name=theme-color]").setAttribute("content", bar);
}
