// Joining: the code, the choice of a seat or a new one, and the wait for the laptop.

import { button, byId, draw, isolated, make, notice, text } from "./dom.js";
import { ask, listen, OFFLINE } from "./link.js";
import { recall, remember } from "./store.js";

/** One for good, so that a name half typed outlasts a change at the table. */
const newName = make("input.new-name", {
  "aria-label": "Your name",
  placeholder: "Your name",
  autocomplete: "given-name",
  autocapitalize: "words",
  enterkeyhint: "go",
  required: true,
});
let gaveUp = false;
const problem = make("p.problem", { role: "alert" });
// It comes with the page, for a television too old to run any of this.
const asTelevision = byId("join").querySelector("a");

listen(({ type }) => {
  if (type === "opened" && problem.textContent === OFFLINE) problem.textContent = "";
});

/** Take the code that came with the QR code's address. */
export function takeCode() {
  if (!location.hash) return false;
  remember("code", { code: location.hash.slice(1, 33), scanned: true });
  history.replaceState(null, "", "/");
  return true;
}

export async function offerKnownCode() {
  const { code, scanned } = recall("code") ?? {};
  if (!code) return;
  const { error, retry } = await ask({ type: "code", code, scanned });
  if (retry) return;
  // Once it has been taken it is just the last code, and nobody need hear when that changes.
  remember("code", error ? null : { code });
  if (scanned) problem.textContent = error ?? "";
}

export function showJoining(screen) {
  // The token outlasts a reload, so a phone that slept through the loss is told too.
  const released = ["code", "seats"].includes(screen.screen) && Boolean(recall("token"));
  const build = { idle, code, seats, asking, waiting }[screen.screen];
  const typing = document.activeElement === newName;
  draw(byId("join"), [screen, released], () => [
    make("div.emblem"),
    released && !screen.refusal && !gaveUp && text("p.warning", "This phone no longer has a seat."),
    build(screen),
    ["code", "seats"].includes(screen.screen) && asTelevision,
  ]);
  if (typing) newName.focus();
  gaveUp &&= screen.screen !== "asking";
}

function idle() {
  return [
    text("h1", "Stand by"),
    text("p.muted", "This page will carry on when a story is open on the laptop."),
  ];
}

function code() {
  const box = make("input.code", {
    "aria-label": "Join code",
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    maxlength: 16,
    required: true,
  });
  async function submit(event) {
    event.preventDefault();
    const { error } = await ask({ type: "code", code: box.value });
    problem.textContent = error ?? "";
    if (!error) remember("code", { code: box.value });
  }
  return [
    text("h1", "What’s the code?"),
    text("p.muted", "The laptop shows it, under The room › Phones and televisions."),
    make("form.stack", { submit }, problem, box, make("button.big.primary", {}, "Join")),
  ];
}

async function askFor(seat) {
  notice((await ask({ type: "ask", seat })).error);
}

function newSeat(noRoom) {
  async function submit(event) {
    event.preventDefault();
    notice((await ask({ type: "ask", name: newName.value })).error);
  }
  return [
    text("p.eyebrow", "Not on the list?"),
    noRoom
      ? text("p.muted", noRoom)
      : make("form.stack", { submit }, newName, make("button.big", {}, "Ask for a new seat")),
  ];
}

function seats({ seats, declined, forestalled, no_room, refusal }) {
  function choice({ name, free, away }, seat) {
    const choose = button(
      ".big",
      () => askFor(seat),
      text("span", name),
      !free && text("small", away ? "Its phone is away: ask for it back" : "taken"),
    );
    choose.disabled = !free && !away;
    return choose;
  }
  return [
    text("h1", "Who are you?"),
    declined && text("p.warning", "The laptop declined. You can ask again."),
    refusal && text("p.warning", `You could not be seated. ${refusal === no_room ? "" : refusal}`),
    forestalled && text("p.warning", "That seat has a phone now."),
    seats.some(({ free, away }) => !free && !away) &&
    text(
      "p.muted",
      "If your seat is taken, close the page that has it, or release it on the laptop.",
    ),
    make(seats.length > 5 ? "div.stack.pairs" : "div.stack", {}, seats.map(choice)),
    newSeat(no_room),
  ];
}

function waiting({ name, wait }) {
  function giveUp() {
    gaveUp = true;
    askFor(null);
  }
  return [
    text("h1", `You’re in, ${isolated(name)}`),
    text("p.muted", `${wait || "Wait a moment."} You will be seated then, and need not ask again.`),
    button(".big", giveUp, "Never mind"),
  ];
}

function asking({ name, number, late }) {
  const what = late ? `a new seat, as ${isolated(name)}` : `${isolated(name)}’s seat`;
  return [
    text("h1", `Phone ${number}`),
    text("p.muted", `Asking for ${what}. Someone at the laptop has to approve it.`),
    button(".big", () => askFor(null), "Choose another seat"),
  ];
}
