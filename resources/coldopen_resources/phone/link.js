// The link to the laptop, which mends itself.

const SILENCE = 4000;
const RETRY = 1000;
const LARGEST = 256 * 1024;
const OFFLINE = "There is no link to the laptop just now.";

let socket = null;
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
}

function open() {
  socket = new WebSocket(`ws://${location.host}/link`);
  socket.onopen = () => receive({ type: "opened" });
  socket.onclose = lose;
  socket.onmessage = (event) => {
    expectMore();
    take(JSON.parse(event.data));
  };
  expectMore();
}

function expectMore() {
  heard = Date.now();
  clearTimeout(timer);
  timer = setTimeout(lose, SILENCE);
}

function lose() {
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }
  clearTimeout(timer);
  timer = setTimeout(open, RETRY);
  for (const [id, request] of waiting) {
    if (request.insist) request.lost = true;
    else answer({ id, error: OFFLINE });
  }
  receive({ type: "lost" });
}

function take(message) {
  if (message.type === "beat") return socket.send('{"type":"beat"}');
  if (message.type === "reply") return answer(message);
  receive(message);
  if (message.type === "seated" || message.type === "screen") resend();
}

function answer(reply) {
  const request = waiting.get(reply.id);
  waiting.delete(reply.id);
  request?.resolve({ ...reply, resent: request.resent });
}

function resend() {
  for (const request of waiting.values()) {
    if (!request.lost) continue;
    Object.assign(request, { lost: false, resent: true });
    socket.send(request.written);
  }
}

/**
 * Resolves to the reply, which has an `error` if the message was refused or could not be sent.
 * With `insist` it is sent again after a lost link, which its token or receipt makes safe.
 */
export function ask(message, insist = false) {
  const id = ++lastId;
  const written = JSON.stringify({ ...message, id });
  if (new Blob([written]).size > LARGEST) {
    return Promise.resolve({ error: "That is too long to send. Try it in smaller parts." });
  }
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ error: OFFLINE });
  socket.send(written);
  return new Promise((resolve) => waiting.set(id, { resolve, written, insist }));
}
