// The orders other than steering. Each is drawn by its kind, so a ruleset's own words need no code here.

import { entryFor, helm, order, ownShip } from "./helm.js";
import { toast } from "./link.js";
import { drawer, form, labelOf, roughly, section, sentence } from "./parts.js";
import { html } from "./replay.js";

/** @typedef {import("./messages.js").Entry} Entry */
/** @typedef {import("./messages.js").Option} Option */
/** @typedef {import("./messages.js").Value} Value */

const NEAREST = 4; // ships in a row of choices. Any other is chosen on the chart
/** @type {Record<string, Value>} */
const UNSAID = { speed: "full", fire: true };

/** @param {string} word */
const given = (word) => ownShip()?.orders[word] ?? UNSAID[word];

/**
 * A second tap withdraws the order.
 * @param {string} word
 * @param {Pick<Option, "value"> & Partial<Option>} option
 * @param {string} label
 * @param {import("./replay.js").Children} [note]
 */
export function choice(word, { value, allowed = true, whyNot = "", gives = "" }, label, note = gives || whyNot) {
  const chosen = JSON.stringify(given(word)) === JSON.stringify(value);
  const onclick = () => (allowed || chosen ? order({ [word]: chosen ? null : value }) : toast(sentence(whyNot)));
  return html(
    "button",
    { type: "button", class: allowed ? "choice" : "choice barred", "aria-pressed": chosen, "data-key": label, onclick },
    html("b", {}, label),
    note && html("small", { class: gives ? "gain" : null }, note),
  );
}

/** @param {Entry} entry */
function speeds({ word, options }) {
  const trades = options.flatMap(({ effect }) => (effect ? [[roughly(effect.hull), roughly(effect.own_hull)]] : []));
  const matters = new Set(trades.map(String)).size > 1;
  /** @param {Option} option */
  const note = ({ effect, gives }) =>
    effect
      ? matters && [
          html("span", { class: "gain" }, roughly(effect.hull)),
          " : ",
          html("span", { class: "loss" }, roughly(effect.own_hull)),
        ]
      : gives;
  const full = options.find(({ value }) => value === "full") ?? { value: "full", gives: "" };
  // The last is her best speed, rounded up.
  const slower = options
    .filter((option) => option !== full)
    .reverse()
    .slice(1);
  const best = options.at(-1);
  return [
    html(
      "div",
      { class: "choices strip" },
      choice(word, { value: "full" }, "Full", matters && best ? note(best) : full.gives),
      slower.map((option) => choice(word, { value: option.value }, String(option.value), note(option))),
      choice(word, { value: 0 }, "Stop"),
    ),
    matters && html("small", {}, "Under each speed: hull that she may expect to deal, and to lose."),
  ];
}

/** @param {Entry} entry */
function amount({ word }) {
  const now = given(word);
  return form(
    `${word} ${now}`,
    ({ number }) => order({ [word]: number === "" ? null : Number(number) }),
    html("input", {
      name: "number",
      type: "number",
      min: 0,
      value: typeof now === "number" ? now : "",
      "aria-label": labelOf(word),
    }),
    html("button", { class: "push" }, "Set"),
  );
}

/** @param {Entry} entry */
function ships({ word, options, hostile }) {
  const shown = options.filter(({ allowed, value }, place) => (allowed && place < NEAREST) || given(word) === value);
  const few = shown.length ? shown : options.filter(({ allowed }) => allowed).slice(0, NEAREST);
  return [
    word === "fire" && [choice(word, { value: true }, "At will"), choice(word, { value: false }, "Hold")],
    few.map((option) => choice(word, option, String(option.value))),
    word !== "fire" && hostile && options.length > 1 && choice(word, { value: true }, "Any enemy"),
  ];
}

/** @param {Entry} entry */
function controls(entry) {
  const { word, kind, options } = entry;
  if (word === "speed") return speeds(entry);
  const each = () => options.map((option) => choice(word, option, labelOf(String(option.value))));
  const kinds = {
    ship: () => ships(entry),
    flag: () => choice(word, options[0], labelOf(word)),
    hands: () => [choice(word, options[0], "All that it takes"), amount(entry)],
    number: () => amount(entry),
    place: () => html("small", {}, "Tap a hex on the chart."),
    heading: each,
    choice: each,
  };
  return html("div", { class: "choices" }, kinds[kind]());
}

/** @param {Entry} entry */
const pressing = ({ word, options }) =>
  ["speed", "row", "fire"].includes(word) || options.some(({ effect, gives }) => effect && gives);

const entries = () => helm.menu?.filter(({ word }) => word !== "steer") ?? [];

/** Those that are given in most rounds, or that would do something in this one. */
export const mainOrders = () =>
  entries()
    .filter((entry) => pressing(entry) && !entry.whyNot)
    .map((entry) => section(entry.word, labelOf(entry.word), controls(entry)));

/** @param {Entry} entry */
function lesserOrder(entry) {
  const help = html("p", { class: "aside" }, entry.help);
  return entry.kind === "flag"
    ? html("section", { class: "flag", "data-key": entry.word }, controls(entry), help)
    : section(entry.word, labelOf(entry.word), help, controls(entry));
}

export function otherOrders() {
  const barred = entries().filter(({ whyNot }) => whyNot);
  const rest = entries().filter((entry) => !entry.whyNot && !pressing(entry));
  const usable = rest.filter(({ qualifies }) => !entryFor(qualifies)?.whyNot);
  const useless = rest.filter((entry) => !usable.includes(entry));
  /** @param {Entry} entry @param {string} why */
  const refusal = ({ word }, why) => html("li", {}, html("b", {}, `${labelOf(word)}: `), `${why}.`);
  return [
    usable.length && drawer("more", "More orders", usable.map(lesserOrder)),
    barred.length &&
      drawer(
        "barred",
        "What she cannot do, and why",
        html(
          "ul",
          { class: "aside" },
          barred.map((entry) => refusal(entry, entry.whyNot)),
          useless.map((entry) => refusal(entry, `it goes with ${entry.qualifies}`)),
        ),
      ),
  ];
}

/** All that she can be ordered to do about another ship: where to sail, and then what to do there. @param {string} name */
export function ordersAbout(name) {
  const sailing = ["chase", "follow"];
  const about = entries()
    .filter(({ kind, qualifies }) => kind === "ship" && !entryFor(qualifies)?.whyNot)
    .sort((one, other) => +sailing.includes(other.word) - +sailing.includes(one.word))
    .flatMap(({ word, options }) =>
      options
        .filter(({ value, allowed }) => value === name && allowed)
        .map((option) => choice(word, option, labelOf(word))),
    );
  return about.length
    ? html("div", { class: "choices" }, about)
    : html("p", { class: "aside" }, helm.menu ? "No order concerns her." : "Working it out…");
}
