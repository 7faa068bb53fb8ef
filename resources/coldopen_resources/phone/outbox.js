// Messages that must arrive: typing, moves and the pause. Each is stored until the laptop answers
// it, and is sent again after a lost link or a reload. No typed words are stored elsewhere.
// They go one at a time, so that each edit and move finds the ones before it made.

import { notice } from "./dom.js";
import { ask } from "./link.js";
import { seat } from "./seat.js";
import { recall, remember } from "./store.js";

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

const stored = (key = seat.key) => recall(`outbox ${key}`) ?? [];

function store(letters, key = seat.key) {
  remember(`outbox ${key}`, letters.length ? letters : null);
}

/** The messages of one type that have yet to be answered. */
export const waiting = (type) => stored().map((l) => l.message).filter((m) => m.type === type);

/** What a box will have, once the laptop has had all that is on its way. */
export function pendingText(key) {
  return stored().filter((l) => l.keys?.includes(key) && l.leaves !== undefined).pop()?.leaves;
}

export const emptyOutbox = () => store([]);

/** `listener` gets the reply and the message. The page may have been reloaded since it was sent. */
export const onAnswer = (type, listener) => listeners.push({ type, listener });

/** `keys` names the boxes that it uses, and `leaves` is what it will leave in them. */
export function post(message, { keys = [], leaves = undefined, to = seat.key } = {}) {
  const letter = { message, keys, leaves, id: newReceipt(), posted: Date.now() };
  const wanted = (l) => !(message.type === "discard" && refused.has(l.id) && uses(l, keys));
  store([...stored(to).filter(wanted), letter], to);
  if (message.type !== "type" || !timer) flush();
}

/** An edit. It is folded into the last one of its box, if the laptop cannot have had that. */
export function postEdit(edit) {
  const [letters, keys] = [stored(), [edit.box.key]];
  const last = letters.filter((letter) => uses(letter, keys)).pop();
  if (last?.message.type !== "type" || (last.tried && !refused.has(last.id))) {
    return post({ ...edit, type: "type", receipt: newReceipt() }, { keys, leaves: edit.text });
  }
  last.message.text = last.leaves = edit.text;
  last.message.afresh ||= edit.afresh;
  last.tried = !refused.delete(last.id) && last.tried;
  store(letters);
  if (!timer) flush();
}

const uses = (letter, keys) => letter.keys?.some((key) => keys.includes(key));

/** Send what is next: the pause at once, and otherwise the oldest. The last story's go too. */
export function flush() {
  clearTimeout(timer);
  timer = 0;
  for (const key of new Set(seat.online ? [seat.lastKey, seat.key].filter(Boolean) : [])) {
    const letters = stored(key).filter(({ id }) => !refused.has(id));
    const pauses = letters.filter(({ message }) => message.type === "pause");
    const next = letters.find((letter) => !pauses.includes(letter));
    for (const letter of [...pauses, next]) {
      if (letter && !inFlight.has(letter.id)) send(letter, key);
    }
  }
}

async function send({ id, message, keys = [], posted, tried }, key) {
  const held = stored(key).find((letter) => refused.has(letter.id) && uses(letter, keys));
  const age = Math.max(0, Date.now() - posted) / 1000;
  inFlight.add(id);
  store(stored(key).map((letter) => letter.id === id ? { ...letter, tried: true } : letter), key);
  if (message.type === "type") timer ||= setTimeout(flush, BETWEEN_EDITS);
  const reply =
    await (held ? { error: refused.get(held.id) } : ask({ ...message, age, seat_key: key }));
  inFlight.delete(id);
  if (reply.unsaved) notice(reply.unsaved);
  if (reply.retry) return timer ||= setTimeout(flush, 2 * BETWEEN_EDITS);
  if (reply.error && message.type === "type") refused.set(id, reply.error);
  else store(stored(key).filter((letter) => letter.id !== id), key);
  for (const { type, listener } of listeners) {
    if (type === message.type) {
      listener({ ...reply, resent: tried, mine: key === seat.key }, message);
    }
  }
  if (!timer || stored(key).some((letter) => letter.message.type !== "type")) flush();
}

document.addEventListener("visibilitychange", flush);
