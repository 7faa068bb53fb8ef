// Safari lays its keyboard over the page, where other browsers make the page shorter.

/** Keep the page within what can be seen, so that a form's buttons stay above the keyboard. */
export function followKeyboard() {
  const seen = globalThis.visualViewport;
  function fit() {
    const hidden = document.documentElement.clientHeight - seen.height;
    const covered = hidden > 1 && seen.scale < 1.01; // a pinch also shows less, on purpose
    document.body.style.top = covered ? `${seen.offsetTop}px` : "";
    document.body.style.bottom = covered ? `${hidden - seen.offsetTop}px` : "";
    return covered;
  }
  seen?.addEventListener("scroll", fit);
  seen?.addEventListener("resize", () => {
    if (fit()) document.activeElement?.scrollIntoView({ block: "nearest" });
  });
}
