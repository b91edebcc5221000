// A player's panel.

import { diceTray, preferences } from "./dice.js";
import { TAB, askForHint, entryFor, helm, keepUp, order, ownShip, showArcs, status, turnTo } from "./helm.js";
import { act } from "./link.js";
import { choice, mainOrders, ordersAbout, otherOrders } from "./menu.js";
import { button, labelOf, latestSheet, orderInWords, placeOf, roughly, section, sentence, update } from "./parts.js";
import { wireChart } from "./plot.js";
import { COMPASS, html, icon, replay } from "./replay.js";
import { rose } from "./rose.js";

/** @typedef {import("./messages.js").OwnShip} OwnShip */
/** @typedef {import("./replay.js").Children} Children */

const MOST_NEWS = 6;

/** @param {string} key @param {Children} title @param {() => void} forget @param {Children[]} children */
function card(key, title, forget, ...children) {
  const onclick = () => (forget(), helm.draw());
  const close = html("button", { class: "shut", "aria-label": "Close", onclick }, icon("close"));
  return html("section", { class: "card", "data-key": key }, html("h3", {}, title), close, children);
}

/** @param {string} name */
function standing(name) {
  const { hull, hands, plights } = latestSheet(placeOf(name));
  return html("small", {}, [`hull ${hull.join("/")}`, `${hands[0]} hands`, ...plights.slice(0, 2)].join(" · "));
}

/** Whatever she has tapped or asked for. */
function cards() {
  const { target, mark, hint } = helm;
  const straight = entryFor("steer")?.options.find(({ value }) => value === mark?.heading);
  const told = Object.entries(hint ?? {}).map(([word, value]) => orderInWords(word, value));
  const heed = () => act("heed", { ship: helm.name }).then(() => ((helm.hint = null), helm.draw()));
  return [
    target && card("target", [target, standing(target)], () => (helm.target = null), ordersAbout(target)),
    mark &&
      card(
        "mark",
        `Hex [${mark.hex.join(", ")}]`,
        () => (helm.mark = null),
        html(
          "div",
          { class: "choices" },
          choice("goto", { value: mark.hex }, "Make for it", "her navigator steers"),
          choice("steer", { value: mark.heading }, `Steer ${mark.heading}`, straight?.gives ?? "as she goes"),
          mark.route.length && choice("route", { value: [...mark.route, mark.hex] }, "Add to route"),
        ),
      ),
    hint &&
      card(
        "hint",
        "Her captain would order",
        () => (helm.hint = null),
        html("p", {}, `${told.join(" · ") || "As she goes, at full speed"}`),
        html("p", { class: "buttons" }, button("Make it so", heed, { class: "push main" })),
      ),
  ];
}

/** @param {OwnShip} ship */
function outlook({ orders }) {
  const { plan } = helm;
  if (!plan) return html("p", { class: "aside" }, "Working it out…");
  const { hull, people, own_hull, own_people, lashed } = plan.expected;
  /** @param {string} name @param {Children} value @param {string} [style] */
  const fact = (name, value, style) => [html("dt", {}, name), html("dd", { class: style }, value)];
  /** @param {string} name @param {number[]} amounts @param {string} style */
  const harm = (name, amounts, style) => {
    const parts = amounts.flatMap((amount, kind) =>
      amount < 0.05 ? [] : `${roughly(amount)} ${kind ? "crew" : "hull"}`,
    );
    return parts.length ? fact(name, parts.join(", "), style) : fact(name, "nothing");
  };
  const turning = plan.steer && plan.steer !== COMPASS[latestSheet(placeOf(helm.name)).heading / 30];
  const waiting = Object.entries(plan.waiting).filter(([word]) => word in orders);
  return [
    html(
      "dl",
      { id: "outlook" },
      fact("Course", turning ? `${plan.steer} ${plan.turn}` : COMPASS[plan.heading / 30]),
      fact("Speed", String(plan.speed)),
      harm("Deals", [hull, people], "gain"),
      harm("Takes", [own_hull, own_people], "loss"),
      lashed >= 0.02 && fact("Lashed", `${Math.round(100 * lashed)}%`),
    ),
    waiting.map(([word, why]) => html("small", {}, `${labelOf(word)} must wait: ${why}.`)),
  ];
}

function legend() {
  const turns = entryFor("steer")?.options.flatMap(({ turn }) => turn ?? []) ?? [];
  const irons = turns.some((turn) => turn.irons) && [", and the ", html("span", { class: "loss" }, "chance of irons")];
  return turns.length && ["Under each heading: the rounds to turn", irons, "."];
}

/** @param {OwnShip} ship */
function given({ orders }) {
  const each = Object.entries(orders).map(([word, value]) =>
    html(
      "button",
      { "data-key": word, title: "Withdraw this order", onclick: () => order({ [word]: null }) },
      orderInWords(word, value),
      icon("close"),
    ),
  );
  return html(
    "p",
    { id: "given", "data-key": "given" },
    each.length ? each : html("small", {}, "Tap a heading, a hex or an enemy. ", legend()),
  );
}

