// What a move would cost or risk, as the laptop works it out.

import { fill, make, text } from "./dom.js";

export class Preview {
  constructor() {
    this.notes = make("div.notes", { "aria-live": "polite", "aria-busy": "true" });
    this.quoted = make("div.workings.quoted");
    this.workings = make("div.workings");
  }

  set busy(busy) {
    this.notes.setAttribute("aria-busy", String(busy));
  }

  show({ refusal = "", answers = "", lines = [], warnings = [], odds = [] }) {
    fill(this.quoted, text("blockquote", answers));
    fill(this.workings, lines.map((line) => text("p", line)));
    fill(
      this.notes,
      odds.length && make("div.odds", {}, odds.map(likelihood)),
      warnings.map((warning) => text("p.warning", warning)),
      text("p.refusal", refusal),
    );
  }
}

function likelihood({ label, chance }) {
  // As on the laptop, rounding never makes a thing look certain or impossible.
  const extreme = chance > 0.99 && chance < 1 ? ">99%" : chance > 0 && chance < 0.01 && "<1%";
  const percent = extreme || `${Math.round(chance * 100)}%`;
  const bar = make("i");
  bar.style.width = `${chance * 100}%`;
  return make("p", {}, bar, text("span", label), text("b", percent));
}
