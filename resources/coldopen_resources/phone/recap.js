// "Previously…": its offer above the cue, and the sheet that tells it.

import { button, byId, draw, isolated, make, notice, text } from "./dom.js";
import { askFromSeat, askUntilAnswered } from "./seat.js";
import { openSheet } from "./sheet.js";

let body = null;

/** The laptop knows who has read or dismissed it, and then `offer` is null. */
export function offerRecap(offer) {
  const wanted = offer !== null;
  byId("previously").hidden = !wanted;
  draw(byId("previously"), wanted, () =>
    wanted && [
      button(".open", openRecap, text("b", "Previously…"), text("span", "The story so far")),
      button(".skip", skip, "No need"),
    ]);
}

function skip() {
  offerRecap(null);
  askFromSeat({ type: "skip recap" });
}

export function openRecap() {
  body = make("div.recap");
  openSheet({ title: "Previously…", body, update: renewRecap });
  renewRecap();
}

/** Called at every change, so that struck or deleted words do not stay on it. */
async function renewRecap() {
  if (!body?.isConnected) return;
  const { recap, error, retry } = await askUntilAnswered({ type: "recap" });
  if (recap) draw(body, recap, () => parts(recap));
  else if (!retry) notice(error);
}

function parts({ title: story, parts: lists, told }) {
  const passage = ({ speaker, words }) =>
    make("blockquote", {}, speaker && text("cite", speaker), text("p", words));
  return [
    text("h2", `In ${isolated(story)}`),
    lists.map(({ title, lines }) => [text("h3.eyebrow", title), lines.map((l) => text("p", l))]),
    told.length && [text("h3.eyebrow", "Last told"), told.map(passage)],
  ];
}
