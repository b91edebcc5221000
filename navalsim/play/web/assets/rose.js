// The compass rose by which she steers: each heading with the rounds that the turn takes, and the chance of irons.

import { entryFor, helm, order, ownShip } from "./helm.js";
import { toast } from "./link.js";
import { latestSheet, placeOf } from "./parts.js";
import { COMPASS, ahead, replay, svg } from "./replay.js";

const CENTRE = { x: 0, y: 0 };
const [INNER, OUTER] = [44, 100];
export const HULL = "M0-1C.3-.6.36-.1.3.85H-.3C-.36-.1-.3-.6 0-1Z";

/** @param {number} degrees */
function wedge(degrees) {
  /** @param {number} turn @param {number} radius */
  const at = (turn, radius) => Object.values(ahead(CENTRE, degrees + turn, radius)).join(" ");
  return `M${at(-15, INNER)}L${at(-15, OUTER)}A${OUTER} ${OUTER} 0 0 1 ${at(15, OUTER)}L${at(15, INNER)}A${INNER} ${INNER} 0 0 0 ${at(-15, INNER)}`;
}

/** @param {[number, number]} rounds */
const span = ([least, most]) => (least < most ? `${least}–${most}` : most ? String(most) : "now");

/** @param {string} name @param {number} degrees @param {number} now */
function point(name, degrees, now) {
  const entry = entryFor("steer");
  const option = entry?.options.find(({ value }) => value === name);
  const turning = entry?.options.length === 1 && !entry.options[0].turn ? entry.options[0] : null;
  const holding = degrees === now;
  const whyNot = turning ? turning.gives : holding ? "" : (option?.whyNot ?? "");
  const orders = ownShip()?.orders ?? {};
  const chosen = turning ? turning === option : name === (orders.steer ?? helm.plan?.steer ?? COMPASS[now / 30]);
  const choose = () => {
    helm.mark = null;
    if (whyNot) toast(turning ? `She is turning already: ${whyNot}.` : `She cannot steer ${name}: ${whyNot}.`);
    else order({ steer: name });
  };
  const { x, y } = ahead(CENTRE, degrees, 76);
  const lines = option?.turn ? [span(option.turn.rounds), option.turn.irons && `${option.turn.irons}%`] : [];
  const top = y + 4 - 5.5 * lines.filter(Boolean).length;
  return svg(
    "g",
    {
      role: "button",
      tabindex: 0,
      "aria-label": `Steer ${name}`,
      "aria-description": whyNot || option?.gives,
      "aria-pressed": chosen,
      class: whyNot ? "barred" : null,
      onclick: choose,
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && choose(),
    },
    svg("path", { d: wedge(degrees) }),
    svg("text", { x, y: top }, name),
    lines.map(
      (line, row) => line && svg("text", { x, y: top + 11 * (row + 1), class: row ? "irons" : "rounds" }, line),
    ),
  );
}

export function rose() {
  const { heading } = latestSheet(placeOf(helm.name));
  const { wind } = replay.battle.rounds[replay.battle.rounds.length - 1];
  return svg(
    "svg",
    { id: "rose", viewBox: "-101 -101 202 202", role: "group", "aria-label": "Heading" },
    COMPASS.map((name, place) => point(name, 30 * place, heading)),
    wind.force &&
      svg("path", {
        class: "breeze",
        d: "M-5-40 0-35 5-40M-5-34 0-29 5-34",
        transform: `rotate(${30 * COMPASS.indexOf(wind.from)})`,
      }),
    svg("path", { class: "own-hull", d: HULL, transform: `rotate(${heading}) scale(23)` }),
  );
}
