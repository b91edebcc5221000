// Small pieces that every panel uses.

import { fill, html, replay } from "./replay.js";

/** @typedef {import("./replay.js").Children} Children */
/** @typedef {import("./messages.js").Value} Value */

const HANDLERS = /** @type {const} */ (["onclick", "onchange", "onsubmit", "onkeydown"]);

/** @param {Node} old @param {Node} fresh */
function patch(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames())
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  patchChildren(old, fresh);
}

/** @param {Node} node */
const kindOf = (node) => node.nodeName + (node instanceof Element ? node.getAttribute("data-key") : "");

/** @param {Element} old @param {Element} fresh */
function patchChildren(old, fresh) {
  const spare = [...old.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const place = spare.findIndex((other) => kindOf(other) === kindOf(child));
    if (place < 0) return child;
    patch(spare[place], child);
    return spare.splice(place, 1)[0];
  });
  for (const child of spare) child.remove();
  children.forEach(
    (child, place) => old.childNodes[place] === child || old.insertBefore(child, old.childNodes[place] ?? null),
  );
}

/**
 * Like `fill`, but elements of the same tag and `data-key` stay, so that news never spoils a tap or what is being typed.
 * @param {Element} element
 * @param {Children[]} children
 */
export const update = (element, ...children) => patchChildren(element, fill(html("div"), children));

/** For an attribute that is either there or not. @param {unknown} so */
export const when = (so) => (so ? "" : null);
/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);
/** @param {string} name */
export const labelOf = (name) => capitalised(name.replaceAll("_", " "));
/** @param {string} words */
export const sentence = (words) => words && `${capitalised(words)}.`;
/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
/** @param {number} amount */
export const roughly = (amount) => (amount < 0.05 ? "0" : amount.toFixed(amount < 0.95 ? 1 : 0));
/** @param {string} name */
export const placeOf = (name) => replay.battle.ships.findIndex((ship) => ship.name === name);
/** @param {number} ship */
export const latestSheet = (ship) => replay.battle.rounds[replay.battle.rounds.length - 1].ships[ship];

const DOUBLE_TAP = 400; // milliseconds
const pressed = { key: "", time: -Infinity };

/**
 * A double tap is one press: its second half might otherwise undo the first, or fall in the next round.
 * @param {string} label
 * @param {() => unknown} press
 * @param {import("./replay.js").Attributes} more
 */
export function button(label, press, more = {}) {
  const key = String(more["data-key"] ?? label);
  /** @param {Event} event */
  const onclick = ({ timeStamp }) => {
    const again = key === pressed.key && timeStamp - pressed.time < DOUBLE_TAP;
    Object.assign(pressed, { key, time: timeStamp });
    if (!again) press();
  };
  return html("button", { type: "button", class: "push", "data-key": key, onclick, ...more }, label);
}

/** @param {string} key @param {string} title @param {Children[]} children */
export const section = (key, title, ...children) =>
  html("section", { "data-key": key }, title && html("h4", {}, title), children);

/** @param {string} key @param {string} title @param {Children[]} children */
export const drawer = (key, title, ...children) =>
  html("details", { "data-key": key }, html("summary", {}, title), children);

/** @param {string} label @param {boolean} on @param {(on: boolean) => unknown} set @param {string} [note] */
export const toggle = (label, on, set, note) =>
  html(
    "button",
    { type: "button", class: "toggle", role: "switch", "aria-checked": on, "data-key": label, onclick: () => set(!on) },
    html("i"),
    html("span", {}, label, note && html("small", {}, note)),
  );

/**
 * A form that hands over its fields by name. `key` says when what is typed in it is out of date.
 * @param {string} key
 * @param {(fields: Record<string, string>) => unknown} submit
 * @param {Children[]} children
 */
export function form(key, submit, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.target), event.submitter);
    submit(/** @type {Record<string, string>} */ (Object.fromEntries(fields)));
  };
  return html("form", { "data-key": key, onsubmit }, children);
}

/** An order in words. @param {string} word @param {Value} value */
export function orderInWords(word, value) {
  const verb = labelOf(word);
  if (word === "fire") return value === false ? "Hold fire" : value === true ? "Fire at will" : `Fire at ${value}`;
  if (word === "within") return `Fire within ${value}`;
  if (!Array.isArray(value)) return value === true ? verb : value === false ? `No ${word}` : `${verb} ${value}`;
  return Array.isArray(value[0]) ? `Route by ${value.length} hexes` : `Make for [${value.join(", ")}]`;
}
