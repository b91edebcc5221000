// The bar at the foot of every screen: how the round stands, and the one button that moves it on.

import { act, reconnect, table } from "./link.js";
import { button, listed, update, when } from "./parts.js";
import { html, replay } from "./replay.js";

/** @typedef {import("./messages.js").Status} Status */

const SETTLING = 500; // milliseconds. A tap that was meant for one round must not fall in the next
const CONDITIONS = {
  lost: "Out of touch with the table. Trying again…",
  refused: "The table does not answer to this link.",
  replaced: "This seat is open on too many screens.",
};
const bar = /** @type {HTMLElement} */ (document.getElementById("bar"));
let [turn, settled] = [-1, true];

/** @param {Status} status */
function news(status) {
  const { over, running, rolling, held, trouble, waitingFor, waitingForOthers } = status;
  const late = listed([...waitingFor, ...(waitingForOthers ? [waitingFor.length ? "others" : "other players"] : [])]);
  if (trouble) return status.role === "referee" ? "Something is wrong: see above" : "The referee has a fault to see to";
  if (over) return "The battle is over";
  if (status.role === "player" && status.roll) return "Your roll";
  if (rolling) return `Dice from ${late}`;
  if (running) return "Playing…";
  if (status.role === "player" && !status.ready && status.ships.some((ship) => ship.commanded))
    return late || status.alone ? "Give your orders" : "Waiting only for you";
  if (status.role === "screen" && !replay.battle.ships.length) return "No ship is in sight of every player";
  return late ? `Waiting for ${late}` : held ? "The referee holds the round" : "Nobody is waited for";
}

/** @param {Status} status */
function mainButton(status) {
  const { over, running, rolling } = status;
  const main = { id: "main", class: "push main", "data-key": "main", disabled: when(!settled || running) };
  if (table.condition === "replaced") return button("Use this one", reconnect, { ...main, disabled: null });
  if (table.condition !== "open") return null;
  if (!replay.shown.latest)
    return button("To the present", () => replay.seek(Infinity), { ...main, class: "push", disabled: null });
  if (status.role === "player" && !over) {
    const ready = status.ready || running;
    return button(ready ? "Ready ✓" : "Ready", () => act("ready", { ready: !ready }), {
      ...main,
      "aria-pressed": ready,
    });
  }
  if (status.role !== "referee") return null;
  if (over) return button("Play on", () => act("playon", { rounds: 1 }), main);
  if (rolling) return button("Roll for them", () => act("go", { run_on: false }), { ...main, disabled: null });
  return button("Play the round", () => act("go", { run_on: false }), main);
}

export function drawBar() {
  const { status, condition } = table;
  if (status && status.turn !== turn) {
    const now = (turn = status.turn);
    settled = false;
    setTimeout(() => now === turn && ((settled = true), drawBar()), SETTLING);
  }
  const seat = status && { player: status.name, referee: "Referee", screen: "" }[status.role];
  const title = status ? [status.over ? "" : `Round ${status.round}`, seat].filter(Boolean).join(" · ") : "";
  update(
    bar,
    html(
      "p",
      { role: "status" },
      html("b", {}, title),
      html(
        "span",
        {},
        condition === "open" && status ? news(status) : CONDITIONS[condition === "open" ? "lost" : condition],
      ),
    ),
    status && mainButton(status),
  );
}
