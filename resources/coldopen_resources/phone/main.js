// Hands each message from the laptop to the part of the page that shows it.

import { takeBoard, takeCell } from "./board.js";
import { takeKinds } from "./board_picture.js";
import { buzz, buzzSwitch } from "./buzz.js";
import { offerCaseFile } from "./case_file.js";
import { showColours } from "./colours.js";
import { offerIdeas, showBox } from "./composer.js";
import { button, byId, fill, notice, text, withdrawNotice } from "./dom.js";
import { offerCards } from "./form.js";
import { hideHand, setSecrets } from "./hand.js";
import { offerKnownCode, showJoining, takeCode } from "./join.js";
import { noteReading, readingAgain, scrollToEnd, showJournal } from "./journal.js";
import { ask, connect, OFFLINE } from "./link.js";
import { showMoves } from "./moves.js";
import { flush, forgetPresses } from "./outbox.js";
import { showPause } from "./pause.js";
import { offerRecap } from "./recap.js";
import { askFromSeat, seat } from "./seat.js";
import { closeSheet, openSheet, updateSheet } from "./sheet.js";
import { forget, recall, remember } from "./store.js";
import { showTable } from "./table.js";
import { forgetTalking, showMicrophone } from "./talk.js";
import { showUnsent, takeUnsent } from "./unsent.js";
import { showSetting } from "./whos_who.js";
import "./help.js";

const nav = document.querySelector("nav");
let myTurn = false;

function turnTo(page) {
  closeSheet();
  hideHand();
  for (const name of ["join", "table", "journal"]) {
    byId(name).hidden = name !== page;
    byId(`to-${name}`)?.setAttribute("aria-pressed", String(name === page));
  }
  nav.hidden = byId("me").hidden = byId("rules").hidden = page === "join";
  if (page === "journal") scrollToEnd();
  noteReading();
}

/** `turn` says what the table is waiting for from this seat, if anything. */
function announceTurn(turn) {
  if (turn && !myTurn) buzz();
  myTurn = Boolean(turn);
  document.title = turn ? `${turn} · Cold Open` : "Cold Open";
}

/** The tab that is asked for is the one that lights up. */
function label(tab, words, lit) {
  byId(tab).textContent = words;
  byId(tab).classList.toggle("warning", lit);
}

function showSeat(screen) {
  const { view, moves, undo, step } = screen;
  const me = view.seats[screen.seat];
  const acting = view.acting.includes(screen.seat);
  const { cue, topic, finished } = view;
  const board = finished ? "" : me.board;
  Object.assign(seat, { moves, undo, step, board, acting, cue, topic, finished });
  fill(byId("me"), text("span", me.name), me.role !== me.name && text("small", me.role));
  offerRecap(screen.recap);
  showTable(screen);
  setSecrets(view.secrets);
  offerIdeas(me.ideas);
  const telling = view.speaker === screen.seat && !finished && !acting;
  label("to-table", acting ? "Your move" : "Table", acting);
  label("to-journal", telling ? "You tell" : "Journal", telling);
  announceTurn(acting ? "Your move" : telling ? "You tell" : "");
  showMoves();
  updateSheet();
  if (!byId("join").hidden) turnTo("table");
  offerCards();
}

function showOutside(screen) {
  if (seat.key && screen.screen !== "idle") forgetPresses();
  if (screen.screen !== "idle") offerCaseFile({});
  Object.assign(seat, { key: "", moves: [], undo: null, board: "" });
  setSecrets([]);
  takeBoard({ board: null });
  showMoves();
  announceTurn("");
  showPause(false);
  turnTo("join");
  showJoining(screen);
  showUnsent();
  if (screen.screen === "code") offerKnownCode();
}

function setOnline(online) {
  seat.online = online;
  byId("lost").hidden = online;
  if (online) withdrawNotice(OFFLINE);
  flush();
  showMoves();
  showUnsent();
}

const HANDLERS = {
  opened() {
    showMicrophone({});
    ask({ type: "hello", token: recall("token"), ...readingAgain() });
  },
  lost() {
    forgetTalking();
    setOnline(false);
  },
  microphone: showMicrophone,
  colours: showColours,
  "case file": offerCaseFile,
  "drafts changed": updateSheet,
  unsent(message) {
    takeUnsent(message);
    updateSheet();
    flush();
  },
  "recap changed": updateSheet,
  token: ({ token }) => remember("token", token),
  seated({ key }) {
    if (key !== seat.key) turnTo("join");
    seat.key = key;
    seat.sitting++;
    updateSheet();
  },
  box: showBox,
  board: takeBoard,
  cell: takeCell,
  kinds: takeKinds,
  setting: showSetting,
  screen(screen) {
    setOnline(true);
    (screen.screen === "table" ? showSeat : showOutside)(screen);
  },
  journal: showJournal,
  status({ paused, revealing }) {
    seat.revealing = revealing;
    showPause(paused);
    setOnline(true);
    if (!revealing) updateSheet();
    offerCards();
  },
};

async function leave() {
  const { error } = await askFromSeat({ type: "leave" });
  notice(error);
  if (!error) forget();
}

byId("to-table").addEventListener("click", () => turnTo("table"));
byId("to-journal").addEventListener("click", () => turnTo("journal"));
byId("me").addEventListener("click", () => {
  const about =
    "The laptop can play your seat at any time. Leave it to hand this phone on, or to free the seat for another phone.";
  openSheet({
    title: "Your seat",
    body: [buzzSwitch(), text("p.muted", about)],
    action: button(".big", leave, "Leave this seat"),
  });
});
addEventListener("hashchange", () => takeCode() && offerKnownCode());

takeCode();
connect((message) => HANDLERS[message.type]?.(message));
