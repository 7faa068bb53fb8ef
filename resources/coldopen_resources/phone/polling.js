// A stand-in for a WebSocket, made of plain requests. See remote/polled_link.py.

/** In characters. With three bytes to each, a request still stays under the laptop's limit. */
const MOST_AT_ONCE = 300 * 1024;

export class PollingSocket {
  constructor() {
    this.onopen = this.onmessage = this.onclose = null;
    this.key = "";
    this.turns = { send: 0, wait: 0 };
    this.unsent = [];
    this.sending = false;
    this.stop = new AbortController();
    // Each message gets a task of its own, so a reply is acted on before the next one is read.
    this.tasks = new MessageChannel();
    this.tasks.port1.onmessage = (event) => this.onmessage?.(event);
    this.listen().catch(() => this.onclose?.());
  }

  send(text) {
    this.unsent.push(text);
    if (!this.sending) this.sendAll().catch(() => this.onclose?.());
  }

  close() {
    this.stop.abort();
    this.tasks.port1.close();
    // Unheard, the laptop would find out by the silence.
    if (this.key) this.post("close", { keepalive: true, signal: null }).catch(() => {});
  }

  async listen() {
    this.key = await this.post("open");
    this.onopen?.();
    for (;;) {
      for (const data of (await this.post("wait")).split("\n")) this.tasks.port2.postMessage(data);
    }
  }

  /** One request at a time, so that messages arrive in order. */
  async sendAll() {
    this.sending = true;
    while (this.unsent.length) {
      let body = this.unsent.shift();
      while (this.unsent.length && body.length + this.unsent[0].length < MOST_AT_ONCE) {
        body += `\n${this.unsent.shift()}`;
      }
      await this.post("send", { body });
    }
    this.sending = false;
  }

  async post(verb, more = {}) {
    const turn = verb in this.turns ? this.turns[verb]++ : 0;
    const response = await fetch(`/link/${verb}`, {
      method: "POST",
      headers: { "Link-Key": this.key, "Link-Turn": String(turn) },
      referrerPolicy: "same-origin", // under the page's own, some browsers hide the origin too
      signal: this.stop.signal,
      ...more,
    });
    if (!response.ok) throw new Error(`The laptop answered ${response.status}.`);
    return response.text();
  }
}
