// A card's portrait or backdrop, the ways to change it, and its way into the scene.

import { edit } from "./board_cell.js";
import { button, draw, make } from "./dom.js";
import { choosePhoto } from "./handouts.js";
import { picture } from "./pictures.js";

/** The label of each kind of backdrop. */
let kinds = {};

export const takeKinds = (message) => (kinds = message.kinds);

/** `board` says whether the card is secret, and how to come back to it. */
export function cardPicture(place, kind, board) {
  const change = (text) => edit({ ...place, kind: "picture", text });
  const image = make(`button.${kind}`, {
    type: "button",
    "aria-label": "Another picture",
    "data-repeats": true,
    click: () => change(""),
  });
  const scenery = kind === "place" && make(
    "select",
    { "aria-label": "The kind of backdrop", change: () => change(scenery.value) },
    make("option", { value: "", hidden: true }, "Backdrop"),
    Object.entries(kinds).map(([value, words]) => make("option", { value }, words)),
  );
  const use = kind === "place" ? "backdrop" : "portrait";
  const photo = button("", () => choosePhoto({ place, use, ...board }), "Photo…");
  // Nothing brings a photo back, so a tap on one never discards it.
  const drawing = button("", () => change(""), "A drawing");
  const cue = button("", () => edit({ ...place, kind: cue.value }));
  return {
    element: make("div.pictured", {}, image, make("div.tools", {}, scenery, photo, drawing, cue)),
    show({ values: { picture: value }, drawn, cue: act, cue_label: words }) {
      const redrawn = draw(image, value, () => value ? picture(value, "", drawn) : "Choose");
      image.disabled = value.startsWith("photo:");
      drawing.hidden = !image.disabled;
      if (scenery && redrawn) {
        scenery.value = value.startsWith("backdrop:") ? value.split(":")[1] : "";
      }
      Object.assign(cue, { value: act, hidden: !act });
      draw(cue, words, () => words);
    },
  };
}
