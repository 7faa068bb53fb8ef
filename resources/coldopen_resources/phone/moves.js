// The buttons under the thumb: one for each offer, or for each group of offers.

import { openBoard } from "./board.js";
import { button, byId, draw, make, notice, text } from "./dom.js";
import { openForm } from "./form.js";
import { OFFLINE } from "./link.js";
import { onAnswer, play, playing, whenPlaying } from "./outbox.js";
import { card } from "./pieces.js";
import { askFromSeat, seat } from "./seat.js";
import { closeSheet, openSheet } from "./sheet.js";
import { noteOffers, noteRefusal, shownFor } from "./taps.js";
import { isOnAThing } from "./things.js";
import { inTray, showTray, traySettling } from "./tray.js";

const MOST_ASIDES = 3;
const CROWD = 6;
const dock = byId("dock");

/** Those that share a group share a button, which stands where the first of them would. */
function grouped(moves) {
  const groups = new Map();
  for (const move of moves) {
    const key = move.offer.group?.id ?? move;
    groups.set(key, [...(groups.get(key) ?? []), move]);
  }
  return [...groups.values()];
}

const advances = (group) => group.some(({ offer }) => offer.kind === "advance");

export function showMoves() {
  noteOffers([...seat.moves.map(({ offer }) => offer.token), seat.undo?.token ?? "no undo"]);
  const groups = grouped(seat.moves.filter((move) => !isOnAThing(move) && !inTray(move)));
  const asides = groups.filter((group) => !advances(group));
  const advancing = groups.filter(advances);
  const room = MOST_ASIDES - (seat.board ? 1 : 0);
  draw(dock, [seat.moves, seat.board, seat.finished], () => [
    make(
      "div.asides",
      {},
      seat.board && button(".pill.to-board", openBoard, text("span", seat.board)),
      asides.length > room
        ? [
          asides.slice(0, room - 1).map(pill),
          morePill(asides.slice(room - 1).flat()),
        ]
        : asides.map(pill),
    ),
    advancing.some(([move]) => move.for_table) && text("p.eyebrow", "For the whole table"),
    make(
      `div.moves.${layout(advancing)}`,
      {},
      advancing.map((group) => groupButton(group, advancing.length > CROWD)),
    ),
    seat.finished && text("p.muted", "The story is over. The journal stays open."),
  ]);
  byId("table").classList.toggle("revealing", seat.revealing);
  dock.classList.toggle("waiting", !seat.online || seat.revealing);
  showTray();
  dock.inert = !seat.online || seat.revealing || playing() || traySettling();
  byId("undo").hidden = !seat.undo;
  byId("undo").disabled = dock.inert;
  byId("undo").textContent = `Undo: ${seat.undo?.label}`;
}

whenPlaying(showMoves);
onAnswer("play", ({ error }) => {
  if (error) noteRefusal();
  showMoves();
});

const titleOf = (
  [{ offer }, ...others],
) => (offer.secret || others.length ? offer.group.label : offer.label);
const noteOf = ({ blocked, cost, detail }) => blocked || cost || detail;

function layout(groups) {
  if (groups.length > CROWD) return "crowded";
  const wordy = (group) =>
    titleOf(group).length > 24 || (group.length === 1 && noteOf(group[0].offer).length > 48);
  return groups.some(wordy) ? "down" : "across";
}

function pill(group) {
  return tagged(button(".pill", () => openGroup(group), text("span", titleOf(group))), group);
}

function morePill(moves) {
  return tagged(button(".pill", () => openList("More moves", moves), "More…"), moves);
}

function groupButton(group, brief) {
  const [move, ...others] = group;
  if (move.offer.secret && move.offer.place === "table") return faceUpChoices(move);
  if (!others.length && !move.offer.secret) return moveButton(move, brief);
  const primary = group.some(({ offer }) => offer.primary && !offer.blocked);
  const note = move.offer.secret && text("small", "Only you will see it");
  const opener = button(
    primary ? ".big.primary" : ".big",
    () => openGroup(group),
    text("span", titleOf(group)),
    note,
  );
  return tagged(opener, group);
}

/** Everyone knows these cards, so they need no sheet. Only which is tapped is a secret. */
function faceUpChoices(move) {
  const [{ name, label, choices }] = move.offer.inputs;
  const one = (choice) =>
    button(".face-up", () => play(move, { values: { [name]: choice.name } }), card(choice.card));
  const asked = text("p.eyebrow", label);
  return tagged(make("div.face-ups", {}, asked, choices.map(one)), [move]);
}

/** A `brief` button shows only the cost. Tapping a blocked one says why it is blocked. */
function moveButton(move, brief = false) {
  const { offer } = move;
  const look = offer.primary && !offer.blocked ? ".big.primary" : ".big";
  const note = text("small", brief ? offer.cost : noteOf(offer));
  const made = button(look, () => choose(move), text("span", offer.label), note);
  made.setAttribute("aria-disabled", String(Boolean(offer.blocked)));
  return tagged(made, [move]);
}

function tagged(element, moves) {
  element.dataset.offers = moves.map(({ offer }) => offer.id).join(" ");
  return element;
}

function openGroup(group) {
  const [move, ...others] = group;
  if (others.length) openList(titleOf(group), group);
  else if (move.offer.blocked || move.offer.quick) choose(move);
  // Its button did not say what the move does, so the form must.
  else openForm(move);
}

function openList(title, moves) {
  const ids = new Set(moves.map(({ offer }) => offer.id));
  const list = make("div.moves");
  function update() {
    const standing = seat.moves.filter(({ offer }) => ids.has(offer.id));
    if (!standing.length) return closeSheet();
    draw(list, standing, () => standing.map((move) => moveButton(move)));
  }
  openSheet({ title, body: list, secret: moves.some(({ offer }) => offer.secret), update });
  update();
}

function choose(move) {
  const { offer, preview } = move;
  if (offer.blocked) return notice(offer.blocked);
  if (!preview || preview.refusal || preview.warnings.length) return openForm(move);
  if (!seat.online) return notice(OFFLINE);
  closeSheet();
  play(move);
}

byId("undo").addEventListener("click", async () => {
  const undo = { type: "undo", token: seat.undo.token, shown_for: shownFor() };
  notice((await askFromSeat(undo)).error);
});
