// The sides' standing, the list of ships, and one ship's sheet. Gauges are shown as the ruleset names them.

const meter = (share, colour) =>
  html("span", { class: "meter" }, html("i", { style: `width:${percent(clamp(share))};background:${colour}` }));
const markOf = (side) => html("span", { class: "mark", style: `color:${side.colour}` }, side.mark);
let fleets, roster;
derived(() => (fleets = battle.sides.map((_, side) => SHIPS.filter((ship) => battle.ships[ship].side === side))));

function drawSides(round) {
  fill(
    $("sides"),
    battle.sides.map((side, place) => {
      const fighting = fleets[place].filter((ship) => sheetOf(ship, round).fate === "afloat").length;
      return html(
        "li",
        {},
        html("b", {}, markOf(side), side.name),
        html("small", {}, `${fighting} of ${fleets[place].length} in action`),
        meter(battle.strength[round][place], side.colour),
      );
    }),
  );
}

function buildRoster() {
  roster = SHIPS.map((ship) => html("button", { class: "entry", onclick: () => pickShip(ship) }));
  fill(
    $("roster"),
    battle.sides.map((side, place) => [
      html("h3", {}, markOf(side), side.name, side.aim && html("small", {}, `must ${side.aim}`)),
      fleets[place].map((ship) => roster[ship]),
    ]),
  );
}

function drawRoster(round) {
  for (const ship of SHIPS) {
    const [{ name, type }, sheet] = [battle.ships[ship], sheetOf(ship, round)];
    roster[ship].classList.toggle("out", sheet.fate !== "afloat");
    fill(
      roster[ship],
      html("span", {}, name, html("small", {}, type)),
      html("em", {}, plightOf(sheet)),
      meter(shareLeft(sheet.hull), sideOf(ship).colour),
    );
  }
}

function trackRow(name, [left, full], before, colour) {
  const change = left - before[0];
  return html(
    "div",
    { class: "gauge" },
    html("span", {}, capitalised(spaced(name))),
    meter(left / full, colour),
    html("b", {}, `${left}/${full}`),
    html("em", {}, change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : ""),
  );
}

function factOf(name, value) {
  const { label, per = 1 } = battle.gauges[name] ?? {};
  return [
    label || capitalised(spaced(name)),
    typeof value === "string" ? value.replaceAll("-", " ") : String(value / per),
  ];
}

/** Gauges with no full value. One that stands at nothing is not worth a line. */
function particularsOf(sheet) {
  const { [battle.roles.next_heading]: next, ...gauges } = sheet.gauges;
  const turning = reading(sheet, "turn");
  const plain = Object.entries(gauges).filter(([, value]) => value && value !== "no" && !Array.isArray(value));
  const facts = [
    ["Hex", `[${sheet.at.join(", ")}]`],
    ["Heading", COMPASS[sheet.heading / 30] + (turning && COMPASS[next] ? `, coming to ${COMPASS[next]}` : "")],
    ["Speed", counted(sheet.speed, "hex", "hexes")],
    ...plain.map(([name, value]) => factOf(name, value)),
  ];
  return html(
    "dl",
    { class: "facts" },
    facts.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
  );
}

function orderOf([word, value]) {
  if (word === "fire") return value === false ? "hold fire" : value === true ? "fire at will" : `fire at ${value}`;
  const aimed = ["ram", "shear", "grapple", "board"].includes(word);
  return value === true
    ? `${spaced(word)}${aimed ? " any enemy" : ""}`
    : `${spaced(word)} ${value === false ? "no" : value}`;
}

function ordersOf(ship, round) {
  if (!round || sheetOf(ship, round - 1).fate !== "afloat") return null;
  const orders = Object.entries(battle.rounds[round].orders[ship] ?? {}).map(orderOf);
  return [
    html("h4", {}, `Orders for round ${round}`),
    html(
      "p",
      { class: "orders" },
      (orders.length ? orders : ["carry on"]).map((order) => html("span", {}, order)),
    ),
  ];
}

const peopleOf = ({ people }) =>
  people && [
    html("h4", {}, "Aboard"),
    html(
      "ul",
      {},
      people.map(({ name, fate, hits }) =>
        html("li", {}, `${name}: ${fate} `, html("small", {}, `${hits.join(" of ")} hits left`)),
      ),
    ),
  ];

function arcsOf(ship) {
  const { arcs } = battle.ships[ship];
  return (
    arcs.length > 0 && [
      html("h4", {}, "Arcs"),
      html(
        "ul",
        { class: "arcs" },
        arcs.map((arc, place) =>
          html(
            "li",
            {},
            html("i", { style: `color:${ARC_COLOURS[place % ARC_COLOURS.length]}` }),
            `${capitalised(arc.name)}: ${arc.to - arc.from === 180 ? "all round" : `${arc.from}° to ${arc.to}° off the bow`}, ${counted(arc.range, "hex", "hexes")}`,
          ),
        ),
      ),
    ]
  );
}

function drawSheet(round) {
  const { ship } = state;
  $("roster").hidden = ship !== null;
  if (ship === null) {
    fill($("sheet"));
    return drawRoster(round);
  }
  const [{ name, type, shape, captain }, side] = [battle.ships[ship], sideOf(ship)];
  const [before, now] = [round - 1, round].map((when) => sheetOf(ship, when));
  const tracks = (sheet) => ({ hull: sheet.hull, people: sheet.hands, ...sheet.gauges });
  const lines = linesOf(round).filter((line) => shipsOf(line).includes(ship) && (line.weight > DETAIL || line.cue));
  return fill(
    $("sheet"),
    html(
      "button",
      { class: "dismiss", "aria-label": "Put the sheet away", onclick: () => pickShip(null) },
      icon("close"),
    ),
    html("h2", {}, markOf(side), name, html("em", {}, plightOf(now))),
    html("p", { class: "scene" }, `${side.name}: ${type}${shape === "monster" ? "" : `, ${captain} captain`}`),
    Object.entries(tracks(now))
      .filter(([, value]) => Array.isArray(value) && value[1])
      .map(([track, value]) => trackRow(track, value, tracks(before)[track], side.colour)),
    ordersOf(ship, round),
    html("h4", {}, round ? `After round ${round}` : "At the start"),
    particularsOf(now),
    peopleOf(now),
    arcsOf(ship),
    lines.length > 0 && [html("h4", {}, "This round"), html("ul", {}, lines.map(entryOf))],
  );
}
