// One control for each kind of input that an offer can have.
// Each is built with its input and a `change` callback, and returns [element, set].

import { button, fill, make, text } from "./dom.js";
import { card, die } from "./pieces.js";
import { Typed } from "./typed.js";

const FACES = [1, 2, 3, 4, 5, 6];
const MOST_STEPS = 100;
const MOST_UNSCROLLED = 13;

function group(input, ...children) {
  return make("fieldset", { "data-input": input.name }, text("legend", input.label), children);
}

function choices(input, type, changed) {
  const boxes = input.choices.map(({ name }) =>
    make("input", { type, name: input.name, value: name, change: changed })
  );
  const bare = input.choices.every((choice) => choice.card && !choice.detail);
  const rows = input.choices.map((choice, n) =>
    make(
      "label.choice",
      {},
      boxes[n],
      choice.card && card(choice.card),
      !bare && make("span", {}, text("b", choice.label), text("small", choice.detail)),
    )
  );
  const short = input.choices.every((c) => !c.card && !c.detail && c.label.length <= 14);
  const long = input.choices.some((choice) => choice.label.length > 40);
  const look = bare ? "bare" : short ? "short" : long ? "long" : "";
  const many = input.choices.length > MOST_UNSCROLLED && !bare && !short ? "many" : "";
  return [boxes, make(`div.choices.${look}.${many}`, {}, rows)];
}

function pick(input, change) {
  const [boxes, list] = choices(input, "radio", (event) => change(event.target.value));
  function set(value) {
    const newly = boxes.find((box) => box.value === value && !box.checked);
    boxes.forEach((box) => (box.checked = box.value === value));
    // A list that scrolls by itself shows what was chosen for it, once it has been laid out.
    if (newly) requestAnimationFrame(() => (list.scrollTop = newly.parentNode.offsetTop));
  }
  return [group(input, list), set];
}

function pickSome(input, change) {
  const [boxes, list] = choices(input, "checkbox", () => {
    change(boxes.filter((box) => box.checked).map((box) => box.value));
  });
  const tally = make("small.muted");
  function set(value) {
    boxes.forEach((box) => (box.checked = value.includes(box.value)));
    tally.textContent = input.least === input.most ? `${value.length} of ${input.most} chosen` : "";
  }
  return [group(input, list, tally), set];
}

/** A number that would take too many taps to reach is typed. */
function figure(input, change) {
  const read = () => Number(box.value.replace(/\D/g, "").slice(0, 9));
  const box = make("input", {
    inputmode: "numeric",
    autocomplete: "off",
    focus: () => box.select(),
    input: () => change(read()),
  });
  const label = make("label.words", { "data-input": input.name }, text("span", input.label), box);
  return [label, (value) => read() !== value && (box.value = value)];
}

function amount(input, change) {
  if (input.most - input.least > MOST_STEPS) return figure(input, change);
  const shown = make("output");
  function step(by, sign, verb) {
    const stepper = button(".step", () => change(Number(shown.value) + by), sign);
    stepper.setAttribute("aria-label", `${verb}: ${input.label}`);
    return stepper;
  }
  const [less, more] = [step(-1, "−", "Fewer"), step(1, "+", "More")];
  function set(value) {
    shown.value = value;
    less.disabled = value <= input.least;
    more.disabled = value >= input.most;
  }
  return [
    make("div.amount", { "data-input": input.name }, text("span", input.label), less, shown, more),
    set,
  ];
}

function toggle(input, change) {
  const box = make("input", { type: "checkbox", change: () => change(box.checked) });
  const row = make("label.choice", { "data-input": input.name }, box, text("span", input.label));
  return [row, (value) => (box.checked = value)];
}

/** Unlike the others, it returns its box, which sends its own edits. */
export function words(input, edited) {
  const short = input.limit <= 120;
  const box = make(short ? "input" : "textarea", {
    dir: "auto",
    rows: !short && 2,
    placeholder: input.example,
    autocomplete: "off",
  });
  const label = make("label.words", { "data-input": input.name }, text("span", input.label), box);
  return [label, new Typed(box, input.limit, edited)];
}

function faces(input, change) {
  let rolled = [];
  const tray = make("div.dice");
  const add = (face) => rolled.length < input.count && change([...rolled, face]);
  const back = button(".key", () => change(rolled.slice(0, -1)), "←");
  back.setAttribute("aria-label", "Take back the last die");
  const keys = FACES.map((face) => button(".key", () => add(face), String(face)));
  function set(value) {
    rolled = Array.isArray(value) ? value.slice(0, input.count) : [];
    fill(
      tray,
      Array.from(
        { length: input.count },
        (_, n) => die(rolled[n] ?? 0, n < rolled.length ? "white" : "empty"),
      ),
    );
  }
  return [input.count > 0 && group(input, tray, make("div.keys", {}, keys, back)), set];
}

export const CONTROLS = { pick, pick_some: pickSome, amount, toggle, faces };
