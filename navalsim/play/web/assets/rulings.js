// The referee's word: forms for a ship's sheet, a boarding, the wind and a note.

import { act, table } from "./link.js";
import { button, drawer, form, labelOf, latestSheet, section } from "./parts.js";
import { COMPASS, html, replay } from "./replay.js";

/** @typedef {import("./messages.js").RefereeStatus} RefereeStatus */
/** @typedef {string | number | undefined} Reading */

const PERSONS_FATES = ["unhurt", "wounded", "prisoner", "shipwrecked", "fallen", "drowned"];

export const status = () => /** @type {RefereeStatus} */ (table.status);
/** @param {object} edit */
export const rule = (edit) => act("rule", { number: status().edits, edit });
/** What is typed in a form lasts until something is ruled or played. @param {string} name */
const keyOf = (name) => `${name} ${status().turn} ${status().edits}`;

/** A number, unless it has `words`. @param {string} name @param {string} label @param {Reading} value @param {string[]} words */
function field(name, label, value, words = []) {
  const options = [...new Set([...(value === undefined ? [""] : []), ...words, String(value ?? "")])];
  const input = words.length
    ? html(
        "select",
        { name },
        options.map((word) => html("option", { value: word, selected: word === value ? "" : null }, word)),
      )
    : html("input", { name, type: "number", value: value ?? "" });
  return html("label", {}, html("small", {}, label), input);
}

/**
 * A form that rules whichever of its readings are changed.
 * @param {string} key
 * @param {{ name: string, label: string, value: Reading, words?: string[] }[]} readings
 * @param {(changed: Record<string, string | number>) => object} editOf
 */
function changer(key, readings, editOf) {
  /** @param {Record<string, string>} typed */
  const submit = (typed) => {
    const changed = readings.filter(({ name, value }) => typed[name] !== "" && typed[name] !== String(value));
    const values = changed.map(({ name, words }) => [name, words?.length ? typed[name] : Number(typed[name])]);
    if (values.length) rule(editOf(Object.fromEntries(values)));
  };
  return form(
    keyOf(key),
    submit,
    html(
      "div",
      { class: "fields" },
      readings.map(({ name, label, value, words }) => field(name, label, value, words)),
    ),
    html("button", { class: "push" }, `Change ${key}`),
  );
}

/** @param {number} ship */
function sheetForm(ship) {
  const [{ name }, sheet] = [replay.battle.ships[ship], /** @type {any} */ (latestSheet(ship))];
  const [column, row] = sheet.at;
  const values = { ...sheet.gauges, ...sheet, heading: COMPASS[sheet.heading / 30] };
  values.side = replay.battle.sides[sheet.side].name;
  const readings = Object.entries(status().editable)
    .filter(([key]) => key !== "at")
    .map(([key, words]) => {
      const [value, full] = [values[key]].flat();
      return { name: key, label: labelOf(key) + (full === undefined ? "" : ` of ${full}`), value, words };
    });
  const place = [
    { name: "column", label: "Column", value: column },
    { name: "row", label: "Row", value: row },
  ];
  if (sheet.reserve)
    return form(
      keyOf("reserve"),
      (typed) => rule({ add: name, at: [+typed.column, +typed.row], heading: typed.heading }),
      html(
        "div",
        { class: "fields" },
        place.map((each) => field(each.name, each.label, each.value)),
        field("heading", "Heading", values.heading, COMPASS),
      ),
      html("button", { class: "push" }, "Bring her in"),
    );
  return [
    changer(
      "her sheet",
      [...readings.slice(0, 2), ...place, ...readings.slice(2)],
      ({ column: x, row: y, ...rest }) => ({
        ship: name,
        ...rest,
        ...((x ?? y) === undefined ? {} : { at: [x ?? column, y ?? row] }),
      }),
    ),
    /** @type {{ name: string, fate: string, hits: number[] }[]} */ (sheet.people ?? []).map((person) =>
      changer(
        person.name,
        [
          { name: "hits", label: `${person.name}: hits`, value: person.hits[0] },
          { name: "fate", label: "Fate", value: person.fate, words: PERSONS_FATES },
        ],
        (changed) => ({ person: person.name, ...changed }),
      ),
    ),
  ];
}

/** @param {number} ship */
function boarding(ship) {
  const { ships } = replay.battle;
  const [x, y] = latestSheet(ship).at;
  /** @param {number} other */
  const apart = (other) => Math.hypot(latestSheet(other).at[0] - x, latestSheet(other).at[1] - y);
  const others = [...ships.keys()]
    .filter((other) => latestSheet(other).side !== latestSheet(ship).side && latestSheet(other).fate === "afloat")
    .sort((one, other) => apart(one) - apart(other))
    .map((other) => ships[other].name);
  return (
    others.length &&
    drawer(
      "boarding",
      "Settle a boarding",
      form(
        keyOf("boarding"),
        ({ outcome, enemy, lost, felled }) =>
          rule({ ship: ships[ship].name, [outcome]: enemy, lost: +lost, felled: +felled }),
        html(
          "div",
          { class: "fields" },
          field("outcome", ships[ship].name, "takes", ["takes", "repels"]),
          field("enemy", "Enemy", others[0], others),
          field("lost", "Her losses", 0),
          field("felled", "The enemy's", 0),
        ),
        html("button", { class: "push" }, "Settle it"),
      ),
    )
  );
}

export function shipRulings() {
  const { ship } = replay.shown;
  /** @param {Event & { target: HTMLSelectElement }} event */
  const onchange = ({ target }) => replay.pickShip(target.selectedIndex ? target.selectedIndex - 1 : null);
  const names = ["Choose a ship…", ...replay.battle.ships.map(({ name }) => name)];
  const options = names.map((name, place) => html("option", { selected: place - 1 === ship ? "" : null }, name));
  return section(
    `ship ${ship}`,
    "A ship",
    html(
      "p",
      { class: "buttons" },
      html("select", { "aria-label": "Ship", onchange }, options),
      ship !== null && status().hasSecrets && button("Reveal her", () => rule({ reveal: names[ship + 1] })),
    ),
    ship === null
      ? html("p", { class: "aside" }, "Tap a ship on the chart for her sheet. Drag her to move her.")
      : [boarding(ship), drawer("sheet", "Edit her sheet", sheetForm(ship))],
  );
}

export function otherRulings() {
  const { wind } = replay.battle.rounds[replay.battle.rounds.length - 1];
  const readings = [
    { name: "from", label: "From", value: wind.from, words: COMPASS },
    { name: "force", label: `Force, ${status().forces.join(" to ")}`, value: wind.force },
  ];
  return [
    drawer(
      "wind",
      "The wind",
      changer("the wind", readings, (changed) => changed),
    ),
    drawer(
      "note",
      "A note for the story",
      form(
        keyOf("note"),
        ({ note }) => rule({ note }),
        html("input", { name: "note", required: "", maxlength: 2000, autocomplete: "off", "aria-label": "Note" }),
        html("button", { class: "push" }, "Write it"),
      ),
    ),
  ];
}
