// The laptop's colour settings, which every phone follows.

export function showColours({ four_colours, high_contrast }) {
  const root = document.documentElement;
  root.classList.toggle("four-colours", four_colours);
  root.classList.toggle("high-contrast", high_contrast);
  const bar = getComputedStyle(root).getPropertyValue("--panel");
  document.querySelector("meta[name=theme-color]").setAttribute("content", bar);
}
