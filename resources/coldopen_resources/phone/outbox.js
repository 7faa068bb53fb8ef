// Messages that must arrive: typing, moves and the pause. Each is stored until the laptop answers
// it, and is sent again after a lost link or a reload. No typed words are stored elsewhere.
// A seat's go one at a time, so that each edit and move finds the ones before it made.

import { notice } from "./dom.js";
import { ask, listen } from "./link.js";
import { seat } from "./seat.js";
import { recall, remember } from "./store.js";
import { shownFor } from "./taps.js";

const BETWEEN_EDITS = 300;
const listeners = [];
const inFlight = new Set();
/** Why an edit was turned away. It is kept, and holds back whatever would use its box. */
const refused = new Map();
let timer = 0;

// crypto.randomUUID needs a secure context, which a home network's address is not.
export function newReceipt() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
}

const stored = () => recall("outbox") ?? [];
const store = (letters) => remember("outbox", letters.length ? letters : null);
const remove = (unwanted) => store(stored().filter((letter) => !unwanted(letter)));
const amend = (id, news) => store(stored().map((l) => l.id === id ? { ...l, ...news } : l));

const lettersTo = (to) => stored().filter((letter) => letter.to === to);
const using = (key, to) => lettersTo(to).filter(({ keys }) => keys.includes(key));
/** The seats that the laptop takes messages for. The last story's may have been on their way. */
const reachable = () => [seat.lastKey, seat.key].filter(Boolean);

/** The messages of one type that have yet to be answered. */
export const waiting = (type, to = seat.key) =>
  lettersTo(to).map(({ message }) => message).filter((message) => message.type === type);

/** What a box will have, once the laptop has had all that is on its way. */
export const pendingText = (key, to = seat.key) =>
  using(key, to).filter(({ leaves }) => leaves !== undefined).pop()?.leaves;

/** The words of `text` that `base` has no claim to. */
function added(base, text) {
  const had = base.split(/\s+/);
  const isNew = (word) => !had.includes(word) || !had.splice(had.indexOf(word), 1);
  return text.split(/\s+/).filter(isNew).join(" ");
}

/**
 * Each box's last edit, if the laptop will not take it. `why` is empty if it was never asked.
 * Without its seat, only what was typed here is given: the story may have struck the rest since.
 */
export function stranded() {
  const edits = stored().filter(({ message }) => message.type === "type");
  const last = new Map(edits.map((letter) => [`${letter.to} ${letter.keys}`, letter]));
  return [...last.values()]
    .filter(({ id, to }) => refused.has(id) || (seat.online && !reachable().includes(to)))
    .map(({ id, to, keys: [key], leaves }) => {
      const { base } = using(key, to).find(({ message }) => message.type === "type").message;
      const whole = !base || reachable().includes(to);
      return { key, to, why: refused.get(id), text: whole ? leaves : added(base, leaves) };
    });
}

export const withdraw = (key, to) => remove((l) => l.to === to && l.keys.includes(key));

/** For a seat that has been taken away. Words stay, but a press would be stale on its return. */
export const forgetPresses = () => remove(({ to, keys }) => to === seat.key && !keys.length);

/** `listener` gets the reply and the message. The page may have been reloaded since it was sent. */
export const onAnswer = (type, listener) => listeners.push({ type, listener });

/** `keys` names the boxes that it uses, and `leaves` is what it will leave in them. */
export function post(message, { keys = [], leaves = undefined, to = seat.key } = {}) {
  store([...stored(), { message, keys, leaves, to, id: newReceipt(), posted: Date.now() }]);
  if (message.type !== "type" || !timer) flush();
}

/** An edit. It is folded into the last one of its box, if the laptop cannot have had that. */
export function postEdit(edit, to) {
  const { key } = edit.box;
  const last = using(key, to).pop();
  if (last?.message.type !== "type" || last.tried || last.message.discard) {
    const box = last?.message.box ?? edit.box; // nothing later has been drawn in it
    const message = { ...edit, box, type: "type", receipt: newReceipt() };
    return post(message, { keys: [key], leaves: edit.text, to });
  }
  const { text, discard } = edit;
  const afresh = last.message.afresh || edit.afresh;
  amend(last.id, { message: { ...last.message, text, afresh, discard }, leaves: text });
  refused.delete(last.id);
  if (!timer) flush();
}

/** Send what is next: the pause at once, and otherwise each seat's oldest. */
export function flush() {
  clearTimeout(timer);
  timer = 0;
  for (const to of seat.online ? reachable() : []) {
    const letters = lettersTo(to).filter(({ id }) => !refused.has(id));
    const pauses = letters.filter(({ message }) => message.type === "pause");
    const next = letters.find((letter) => !pauses.includes(letter));
    for (const letter of [...pauses, next]) {
      if (letter && !inFlight.has(letter.id)) send(letter);
    }
  }
}

async function send({ id, message, keys, to, posted, tried }) {
  const held = keys.flatMap((key) => using(key, to)).find((letter) => refused.has(letter.id));
  const age = Math.max(0, Date.now() - posted) / 1000;
  inFlight.add(id);
  amend(id, { tried: true });
  if (message.type === "type") timer ||= setTimeout(flush, BETWEEN_EDITS);
  const reply =
    await (held ? { error: refused.get(held.id) } : ask({ ...message, age, seat_key: to }));
  inFlight.delete(id);
  if (reply.unsaved) notice(reply.unsaved);
  if (reply.retry) return timer ||= setTimeout(flush, 2 * BETWEEN_EDITS);
  if (reply.error && message.type === "type" && message.text.trim()) {
    refused.set(id, reply.error);
    amend(id, { tried: false });
  } else remove((letter) => letter.id === id);
  for (const { type, listener } of listeners) {
    if (type === message.type) listener({ ...reply, resent: tried, to }, message);
  }
  if (!timer || lettersTo(to).some((letter) => letter.message.type !== "type")) flush();
}

// An edit may have been refused only because the phone was without its seat.
listen(({ type }) => type === "seated" && refused.clear());
document.addEventListener("visibilitychange", flush);

// Making a move. Its receipt lets it be sent until it is answered, and count once.

let onStart = () => {};

export const playing = () => waiting("play").length > 0;

export function whenPlaying(listener) {
  onStart = listener;
}

/** `filled` has a form's values and boxes. The answer comes through the outbox. */
export function play({ offer, for_table }, filled = {}) {
  if (playing()) return;
  const receipt = newReceipt();
  const keys = Object.values(filled.boxes ?? {}).map(({ key }) => key);
  const named = { offer: offer.id, token: offer.token, for_table };
  const staysPut = filled.boxes || offer.place === "tray";
  const seen = { step: seat.step, shown_for: shownFor(staysPut && offer.token) };
  post({ type: "play", ...named, ...seen, ...filled, receipt }, { keys });
  onStart();
}