/** The weightiest of what has been told since she last gave orders. */
function news() {
  const lines = replay.battle.lines.filter(({ round, weight }) => round > Math.max(0, helm.since) && weight > 0);
  const chief = [...lines]
    .reverse()
    .sort((one, other) => other.weight - one.weight)
    .slice(0, MOST_NEWS);
  const told = lines.filter((line) => chief.includes(line));
  return (
    told.length &&
    section(
      "news",
      "What happened",
      html(
        "ul",
        { id: "news" },
        told.map(({ round, text }) => html("li", {}, html("small", {}, String(round)), text)),
      ),
    )
  );
}

function fleet() {
  const { ships } = status();
  /** @param {OwnShip} ship */
  const tab = ({ name, commanded, orders }) =>
    html(
      "button",
      { class: "choice", "aria-pressed": name === helm.name, "data-key": name, onclick: () => turnTo(name) },
      html("b", {}, name),
      html(
        "small",
        {},
        commanded
          ? (Object.entries(orders).map(([word, value]) => orderInWords(word, value))[0] ?? "As she goes")
          : "Her captain's",
      ),
    );
  return (
    ships.length > 1 && html("div", { id: "own-ships", class: "choices strip", "data-key": "fleet" }, ships.map(tab))
  );
}

/** Take or hand over all of her ships at once, if that is more than one. @param {boolean} taken */
function commandAll(taken) {
  const ships = status().ships.filter(({ commanded }) => commanded !== taken);
  const press = () => ships.forEach(({ name }) => act("command", { ship: name, taken }));
  return ships.length > 1 && button(taken ? "Take them all" : "Hand over all", press);
}

/** @param {OwnShip} ship */
function signal({ name, orders }) {
  const others = status().ships.filter((ship) => ship.commanded && ship.name !== name);
  const press = () => others.forEach((ship) => act("order", { ship: ship.name, orders }));
  return (
    others.length &&
    Object.keys(orders).length &&
    html("p", { class: "buttons", "data-key": "signal" }, button("The same for all my ships", press))
  );
}

/** @param {OwnShip} ship */
function ordersFor(ship) {
  /** @param {boolean} taken */
  const command = (taken) => () => act("command", { ship: ship.name, taken });
  const title = html("h3", {}, ship.name, standing(ship.name));
  if (!ship.commanded)
    return [
      section(
        "captain",
        "",
        title,
        html("p", { class: "aside" }, "Her captain has her."),
        html("p", { class: "buttons" }, button("Take command", command(true)), commandAll(true)),
      ),
      news(),
    ];
  return [
    cards(),
    html(
      "section",
      { id: "conn", "data-key": "conn" },
      rose(),
      html("div", {}, title, outlook(ship), html("p", { class: "buttons" }, button("Hint", askForHint))),
    ),
    given(ship),
    signal(ship),
    helm.menu ? mainOrders() : section("pending", "", html("p", { class: "aside" }, "Trying out her other orders…")),
    news(),
    section(
      "aim",
      "Objective",
      html("p", {}, ship.aim),
      html("p", { class: "buttons" }, button("Hand her to her captain", command(false)), commandAll(false)),
    ),
    otherOrders(),
  ];
}

function contents() {
  const { roll, running, over, cause } = status();
  const ship = ownShip();
  if (roll) return diceTray(roll);
  if (over) return [section("end", "", html("h3", {}, replay.battle.verdict)), news()];
  if (!ship)
    return [section("none", "", html("p", { class: "aside" }, sentence("you have no ship in action"))), news()];
  if (running)
    return [
      section("running", "", html("p", { class: "aside" }, "Orders are closed while the round is played.")),
      news(),
    ];
  const notices = [cause, ...ship.contacts].filter(Boolean);
  return [
    fleet(),
    notices.length && html("p", { class: "notice", "data-key": "notice" }, notices.join(" ")),
    ordersFor(ship),
    preferences(),
  ];
}

/** Set the page up for a player. Gives what to call when the status changes. */
export function seatPlayer() {
  const panel = replay.addTab(TAB, "Orders");
  let [turn, rolling, over, tab] = [-1, false, false, ""];
  helm.draw = () => {
    update(panel, contents());
    replay.redraw();
  };
  wireChart();
  replay.showTab(TAB);
  replay.watch((shown) => {
    if (shown.tab !== tab && (tab = shown.tab) === TAB) showArcs();
  });
  return () => {
    keepUp();
    if (status().roll && !rolling) replay.showTab(TAB);
    if (status().over !== over) {
      over = status().over;
      replay.pickShip(null);
      replay.showTab(over ? "story" : TAB);
    }
    if (status().turn !== turn) panel.scrollTo(0, 0);
    [turn, rolling] = [status().turn, !!status().roll];
    helm.draw();
  };
}
