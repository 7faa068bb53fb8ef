// Messages that must arrive: moves, passages, drafts and the pause. Each is stored until the laptop
// answers it, and is sent again after a lost link or a reload. No typed words are stored elsewhere.

import { askFromSeat, seat } from "./seat.js";
import { recall, remember } from "./store.js";

const BETWEEN_DRAFTS = 700;
const listeners = [];
const inFlight = new Set();
let timer = 0;

// crypto.randomUUID needs a secure context, which a home network's address is not.
export function newReceipt() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
}

const stored = (key = seat.key) => recall(`outbox ${key}`) ?? [];

function store(letters, key = seat.key) {
  remember(`outbox ${key}`, letters.length ? letters : null);
}

/** The message that waits in a slot, if one does. */
export const waiting = (slot) => stored().find((letter) => letter.slot === slot)?.message;

export const withdraw = (slot) => store(stored().filter((letter) => letter.slot !== slot));

export const emptyOutbox = () => store([]);

/** `listener` gets the reply and the message. The page may have been reloaded since it was sent. */
export const onAnswer = (type, listener) => listeners.push({ type, listener });

function put(slot, message, draft) {
  withdraw(slot);
  store([...stored(), { slot, message, draft, id: newReceipt(), posted: Date.now() }]);
}

/** Send a message now, in place of the one that waits in its slot. */
export function post(slot, message) {
  put(slot, message, false);
  flush();
}

/** The same for what changes with every key: the first goes now, and the rest now and then. */
export function postDraft(slot, message) {
  put(slot, message, true);
  if (!timer) flush();
}

/** Send whatever waits, oldest first, so that the laptop has it before the next message. */
export function flush() {
  clearTimeout(timer);
  const unsent = seat.online ? stored().filter(({ id }) => !inFlight.has(id)) : [];
  timer = unsent.length && setTimeout(flush, BETWEEN_DRAFTS);
  unsent.forEach(send);
}

async function send({ id, message, draft, posted, tried }) {
  const key = seat.key;
  inFlight.add(id);
  store(stored().map((letter) => letter.id === id ? { ...letter, tried: true } : letter));
  const reply = await askFromSeat({ ...message, age: Math.max(0, Date.now() - posted) / 1000 });
  if (draft && reply.tooLong) return; // it stays on the phone, and is not tried again
  inFlight.delete(id);
  if (reply.retry) return timer ||= setTimeout(flush, BETWEEN_DRAFTS);
  store(stored(key).filter((letter) => letter.id !== id), key);
  if (key !== seat.key) return;
  for (const { type, listener } of listeners) {
    if (type === message.type) listener({ ...reply, resent: tried }, message);
  }
}

document.addEventListener("visibilitychange", flush);
