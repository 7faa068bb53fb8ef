// The sheet that slides over the table. The bar below it still works, so a hand can be checked.

import { button, byId, fill, make } from "./dom.js";
import { holdTaps } from "./taps.js";

const sheet = byId("sheet");
let showing = null;

/**
 * `update` is called with each new screen, and `closed` once when the sheet goes.
 * A `secret` sheet closes when the phone is put away.
 */
export function openSheet({
  title,
  body,
  corner = null,
  notes = null,
  action = null,
  secret = false,
  update = null,
  closed = null,
}) {
  showing?.closed?.();
  showing = { secret, update, closed };
  fill(byId("sheet-title"), title);
  fill(byId("sheet-corner"), corner);
  fill(byId("sheet-body"), body);
  fill(
    byId("sheet-foot"),
    notes,
    make("div.row", {}, button(".big.back", closeSheet, "Back"), action),
  );
  cover(true);
  catchBack();
  byId("sheet-body").scrollTop = 0;
  byId("sheet-title").focus({ preventScroll: true });
}

export function closeSheet() {
  if (!showing) return;
  showing.closed?.();
  showing = null;
  cover(false);
  for (const part of ["title", "corner", "body", "foot"]) fill(byId(`sheet-${part}`));
}

export const updateSheet = () => showing?.update?.();

function cover(covered) {
  sheet.hidden = !covered;
  byId("table").inert = byId("journal").inert = covered;
  holdTaps();
}

/**
 * Give the browser's Back an entry to use up. It stays if the sheet closes some other way, since
 * history.back() takes its time, and would close whichever sheet had opened meanwhile.
 */
function catchBack() {
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
}

addEventListener("popstate", closeSheet);
sheet.addEventListener("click", (event) => event.target === sheet && closeSheet());
addEventListener("keydown", (event) => event.key === "Escape" && closeSheet());
// Not on coming back, which a page does just after it has been handed a photo.
document.addEventListener("visibilitychange", () => {
  if (document.hidden && showing?.secret) closeSheet();
});

// Safari lays its keyboard over the page, where other browsers make the page shorter.

/** Keep the page within what can be seen, so that a form's buttons stay above the keyboard. */
function followKeyboard() {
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

followKeyboard();
