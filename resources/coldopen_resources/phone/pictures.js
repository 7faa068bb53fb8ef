// Any picture, drawn or photographed. It comes over the link once it is about to be seen.

import { make } from "./dom.js";
import { listen } from "./link.js";
import { askFromSeat, seat } from "./seat.js";

const MOST_KEPT = 120;
const MOST_AT_ONCE = 12;
/** Milliseconds between requests, which leaves the link room for typing. */
const PACE = 120;

/** The address of each picture, or "" if the laptop has none for this seat. Oldest first. */
const known = new Map();
const wanted = new Set();
let fetching = false;
/** The photos that were sent, and may no longer be seen. */
let gone = [];

const isPhoto = (value) => value.startsWith("photo:");
export const rest = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

const nearing = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    if (isIntersecting) target.setAttribute("data-near", "");
    if (isIntersecting || !target.isConnected) nearing.unobserve(target);
  }
  drawAll();
}, { rootMargin: "300px" });

/** An image. `fallback` takes its place if it is a photo that has gone. Give it a size in CSS. */
export function picture(value, alt = "", fallback = "") {
  const image = make("img.picture", { alt, "data-value": value, "data-fallback": fallback });
  if (!drawOne(image)) nearing.observe(image);
  return image;
}

/** False if it is still to come. */
function drawOne(image) {
  const { value, fallback } = image.dataset;
  const shown = known.get(value) === "" && fallback ? fallback : value;
  const address = known.get(shown);
  if (!address) image.removeAttribute("src");
  else if (image.src !== address) image.src = address;
  image.classList.toggle("lost", address === "");
  if (address !== undefined) image.setAttribute("data-near", "");
  else if (image.hasAttribute("data-near")) wanted.add(shown);
  return address !== undefined;
}

function drawAll() {
  document.querySelectorAll("img.picture").forEach(drawOne);
  fetchWanted();
}

/** Drawings are small, so they come in batches. A photo comes alone. */
async function fetchWanted() {
  if (fetching) return;
  fetching = true;
  while (wanted.size && seat.key) {
    const drawings = [...wanted].filter((value) => !isPhoto(value));
    const values = drawings.length ? drawings.slice(0, MOST_AT_ONCE) : [[...wanted].pop()];
    const { error, retry } = await askFromSeat({ type: "pictures", values });
    if (!retry) values.forEach((value) => wanted.delete(value));
    await rest(error ? 1000 : PACE);
  }
  fetching = false;
}

function forget(value) {
  URL.revokeObjectURL(known.get(value));
  known.delete(value);
}

function take({ value, media, attached }) {
  forget(value);
  known.set(value, media && URL.createObjectURL(new Blob([attached], { type: media })));
  wanted.delete(value);
  const images = [...document.querySelectorAll("img.picture")];
  const used = new Set(
    images.flatMap((one) => [one.getAttribute("data-value"), one.getAttribute("data-fallback")]),
  );
  for (const old of known.keys()) if (known.size > MOST_KEPT && !used.has(old)) forget(old);
}

listen((message) => {
  if (message.type === "picture") take(message);
  else if (message.type === "seated") {
    // Any of them may have been struck while there was no link.
    [...known.keys()].filter(isPhoto).forEach(forget);
    gone = [];
  } else if (message.type === "pictures") {
    [...gone, ...message.gone].forEach(forget);
    gone = message.gone;
    for (const value of gone) known.set(value, "");
  } else return;
  drawAll();
});
