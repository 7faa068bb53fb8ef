// The group's own pictures: taking one, and looking at a handout.

import { button, byId, fill, isolated, make, notice, text } from "./dom.js";
import { listen } from "./link.js";
import { picture, rest } from "./pictures.js";
import { askFromSeat, seat } from "./seat.js";
import { closeSheet, openSheet, updateSheet } from "./sheet.js";

/** Bytes. In base64 they still fit in a message. */
const PART = 180_000;
const PACE = 70;

let now = { private: [], gone: [], shown: null };
const announced = new Set();

// Looking at one.

/** In the journal. It has its shape before it has come, so that nothing jumps. */
export function handout(told) {
  const image = picture(told.picture, "A picture");
  image.style.aspectRatio = told.shape.join(" / ");
  image.style.width = `min(100%, ${(15 * told.shape[0]) / told.shape[1]}rem)`;
  return button(".handout", () => look(told), image);
}

function look(told, secret = false) {
  const act = (action) => async () => {
    const { error } = await askFromSeat({ type: "handout", action, picture: told.picture });
    notice(error);
    if (!error && (secret || action === "delete")) closeSheet();
  };
  const showing = () => now.shown === told.picture;
  const show = button(".big.primary", () => act(showing() ? "hide" : "show")());
  function update() {
    if (now.gone.includes(told.picture)) return closeSheet();
    show.textContent = showing() ? "Put it away" : secret ? "Show everyone" : "Show on the display";
  }
  openSheet({
    title: secret ? "For your eyes only" : "A picture",
    corner: (secret || told.giver === seat.key) && button(".delete", act("delete"), "Delete"),
    body: make(
      "div.looking",
      {},
      picture(told.picture, "A picture"),
      text("p.said", told.text),
      text("p.muted", `From ${told.byline[0]}`),
    ),
    action: show,
    secret,
    update,
  });
  update();
}

function showPrivate() {
  const open = (told, number) =>
    button("", () => look(told, true), `Private picture${now.private[1] ? ` ${number + 1}` : ""}`);
  fill(byId("private"), now.private.map(open)).hidden = !now.private.length;
}

// Sending one. The laptop reads the file as it is, and sends back what it would become.

function base64(blob) {
  return new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(String(reader.result ?? "").split(",")[1]);
    reader.readAsDataURL(blob);
  });
}

class Upload {
  constructor(file, shown) {
    this.file = file;
    this.shown = shown;
    const random = crypto.getRandomValues(new Uint32Array(3));
    this.name = [...random].map((part) => part.toString(36)).join("-");
    this.seatKey = seat.key;
    this.stopped = false;
    this.sent = false;
    this.how = { use: "handout", tinted: true };
  }

  /** It is asked until it is answered. The answer is null once the sheet has closed. */
  async ask(message) {
    while (!this.stopped && seat.key === this.seatKey) {
      const reply = await askFromSeat({ ...message, upload: this.name });
      if (!reply.retry) return this.stopped ? null : reply;
      await rest(500);
    }
    return null;
  }

  async send() {
    const { size } = this.file;
    if (!size) return this.shown({ error: "That file is empty." });
    this.sent = false;
    for (let at = 0; at < size;) {
      this.shown({ words: `Sending it to the laptop… ${Math.floor((100 * at) / size)}%` });
      const data = await base64(this.file.slice(at, at + PART));
      if (!data) return this.shown({ error: "This phone could not read that file." });
      const [reply] = await Promise.all([this.ask({ type: "photo", size, at, data }), rest(PACE)]);
      if (!reply || reply.error) return reply && this.shown(reply);
      at = reply.received;
    }
    this.sent = true;
    this.preview();
  }

  async preview() {
    if (!this.sent) return;
    this.shown({ words: "Developing it…" });
    this.check(await this.ask({ type: "preview", ...this.how }));
  }

