// Keeping a reader's place in the journal while it is drawn again. Safari would not do it for us.

/** Each heading, line and passage, under a name that outlasts a redrawing. */
function parts(page) {
  const named = new Map();
  for (const part of page.querySelectorAll("article > *")) {
    let name = `${part.parentNode.dataset.scene} ${part.textContent}`;
    while (named.has(name)) name += "\n";
    named.set(name, part);
  }
  return named;
}

/** Returns a function that scrolls what is on show now back to where it is now. */
export function markPlace(page) {
  const { top } = page.getBoundingClientRect();
  const marks = [...parts(page)]
    .map(([name, part]) => ({ name, box: part.getBoundingClientRect() }))
    .filter(({ box }) => box.bottom > top);
  return () => {
    const now = parts(page);
    const mark = marks.find(({ name }) => now.has(name));
    const moved = mark ? now.get(mark.name).getBoundingClientRect().top - mark.box.top : 0;
    if (Math.abs(moved) >= 1) page.scrollTop += moved; // even a move of nothing stops a fling
  };
}
