// The referee's panel, and dragging a ship.

import { act } from "./link.js";
import { button, orderInWords, section, toggle, update, when } from "./parts.js";
import { outline } from "./plot.js";
import { html, polyline, replay, svg } from "./replay.js";
import { otherRulings, rule, shipRulings, status } from "./rulings.js";

const TAB = "referee";

/** @type {{ ship: number, hex: import("./replay.js").Hex } | null} */
let dragged = null;

/** @param {import("./messages.js").RefereeStatus["seats"][number]} seat */
function seatRow({ name, ready, awaited, online, orders }) {
  const state = !awaited ? "not waited for" : ready ? "ready" : "not ready";
  return html(
    "li",
    { "data-key": name },
    html("b", {}, name),
    html("span", { class: !awaited ? "aside" : ready ? "gain" : "loss" }, state + (online ? "" : ", away")),
    orders.map(({ ship, orders: hers }) => {
      const told = Object.entries(hers).map(([word, value]) => orderInWords(word, value));
      return html("small", {}, `${ship}: ${told.join(" · ") || "as she goes"}`);
    }),
  );
}

function rounds() {
  const { round, over, held, running } = status();
  const shown = replay.shown.round;
  return section(
    "rounds",
    "Rounds",
    html(
      "p",
      { class: "buttons" },
      button("Undo a round", () => act("undo", { to: round - 2 }), { disabled: when(round < 2) }),
      button("Redo", () => act("redo")),
      !over &&
        button("Run on", () => act("go", { run_on: true }), {
          disabled: when(running),
          title: "Play until there is something to decide",
        }),
      shown < round - 2 && button(`Undo all after round ${shown}`, () => act("undo", { to: shown })),
    ),
    !over && toggle("Hold the round", held, (on) => act("hold", { held: on }), "It does not begin when all are ready."),
  );
}

function contents() {
  const { troubles, seats, question, rulings, edits, over } = status();
  return [
    [...troubles, question].map((words) => words && html("p", { class: "notice" }, words)),
    seats.length && !over && section("seats", "Players", html("ul", { id: "seats" }, seats.map(seatRow))),
    rounds(),
    edits &&
      section(
        "rulings",
        "Rulings, told with the next round",
        html(
          "ul",
          { id: "rulings" },
          rulings.map((words) => html("li", {}, words)),
        ),
        html(
          "p",
          { class: "buttons" },
          button("Take back the last", () => act("retract", { number: edits - 1 })),
        ),
      ),
    !over && [shipRulings(), otherRulings()],
  ];
}

/** @param {import("./replay.js").Spot} spot @returns {import("./replay.js").Drag | null} */
function drag({ ship, hex: from }) {
  if (ship === null || !replay.shown.latest || status().over || status().running) return null;
  return {
    move: ({ hex }) => void (dragged = { ship, hex }),
    cancel: () => void (dragged = null),
    drop({ hex }) {
      dragged = null;
      if (String(hex) !== String(from)) rule({ ship: replay.battle.ships[ship].name, at: hex });
    },
  };
}

/** Set the page up for the referee. Gives what to call when the status changes. */
export function seatReferee() {
  const panel = replay.addTab(TAB, "Referee");
  const draw = () => update(panel, contents());
  replay.listen({ drag });
  replay.overlay(
    (chart) =>
      dragged && [
        svg("path", { class: "onward", d: polyline([chart.figures[dragged.ship], chart.place(dragged.hex)]) }),
        outline(chart, dragged.hex),
      ],
  );
  replay.showTab(TAB);
  let picked = replay.shown.ship;
  replay.watch(({ ship }) => {
    draw();
    if (ship !== picked && ship !== null)
      panel.querySelector('[data-key^="ship "]')?.scrollIntoView({ block: "nearest" });
    picked = ship;
  });
  return draw;
}
