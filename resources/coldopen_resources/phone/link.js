// Questions and answers over the link to the laptop, which /shared/link.js keeps.

const PATIENCE_SECONDS = 4;
const LARGEST = 256 * 1024;
export const OFFLINE = "There is no link to the laptop just now.";
const TOO_LONG = "That is too long to send. Try it in smaller parts.";

let link = null;
let open = false;
let lastId = 0;
const listeners = [];
const waiting = new Map();

// Each message gets a task of its own, so a reply is acted on before the next one is read.
const unread = [];
const tasks = new MessageChannel();
tasks.port1.onmessage = () => take(unread.shift());

/** `listener` gets the laptop's messages, and {type: "opened"} and {type: "lost"}. */
export const listen = (listener) => listeners.push(listener);

export function connect(listener) {
  listen(listener);
  link = globalThis["coldOpen"].keepLink(PATIENCE_SECONDS, (message) => {
    // At once, or something meant for the lost link could go out on the next, before its hello.
    if (message.type === "lost") open = false;
    unread.push(message);
    tasks.port2.postMessage(null);
  });
}

function take(message) {
  if (message.type === "reply") return answer(message);
  if (message.type === "opened") open = true;
  if (message.type === "lost") {
    open = false;
    for (const id of waiting.keys()) answer({ id, error: OFFLINE, retry: true });
  }
  for (const listener of listeners) listener(message);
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
  if (!open) return Promise.resolve({ error: OFFLINE, retry: true });
  link.send(written);
  return new Promise((resolve) => waiting.set(id, resolve));
}
