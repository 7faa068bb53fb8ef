// The rule help, open at the step that the table has reached.

import { button, byId, make, notice, text } from "./dom.js";
import { card } from "./pieces.js";
import { askFromSeat, seat } from "./seat.js";
import { openSheet } from "./sheet.js";

const TAGS = "p ul ol li strong em code small h3 section footer table thead tbody tr th td";

/** The last that was fetched, for which seat. It can then be read while the link is down. */
let known = { key: "", topics: [] };

/** A node is words, or a tag and its children. See remote/help_topics.py. */
function element(node) {
  if (typeof node === "string") return node;
  const [tag, ...children] = node;
  if (tag === "cards") return make("div.cards", {}, children.map(card));
  return make(TAGS.split(" ").includes(tag) ? tag : "span", {}, children.map(element));
}

function showTopic({ title, body }) {
  openSheet({
    title,
    body: make("div.help", {}, body.map(element)),
    action: button(".big", showContents, "All topics"),
  });
}

function showContents() {
  const entry = (topic) =>
    button(
      ".big",
      () => showTopic(topic),
      text("span", topic.title),
      topic.id === seat.topic && text("small", "The table is here"),
    );
  openSheet({ title: "How to play", body: make("div.moves", {}, known.topics.map(entry)) });
}

byId("rules").addEventListener("click", async () => {
  const { key } = seat;
  if (known.key !== key) {
    const { topics, error } = await askFromSeat({ type: "help" });
    if (error || key !== seat.key) return notice(error);
    known = { key, topics };
  }
  showTopic(known.topics.find(({ id }) => id === seat.topic) ?? known.topics[0]);
});
