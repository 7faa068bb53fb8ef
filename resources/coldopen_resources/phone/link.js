// The link to the laptop, which mends itself.

import { dial, hangUp } from "./dial.js";

const SILENCE = 4000;
const RETRY = 1000;
const LARGEST = 256 * 1024;
export const OFFLINE = "There is no link to the laptop just now.";
const TOO_LONG = "That is too long to send. Try it in smaller parts.";

/** Null until one has opened. */
let socket = null;
let callOff = () => {};
let timer = 0;
let heard = 0;
let lastId = 0;
let receive = (_message) => {};
const waiting = new Map();

/** `listener` gets the laptop's messages, and {type: "opened"} and {type: "lost"}. */
export function connect(listener) {
  receive = listener;
  open();
  // Timers stand still while a phone sleeps.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || (socket && Date.now() - heard < SILENCE)) return;
    lose();
    open();
  });
  // So that the laptop knows at once, and a page that is kept for Back holds no dead socket.
  addEventListener("pagehide", lose);
}

function open() {
  callOff = dial(opened, lose);
  expectMore();
}

function opened(winner) {
  socket = winner;
  socket.onclose = lose;
  socket.onmessage = (event) => {
    expectMore();
    take(JSON.parse(event.data));
  };
  expectMore();
  receive({ type: "opened" });
}

function expectMore() {
  heard = Date.now();
  clearTimeout(timer);
  timer = setTimeout(lose, SILENCE);
}

function lose() {
  callOff();
  if (socket) hangUp(socket);
  socket = null;
  clearTimeout(timer);
  timer = setTimeout(open, RETRY);
  for (const id of waiting.keys()) answer({ id, error: OFFLINE, retry: true });
  receive({ type: "lost" });
}

function take(message) {
  if (message.type === "beat") return socket.send('{"type":"beat"}');
  if (message.type === "reply") return answer(message);
  receive(message);
}

function answer(reply) {
  waiting.get(reply.id)?.(reply);
  waiting.delete(reply.id);
}

/**
 * Resolves to the reply, which has an `error` if the message was refused or went unanswered.
 * It also has `retry` if the same message may fare better in a moment.
 * @returns {Promise<any>}
 */
export function ask(message) {
  const id = ++lastId;
  const written = JSON.stringify({ ...message, id });
  if (new Blob([written]).size > LARGEST) {
    return Promise.resolve({ error: TOO_LONG, tooLong: true });
  }
  if (!socket) return Promise.resolve({ error: OFFLINE, retry: true });
  socket.send(written);
  return new Promise((resolve) => waiting.set(id, resolve));
}
