// Real dice: choosing which to roll, and giving their faces.

import { status } from "./helm.js";
import { act } from "./link.js";
import { button, drawer, form, labelOf, section, toggle } from "./parts.js";
import { html } from "./replay.js";

const EVERY_ROLL = "all";
const MOST_BUTTONS = 20;

/** @param {import("./messages.js").Roll} roll */
export function diceTray({ number, question, die, count }) {
  /** @param {number[]} faces */
  const give = (faces) => act("throw", { number, faces });
  const sides = count === 1 && die.startsWith("d") ? Number(die.slice(1)) : Infinity;
  const label =
    count > 1 ? `The ${count} faces, with spaces or dots between` : die.startsWith("d") ? "Its face" : "Their total";
  const faces = () =>
    Array.from({ length: sides }, (_, face) => button(String(face + 1), () => give([face + 1]), { class: "die" }));
  return section(
    `roll ${status().turn} ${number}`,
    "Your roll",
    html("p", { id: "question" }, question),
    sides > MOST_BUTTONS && html("p", { class: "aside" }, `${label}:`),
    sides <= MOST_BUTTONS
      ? html("div", { class: "choices" }, faces())
      : form(
          "faces",
          ({ typed }) => give((typed.match(/\d+/g) ?? []).map(Number)),
          html("input", {
            name: "typed",
            inputmode: "decimal",
            required: "",
            pattern: "[0-9][0-9 .,]*",
            autocomplete: "off",
            "aria-label": label,
          }),
          html("button", { class: "push main" }, "Enter"),
        ),
    html(
      "p",
      { class: "buttons" },
      button("Roll it for me", () => give([])),
    ),
  );
}

export function preferences() {
  const { everyRound, dice, rolls } = status();
  /** @param {object} change */
  const prefer = (change) => act("prefer", { every_round: everyRound, dice, ...change });
  const chosen = dice.includes(EVERY_ROLL) ? rolls.map(({ name }) => name) : dice;
  const usual = rolls.filter((roll) => roll.usual).map(({ name }) => name);
  return drawer(
    "preferences",
    "Pace and dice",
    toggle(
      "Stop after every round",
      everyRound,
      (on) => prefer({ every_round: on }),
      "Otherwise play runs on until there is something to decide.",
    ),
    toggle(
      "Roll my own dice",
      dice.length > 0,
      (on) => prefer({ dice: on ? usual : [] }),
      "The round waits while you throw them.",
    ),
    dice.length &&
      html(
        "div",
        { class: "inset" },
        [...rolls]
          .sort((one, other) => +other.usual - +one.usual)
          .map(({ name, what }) =>
            toggle(
              labelOf(name),
              chosen.includes(name),
              (on) => prefer({ dice: on ? [...chosen, name] : chosen.filter((other) => other !== name) }),
              what,
            ),
          ),
      ),
  );
}
