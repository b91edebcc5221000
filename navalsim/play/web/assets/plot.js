// Her plan on the chart, and what a tap there means.

import { TAB, entryFor, helm, order, ownShip, status, takingOrders, turnTo } from "./helm.js";
import { latestSheet, placeOf } from "./parts.js";
import { COMPASS, ahead, bearing, corners, polyline, replay, svg } from "./replay.js";
import { HULL } from "./rose.js";

/** @typedef {import("./replay.js").Chart} Chart */
/** @typedef {import("./replay.js").Hex} Hex */

/** @type {Chart["place"]} */
let place;

/** The hexes that she has been told to make for. @returns {Hex[]} */
export function waypoints() {
  const { goto, route } = ownShip()?.orders ?? {};
  return /** @type {Hex[]} */ (goto ? [goto] : route || []);
}

/** @param {Chart} chart @param {Hex} hex */
export const outline = (chart, hex) =>
  svg("path", { class: "spot", d: `${polyline(corners(chart.place(hex), Math.max(7, chart.scale / Math.sqrt(3))))}Z` });

/** @param {Chart} chart */
function drawPlan(chart) {
  place = chart.place;
  const ship = placeOf(helm.name);
  if (!chart.latest || !helm.plan || !takingOrders() || !chart.figures[ship]) return null;
  const { track, heading, steer } = helm.plan;
  const figure = chart.figures[ship];
  const hexes = [figure, ...track.map(chart.place)];
  const end = hexes[hexes.length - 1];
  // By the middle of each hex side that she crosses, which takes the zigzag out.
  const crossings = hexes
    .slice(1)
    .map(({ x, y }, step) => ({ x: (x + hexes[step].x) / 2, y: (y + hexes[step].y) / 2 }));
  const course = steer ? 30 * COMPASS.indexOf(steer) : heading;
  const tip = ahead(end, course, figure.size / 2 + 34);
  const targets = [helm.target, ...Object.values(ownShip()?.orders ?? {})].map(
    (name) => chart.figures[placeOf(String(name))],
  );
  return [
    svg("path", { class: "intended", d: polyline([figure, ...crossings, end]) }),
    track.length &&
      svg("path", {
        class: "ghost",
        d: HULL,
        transform: `translate(${end.x} ${end.y}) rotate(${heading}) scale(${figure.size / 2})`,
      }),
    course !== heading &&
      svg("path", {
        class: "bearing",
        d: polyline([end, tip]) + polyline([ahead(tip, course + 150, 9), tip, ahead(tip, course - 150, 9)]),
      }),
    waypoints().length && svg("path", { class: "onward", d: polyline([end, ...waypoints().map(chart.place)]) }),
    (waypoints().length ? waypoints() : helm.mark ? [helm.mark.hex] : []).map((hex) => outline(chart, hex)),
    [...new Set(targets)].map(
      (other) =>
        other && svg("circle", { class: "quarry", cx: other.x, cy: other.y, r: Math.max(15, 0.7 * other.size) }),
    ),
  ];
}

/** The heading that she can take which is nearest to a hex's bearing. @param {Hex} hex */
function headingFor(hex) {
  const { at, heading } = latestSheet(placeOf(helm.name));
  const wanted = bearing(place(at), place(hex));
  /** @param {string} name */
  const off = (name) => Math.abs(((30 * COMPASS.indexOf(name) - wanted + 900) % 360) - 180);
  const barred =
    entryFor("steer")
      ?.options.filter(({ whyNot }) => whyNot)
      .map(({ value }) => value) ?? [];
  return COMPASS.filter((name) => name === COMPASS[heading / 30] || !barred.includes(name)).sort(
    (one, other) => off(one) - off(other),
  )[0];
}

/** @param {import("./replay.js").Spot} spot */
function tap({ hex, ship }) {
  const { tab, latest } = replay.shown;
  if (tab !== TAB || !latest) return false;
  const name = ship === null ? null : replay.battle.ships[ship].name;
  if (name && status().ships.some((own) => own.name === name)) {
    helm.target = null;
    turnTo(name);
  } else if (!takingOrders()) {
    return false;
  } else if (name) {
    Object.assign(helm, { target: name === helm.target ? null : name, mark: null });
  } else {
    Object.assign(helm, { target: null, mark: { hex, heading: headingFor(hex), route: waypoints() } });
    order({ goto: hex });
  }
  helm.draw();
  document.getElementById(TAB)?.scrollTo(0, 0);
  return true;
}

export function wireChart() {
  replay.overlay(drawPlan);
  replay.listen({ tap });
}