  /** A laptop that was restarted has to be sent it again. */
  check(reply) {
    if (reply?.received === 0 && this.sent) this.send();
    else if (reply?.error) this.shown(reply);
  }

  take({ upload, use, tinted, error, attached }) {
    if (upload !== this.name || use !== this.how.use || tinted !== this.how.tinted) return;
    this.shown(error ? { error } : { blob: new Blob([attached], { type: "image/jpeg" }) });
  }
}

let upload = null;
/** The card that the file now being chosen is for. With none, it is a handout. */
let meantFor = null;

/** Only from a tap. The phone offers its camera and its library. */
export function choosePhoto(card = null) {
  meantFor = card;
  byId("photo-file").click();
}

const field = (words, control) => make("label.words", {}, text("span", words), control);
const option = (value, words) => make("option", { value, dir: "auto" }, words);

/** A `card` has its place, its use, whether it is secret, and a way back to its board. */
function offer(file, card) {
  const developed = make("div.developed", { role: "status" });
  const to = make("select", {}, option("", "Everyone"));
  const caption = make("input", { type: "text", dir: "auto", maxlength: 2000 });
  const tinted = make("input", { type: "checkbox", checked: true, change: chosen });
  const choices = card
    ? make("label.choice", {}, tinted, text("span", "Tint it to match the film"))
    : [field("Caption", caption), field("Who sees it", to)];
  const add = button(".big.primary", () => keep(), "Add it");
  const mine = new Upload(file, shown);
  let [address, asked] = ["", false];

  function shown({ words = "", error = "", blob = null }) {
    URL.revokeObjectURL(address);
    address = blob ? URL.createObjectURL(blob) : "";
    const image = blob && make("img", { src: address, alt: "As it will look" });
    fill(developed, image, text("p.muted", words), text("p.problem", error));
    add.disabled = Boolean(error) || asked;
    if (blob && asked) keep();
  }

  function chosen() {
    mine.how = { use: card?.use ?? "handout", tinted: tinted.checked };
    mine.preview();
  }

  /** A tap before the picture has come is kept until it has. */
  async function keep() {
    add.disabled = asked = true;
    if (!address) return;
    const where = card?.place ?? { caption: caption.value, to: to.value ? +to.value : null };
    const reply = await mine.ask({ type: "keep photo", ...mine.how, ...where });
    if (!reply) return;
    if (reply.received === 0) return mine.check(reply);
    add.disabled = asked = false;
    if (reply.error) return notice(reply.error);
    closeSheet();
    card?.reopen();
  }

  async function begin() {
    shown({ words: "Sending it to the laptop…" });
    const reply = await mine.ask({ type: "begin photo" });
    if (!reply || reply.error) return reply && shown(reply);
    to.append(...reply.players.map((name, at) => option(at, `Only ${isolated(name)}`)));
    to.options[reply.seat + 1].text = "Only me";
    chosen();
    mine.send();
  }

  openSheet({
    title: `Add a ${card?.use ?? "picture"}`,
    body: make("div.fields", {}, developed, choices),
    action: add,
    secret: card?.secret,
    closed() {
      mine.stopped = true;
      URL.revokeObjectURL(address);
      upload = null;
    },
  });
  upload = mine;
  begin();
}

byId("add-photo").addEventListener("click", () => choosePhoto());
byId("photo-file").addEventListener("change", ({ target }) => {
  if (target.files[0]) offer(target.files[0], meantFor);
  target.value = "";
});

listen((message) => {
  if (message.type === "preview") upload?.take(message);
  if (message.type === "seated") {
    now = { private: [], gone: [], shown: null };
    showPrivate();
    upload?.preview(); // its answer may have been lost with the link
  }
  if (message.type === "pictures") {
    const news = message.private.filter((told) => !announced.has(told.picture));
    for (const told of news) announced.add(told.picture);
    if (news.length) notice("A private picture is in your journal.");
    now = message;
    showPrivate();
    updateSheet();
  }
});
