// One try at reaching the laptop: by WebSocket, or by plain requests if that does not open.

import { PollingSocket } from "./polling.js";

const HEAD_START = 1500;

/** Safari can leave every WebSocket hanging, and a phone should not wait for one at each waking. */
let pollingWon = false;
let firstTry = true;

/**
 * `opened` gets whichever socket opens first, and `failed` is called if none does.
 * Returns a function that calls off whatever has not opened.
 */
export function dial(opened, failed) {
  const trying = new Set();
  let [over, polling, timer] = [false, false, 0];

  function callOff() {
    over = true;
    clearTimeout(timer);
    trying.forEach(hangUp);
    trying.clear();
  }

  function attempt(socket) {
    trying.add(socket);
    socket.onopen = () => {
      trying.delete(socket);
      callOff();
      pollingWon = socket instanceof PollingSocket;
      opened(socket);
    };
    socket.onclose = () => {
      trying.delete(socket);
      if (!polling) poll();
      else if (!trying.size) failed();
    };
  }

  function poll() {
    clearTimeout(timer);
    polling = true;
    attempt(new PollingSocket());
  }

  function begin() {
    if (over) return;
    timer = setTimeout(poll, HEAD_START);
    try {
      attempt(new WebSocket(`ws://${location.host}/link`));
    } catch {
      poll();
    }
  }

  /** Firefox holds a WebSocket back for longer after each that fails, by up to a minute. */
  async function beginOnceAnswered() {
    try {
      await fetch("/icon.svg", { method: "HEAD", cache: "no-store" });
    } catch {
      if (!over) failed();
      return;
    }
    begin();
  }

  if (pollingWon) poll();
  else if (firstTry) begin();
  else beginOnceAnswered();
  firstTry = false;
  return callOff;
}

export function hangUp(socket) {
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
}
