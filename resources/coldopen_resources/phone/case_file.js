// The finished story's case file, to keep. It stays on offer while the next story is set up.

import { byId, draw, make, text } from "./dom.js";

export function offerCaseFile({ links = [] }) {
  const bar = byId("case-file");
  bar.hidden = !links.length;
  draw(bar, links, () => [
    text("span", "Keep the case file"),
    links.map(({ title, href }) => make("a", { href, download: true }, title)),
  ]);
}
