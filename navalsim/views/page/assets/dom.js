// Making elements. Text only ever enters the page as text nodes, so no name is read as markup.

const $ = (id) => document.getElementById(id);
const clamp = (value, least = 0, most = 1) => Math.min(most, Math.max(least, value));
const mix = (from, to, share) => from + (to - from) * share;
/** How far a value has come through a span, from 0 to 1. */
const through = (value, start, end) => clamp((value - start) / (end - start));
const eased = (share) => share * share * (3 - 2 * share);
const percent = (share) => `${Math.round(100 * share)}%`;
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const spaced = (name) => name.replaceAll("_", " ");
const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);
const range = (count) => Array.from({ length: count }, (_, index) => index);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value === undefined || value === null) element.removeAttribute(name);
    else {
      const text = String(typeof value === "number" ? Math.round(1000 * value) / 1000 : value);
      if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
  }
  return element;
}

/** Children may be nested lists, with `false` or nothing where one is left out. */
function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (child) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

const made = (element, attributes, children) => set(children.length ? fill(element, children) : element, attributes);
const html = (tag, attributes = {}, ...children) => made(document.createElement(tag), attributes, children);
const SVG = $("chart").namespaceURI;
const svg = (tag, attributes = {}, ...children) => made(document.createElementNS(SVG, tag), attributes, children);

/** A number from 0 to 1 that is always the same for the same arguments: a moment must always look the same. */
function scatter(one, other = 0) {
  const noise = Math.sin(one * 127.1 + other * 311.7) * 43758.5453;
  return noise - Math.floor(noise);
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const derivations = [];
/** Have something worked out afresh whenever the battle changes. They run in the order of the scripts. */
const derived = (work) => derivations.push(work);

/** Keeps the answers of a function of one argument, until the battle changes. */
function remembered(find) {
  const known = new Map();
  derivations.unshift(() => known.clear());
  return (key) => (known.has(key) ? known : known.set(key, find(key))).get(key);
}
