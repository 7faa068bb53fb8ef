// The journal's latest scenes.

import { button, byId, draw, make, notice, text } from "./dom.js";
import { journalRedrawn, mendingButtons } from "./mending.js";
import { pool } from "./pieces.js";
import { openRecap, renewRecap } from "./recap.js";
import { askFromSeat, seat } from "./seat.js";

const NEAR_THE_END = 80;
const page = byId("scenes");
let firstScene = "";
let lastScene = "";

export const latestScene = () => lastScene;

export function showJournal({ scenes, more }) {
  const fromEnd = page.scrollHeight - page.scrollTop;
  const following = fromEnd - page.clientHeight < NEAR_THE_END;
  const grewUpwards = scenes.slice(1).some(({ id }) => id === firstScene);
  [firstScene, lastScene] = [scenes[0]?.id, scenes[scenes.length - 1]?.id];
  const redrawn = draw(
    page,
    [scenes, more, seat.key],
    () => [
      button(".earlier", openRecap, "Previously…"),
      more && button(".earlier", earlier, "Earlier scenes"),
      scenes.map(scene),
    ],
  );
  renewRecap();
  if (redrawn) journalRedrawn(scenes.flatMap(({ items }) => items.flatMap((i) => i.heard ?? [])));
  if (grewUpwards) page.scrollTop = page.scrollHeight - fromEnd;
  else if (following) scrollToEnd();
}

export function scrollToEnd() {
  page.scrollTop = page.scrollHeight;
}

async function earlier() {
  notice((await askFromSeat({ type: "earlier" })).error);
}

function scene({ title, items }) {
  return make("article", {}, text("h2", title), items.map(item));
}

function item(told) {
  const { text: words, byline, dice, cancelled, heard } = told;
  const body = make(cancelled ? "del" : "p", { dir: "auto" }, words);
  if (!byline) return make("div.line", {}, body, dice.map(pool));
  return make(
    heard ? "div.passage.heard" : "div.passage",
    {},
    make("p.byline", {}, byline.map((part) => text("span", part))),
    body,
    heard && mendingButtons(told),
  );
}
