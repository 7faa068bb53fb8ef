// Building the page. Strings always become text, never markup.

/** @returns {any} */
export const byId = (id) => document.getElementById(id);

function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  return fill(element, ...children);
}

/** Replace an element's children. Lists are flattened, and what is empty or false is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** `make("p.muted", {dir: "auto"}, "Hello")`. An attribute that is a function is a listener. */
export function make(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = furnish(document.createElement(tag), attributes, children);
  element.classList.add(...classes.filter(Boolean));
  return element;
}

export function shape(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** An element of words, in whichever direction they run, or nothing if there are none. */
export const text = (selector, words) => words && make(selector, { dir: "auto" }, words);

/** For a name or a quotation in a sentence, which it must not turn round if it is in Arabic. */
export const isolated = (words) => `\u2068${words}\u2069`;

export const button = (selector, click, ...children) =>
  make(`button${selector}`, { type: "button", click }, ...children);

const drawn = new WeakMap();

/** Redraw only when `data` differs, so that nothing is pulled from under a finger. */
export function draw(element, data, build) {
  const key = JSON.stringify(data);
  if (drawn.get(element) === key) return false;
  drawn.set(element, key);
  fill(element, build());
  return true;
}

let noticeTimer = 0;

/** Take these words down, if they are up, since they are no longer true. */
export function withdrawNotice(words) {
  if (byId("notice").textContent === words) notice("");
}

export function notice(words) {
  const box = byId("notice");
  box.textContent = words || "";
  box.hidden = !words;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (box.hidden = true), 5000);
}
