// The cue and the public table.

import { button, byId, draw, make, text } from "./dom.js";
import { panel } from "./pieces.js";
import { choosable, isOnAThing, openThing } from "./things.js";

const MOST_DOTS = 8;
const ROOM_FOR_DOTS = 22;

export function showTable({ view, seat, moves }) {
  const { stage, progress, cue, hint, panels, seats, acting, speaker } = view;
  const newCue = draw(byId("cue"), [stage, progress, cue, hint], () => [
    make(
      "div.stage",
      {},
      text("span.eyebrow", stage),
      stage.length <= ROOM_FOR_DOTS && dots(progress),
    ),
    text("h1", cue),
    text("p.muted", hint),
  ]);
  if (newCue && [...acting, speaker].includes(seat)) byId("felt").scrollTop = 0;
  const live = choosable(moves);
  const line = (words, target) =>
    live(target)
      ? button(".thing", () => openThing(target), text("span", words))
      : text("p", words);
  const tappable = panels.map(({ targets }) => targets.map((target) => live(target)));
  const uses = moves.filter((move) => isOnAThing(move) && !move.offer.blocked);
  const labels = [...new Set(uses.map(({ offer }) => offer.label))].join(" · ");
  const first = tappable.findIndex((lines) => lines.includes(true));
  draw(byId("panels"), [panels, tappable, labels], () =>
    panels.map((each, n) => [
      n === first && labels && text("p.muted.how", `Tap a line for: ${labels}`),
      panel(each, line),
    ]));
  const tiles = () => seats.map((who, n) => player(who, acting.includes(n)));
  draw(byId("seats"), [seats, acting], tiles);
}

function dots([begun, all]) {
  const dot = (_, n) => make(n < begun ? "i.begun" : "i");
  return all <= MOST_DOTS &&
    make("span.dots", { "aria-hidden": "true" }, Array.from({ length: all }, dot));
}

function player({ name, role, status }, acting) {
  return make(
    "li",
    { "aria-current": acting && "true" },
    make("span.who", {}, text("b", name), role !== name && text("small", role)),
    text("span.muted", status),
  );
}
