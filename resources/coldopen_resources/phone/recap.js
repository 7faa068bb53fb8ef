// "Previously…": its offer above the cue, and the sheet that tells it.

import { button, byId, draw, make, notice, text } from "./dom.js";
import { askFromSeat, seat } from "./seat.js";
import { openSheet } from "./sheet.js";
import { recall, remember } from "./store.js";

let occasion = "";
let body = null;

/** `offer` is a number that differs with each occasion, or null. */
export function offerRecap(offer) {
  occasion = offer === null ? "" : `${seat.key} ${offer}`;
  const wanted = Boolean(occasion) && recall("recap") !== occasion;
  byId("previously").hidden = !wanted;
  draw(byId("previously"), wanted, () =>
    wanted && [
      button(".open", openRecap, text("b", "Previously…"), text("span", "The story so far")),
      button(".skip", putAway, "No need"),
    ]);
}

function putAway() {
  if (occasion) remember("recap", occasion);
  offerRecap(null);
}

export function openRecap() {
  body = make("div.recap");
  putAway();
  openSheet({ title: "Previously…", body, update: renewRecap });
  renewRecap();
}

/** Called at every change, so that struck or deleted words do not stay on it. */
async function renewRecap() {
  if (!body?.isConnected) return;
  const { recap, error, retry } = await askFromSeat({ type: "recap" });
  if (recap) draw(body, recap, () => parts(recap));
  else if (!retry) notice(error);
}

function parts({ parts: lists, told }) {
  const passage = ({ speaker, words }) =>
    make("blockquote", {}, text("cite", speaker), text("p", words));
  return [
    lists.map(({ title, lines }) => [text("h3.eyebrow", title), lines.map((l) => text("p", l))]),
    told.length && [text("h3.eyebrow", "Last told"), told.map(passage)],
  ];
}
