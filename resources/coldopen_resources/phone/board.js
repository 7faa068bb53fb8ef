// A board: a seat's own, or who's who.
// Each card's element stays with its key, so typing is never moved or redrawn.

import { cellBox, edit } from "./board_cell.js";
import { dragBy } from "./board_drag.js";
import { cardPicture } from "./board_picture.js";
import { button, fill, isolated, make, notice, text } from "./dom.js";
import { onAnswer, waiting } from "./outbox.js";
import { rest } from "./pictures.js";
import { askUntilAnswered, seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";

/** Milliseconds between readings of who's who, which leaves the link room for typing. */
const PACE = 250;

/** The seat's own board, and the draft of each cell by its place. */
let own = { board: null, drafts: {} };
/** The same of who's who, while it is open. */
let figures = null;
/** Only while a board is open, since a secret is in the document only while it is on show. */
let sections = [];
let [reading, stale] = [false, false];

export function takeBoard({ board, drafts = {} }) {
  own = { board, drafts };
  show();
}

export function takeCell({ place, draft }) {
  for (const each of [own, figures]) if (draft && each?.drafts[place]) each.drafts[place] = draft;
  show();
}

function show() {
  if (!sections.length) return;
  if (!figures && !(own.board && seat.board)) return closeSheet();
  const { board, drafts } = figures ?? own;
  for (const view of sections) {
    view.show(board.sections.find(({ name }) => name === view.name), drafts);
  }
}

export function openBoard() {
  if (own.board) open(own.board, { title: seat.board, secret: true, update: show });
}

export async function openWhosWho() {
  const reply = await askUntilAnswered({ type: "figures" });
  if (!reply.board) return notice(reply.error);
  closeSheet();
  figures = reply;
  open(reply.board, { title: "Who’s who", update: readAgain });
}

/** Who's who is long, so the laptop sends it only to a phone that has it open and asks. */
async function readAgain() {
  stale = true;
  if (reading) return;
  for (reading = true; stale && figures; await rest(PACE)) {
    stale = false;
    const reply = await askUntilAnswered({ type: "figures" });
    if (figures && reply.board) figures = reply;
    show();
  }
  reading = false;
}

function open(board, sheet) {
  // The widest lane comes first, since a phone has only one.
  const byLane = [...board.sections].sort((a, b) => board.lanes[b.lane] - board.lanes[a.lane]);
  const views = byLane.map(sectionView);
  const jumps = byLane.map((section, at) =>
    button("", () => views[at].element.scrollIntoView(), section.title)
  );
  const body = make(
    "div.board",
    {},
    make("div.jumps", {}, jumps),
    figures && text("p.muted", "Tap a picture for another."),
    views.map((v) => v.element),
  );
  const fold = button(".big.fold", () => {
    fold.textContent = body.classList.toggle("folded") ? "Show the notes" : "Titles only";
  }, "Titles only");
  openSheet({
    ...sheet,
    body,
    action: !figures && fold,
    closed() {
      [sections, figures] = [[], null];
      for (const view of views) view.rest();
    },
  });
  sections = views;
  show();
  if (!figures) body.querySelector(".current")?.scrollIntoView();
}

function sectionView({ name, title, cells: every, shape, compact }) {
  const cells = every.filter((cell) => !cell.picture);
  const pictured = every.at(-1).picture;
  const cards = new Map();
  const [hint, question] = [make("p.muted", { dir: "auto" }), make("p.warning", { dir: "auto" })];
  const [pending, list, dropped] = [
    make("div.indexes", { role: "status" }),
    make("div.indexes"),
    make("div.put-back"),
  ];
  const answer = cellBox({ section: name }, { ...cells[0], label: title, prose: false }, add);
  const asking = make("div.asking", {}, question, answer.sized, button(".big", add, "Add"));
  let section;

  function add() {
    const keys = section.cards.map(({ key }) => key);
    const later = section.asks_before ? keys.slice(keys.indexOf(section.asks_before)) : [];
    if (answer.box.value.trim()) answer.add(later.find((key) => !dropping(key)) ?? "");
    show();
  }
  const onItsWay = (kind) =>
    waiting("board").map(({ edit }) => edit).filter((e) => e.kind === kind && e.section === name);
  const dropping = (key) => onItsWay("drop").some(({ card }) => card === key);
  const movable = () => section.cards.filter((card) => card.movable).map(({ key }) => key);
  const move = (card, before) => edit({ kind: "move", section: name, card, before });
  function step(key, by) {
    const keys = movable();
    const to = keys.indexOf(key) + by;
    if (to >= 0 && to < keys.length) move(key, keys.filter((other) => other !== key)[to] ?? "");
  }

  function cardView(key) {
    const boxes = cells.map((cell) => cellBox({ section: name, card: key, cell: cell.name }, cell));
    const mark = make("span.stamp");
    const tool = (look, label, words, click) =>
      make(`button.${look}`, { type: "button", "aria-label": label, click }, words);
    const moving = [
      tool("grip", "Drag to move", "Move", null),
      tool("up", "Move up", "↑", () => step(key, -1)),
      tool("down", "Move down", "↓", () => step(key, 1)),
    ];
    const drop = tool("drop", "Drop", "Drop", () => {
      for (const box of boxes) box.rest();
      edit({ kind: "drop", section: name, card: key });
      dropped.classList.add("fresh");
      show();
    });
    const labelled = boxes.map(({ sized, problem }, at) =>
      make(
        "label",
        {},
        !compact && (at || shape !== "list") && text("small", cells[at].label),
        sized,
        problem,
      )
    );
    const head = shape === "list" && make("div.head", {}, mark, moving, drop);
    const again = figures ? openWhosWho : openBoard;
    async function reopen() {
      await again();
      document.querySelector(`[data-section="${name}"] [data-key="${key}"]`)?.scrollIntoView();
    }
    const picture = pictured &&
      cardPicture({ section: name, card: key }, pictured, { secret: !figures, reopen });
    const element = make("article.index", { "data-key": key }, head, labelled, picture?.element);
    const others = () => movable().map((other) => cards.get(other).element);
    dragBy(moving[0], element, others, (before) => move(key, before?.dataset.key ?? ""));
    return {
      element,
      boxes,
      show(card, number, drafts) {
        picture?.show(card);
        mark.textContent = card.mark || (compact ? "" : number);
        element.classList.toggle("current", card.current);
        element.inert = dropping(key);
        if (element.inert) mark.textContent = "Dropping…";
        for (const each of moving) each.hidden = !card.movable;
        drop.hidden = !card.droppable;
        boxes.forEach((box, at) => {
          box.show(drafts, card.problems[cells[at].name], card.examples[cells[at].name]);
        });
      },
    };
  }

  function showDropped() {
    const last = section.dropped.at(-1);
    const words = last ? `Dropped: ${isolated(last.values[cells[0].name])}` : "";
    if (dropped.dataset.card === (last?.key ?? "") && dropped.textContent.startsWith(words)) return;
    const restore = () => edit({ kind: "restore", section: name, card: last.key });
    dropped.dataset.card = last?.key ?? "";
    fill(dropped, last && [text("span", words), button("", restore, "Undo")]);
  }

  const parts = [text("h3.eyebrow", title), hint, asking, pending, list, dropped];
  return {
    name,
    element: make(
      "section",
      { "data-section": name, "data-shape": shape, "data-compact": compact },
      parts,
    ),
    rest: () => cards.forEach(({ boxes }) => boxes.forEach((box) => box.rest())),
    show(latest, drafts) {
      section = latest;
      hint.textContent = section.hint;
      question.textContent = section.question;
      asking.hidden = !section.question;
      answer.show(drafts);
      fill(pending, onItsWay("add").map(pendingCard));
      for (const [key, view] of cards) {
        if (section.cards.some((card) => card.key === key)) continue;
        view.element.remove();
        cards.delete(key);
      }
      const added = section.cards.filter(({ key }) => !cards.has(key));
      for (const { key } of added) cards.set(key, cardView(key));
      arrange(list, section.cards.map(({ key }) => cards.get(key).element));
      section.cards.forEach((card, at) => cards.get(card.key).show(card, at + 1, drafts));
      showDropped();
      // A card may belong far from the box, which is not left while the next is being typed.
      if (onItsWay("add").length && added.length === 1 && !answer.box.value) {
        const { element } = cards.get(added[0].key);
        element.classList.add("added");
        element.scrollIntoView({ block: "nearest" });
      }
    },
  };
}

function pendingCard({ text: words }) {
  const head = make("div.head", {}, text("span.stamp", "Sending…"));
  return make("article.index.pending", {}, head, text("p", words));
}

/** The card with the focus is never the one moved, since that would close the keyboard. */
function arrange(list, elements) {
  if (elements.every((element, at) => list.children[at] === element)) return;
  const at = elements.findIndex((element) => element.contains(document.activeElement));
  if (at < 0) return list.append(...elements);
  elements[at].before(...elements.slice(0, at));
  elements[at].after(...elements.slice(at + 1));
  document.activeElement.scrollIntoView({ block: "nearest" });
}

onAnswer("board", ({ error }) => {
  if (error) notice(error);
  show();
});
