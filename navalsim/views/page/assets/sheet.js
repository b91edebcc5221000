// The sides' standing, the list of ships, and one ship's sheet. Gauges are shown as the ruleset names them.

const meter = (share, colour) =>
  html("span", { class: "meter" }, html("i", { style: `width:${percent(clamp(share))};background:${colour}` }));
const markOf = (side) => html("span", { class: "mark", style: `color:${side.colour}` }, side.mark);

function drawSides(round) {
  fill(
    $("sides"),
    battle.sides.map((side, place) => {
      const fleet = fleetOf(place, round);
      const fighting = fleet.filter((ship) => ["afloat", "unseen"].includes(sheetOf(ship, round).fate)).length;
      return html(
        "li",
        {},
        html("b", {}, markOf(side), side.name),
        html("small", {}, fleet.length ? `${fighting} of ${fleet.length} in action` : "none known"),
        meter(battle.strength[round][place], side.colour),
      );
    }),
  );
}

const standingOf = ({ allies, neutral, aim }) =>
  [neutral && "neutral", allies?.length && `allied with ${allies.join(" and ")}`, aim && `must ${aim}`]
    .filter(Boolean)
    .join("; ");

const rosterButtons = reuser();

/** The buttons last from round to round, so that one can be pressed while the battle plays. */
function rosterEntryOf(ship, round) {
  const [{ name, type }, sheet] = [battle.ships[ship], sheetOf(ship, round)];
  const button = rosterButtons(ship, [], () => html("button", { onclick: () => pickShip(ship) }));
  return fill(
    set(button, { class: sheet.fate === "afloat" ? "entry" : "entry out" }),
    html("span", {}, name, html("small", {}, type)),
    html("em", {}, plightOf(sheet)),
    meter(shareLeft(sheet.hull), sideOf(ship, round).colour),
  );
}

function drawRoster(round) {
  arrange(
    $("roster"),
    battle.sides.flatMap((side, place) => [
      html("h3", {}, markOf(side), side.name, html("small", {}, standingOf(side))),
      ...fleetOf(place, round).map((ship) => rosterEntryOf(ship, round)),
    ]),
  );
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
  const { label, per = 1, unit } = battle.gauges[name] ?? {};
  return [
    label || capitalised(spaced(name)),
    typeof value === "string" ? value.replaceAll("-", " ") : unit ? counted(value / per, unit) : String(value / per),
  ];
}

const isCreature = (ship) => battle.ships[ship].shape === "monster";

/** Her amounts that have a full value. */
function tracksOf(ship, sheet) {
  if (!isCreature(ship)) return { hull: sheet.hull, people: sheet.hands, ...sheet.gauges };
  return creatureBody(sheet) === "hull" ? { hit_points: sheet.hull } : { raiders: sheet.hands };
}

/** Whether a gauge with no full value is worth a line: it has a meaning for her now, and is not as it usually is. */
function worthShowing(ship, { fate }, [name, value]) {
  const { until = "out of action", usual, of_creatures } = battle.gauges[name] ?? {};
  const lasts = { "out of action": fate === "afloat", sunk: fate !== "sunk", "the end": true }[until];
  const plain = value && value !== "no" && value !== usual && !Array.isArray(value);
  return plain && lasts && (of_creatures || !isCreature(ship));
}

const holdsOf = (ship, round) =>
  battle.rounds[round].holds.flatMap((hold) => {
    const how = hold.gear === "arms" ? `, with ${counted(hold.lines, "arm")}` : "";
    const [holds, held] = hold.gear === "tow" ? ["Towing", "Towed by"] : ["Has hold of", "Held by"];
    if (hold.ship === ship) return [[holds, battle.ships[hold.target].name + how]];
    return hold.target === ship ? [[held, battle.ships[hold.ship].name + how]] : [];
  });

function particularsOf(ship, round) {
  const sheet = sheetOf(ship, round);
  const { [battle.roles.next_heading]: next, ...gauges } = sheet.gauges;
  const fighting = sheet.fate === "afloat";
  const turning = fighting && reading(sheet, "turn");
  const facts = [
    placed(sheet) && [present(ship, round) ? "Hex" : "Last at", `[${sheet.at.join(", ")}]`],
    present(ship, round) && [
      "Heading",
      COMPASS[sheet.heading / 30] + (turning && COMPASS[next] ? `, coming to ${COMPASS[next]}` : ""),
    ],
    fighting && ["Speed", counted(sheet.speed, "hex", "hexes")],
    ...Object.entries(battle.ships[ship].particulars ?? {}).map(([label, value]) => [label, String(value)]),
    ...(present(ship, round) ? holdsOf(ship, round) : []),
    ...Object.entries(gauges)
      .filter((gauge) => worthShowing(ship, sheet, gauge))
      .map(([name, value]) => factOf(name, value)),
  ];
  return html(
    "dl",
    { class: "facts" },
    facts.map((fact) => fact && html("div", {}, html("dt", {}, fact[0]), html("dd", {}, fact[1]))),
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
  if (!round || sheetOf(ship, round - 1).fate !== "afloat" || battle.ships[ship].captain === "unknown") return null;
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
  const ship = state.ship !== null && sheetOf(state.ship, round).unlisted ? null : state.ship;
  $("roster").hidden = ship !== null;
  if (ship === null) {
    fill($("sheet"));
    return drawRoster(round);
  }
  const [{ name, type, captain, appears_as: guise }, side] = [battle.ships[ship], sideOf(ship, round)];
  const [before, now] = [placed(sheetOf(ship, round - 1)) ? round - 1 : round, round].map((when) => sheetOf(ship, when));
  const tracks = (sheet) => tracksOf(ship, sheet);
  const former = now.side !== battle.ships[ship].side && battle.sides[battle.ships[ship].side];
  const lines = linesOf(round).filter((line) => shipsOf(line).includes(ship) && (line.weight > DETAIL || line.cue));
  return fill(
    $("sheet"),
    html(
      "button",
      { class: "dismiss", "aria-label": "Put the sheet away", onclick: () => pickShip(null) },
      icon("close"),
    ),
    html("h2", {}, markOf(side), name, html("em", {}, plightOf(now))),
    html(
      "p",
      { class: "scene" },
      `${side.name}${former ? ` (formerly ${former.name})` : ""}: ${type}`,
      !isCreature(ship) && !now.end && captain !== "unknown" && `, ${captain} captain`,
    ),
    now.seems && guise && html("p", { class: "scene" }, `Other sides take her for ${guise.name}, a ${guise.type}.`),
    now.end && html("p", { class: "ending" }, `${capitalised(now.end)}.`),
    Object.entries(tracks(now))
      .filter(([, value]) => Array.isArray(value) && value[1])
      .map(([track, value]) => trackRow(track, value, tracks(before)[track], side.colour)),
    ordersOf(ship, round),
    html("h4", {}, round ? `After round ${round}` : "At the start"),
    particularsOf(ship, round),
    peopleOf(now),
    now.fate === "afloat" && arcsOf(ship),
    lines.length > 0 && [html("h4", {}, "This round"), html("ul", {}, lines.map(entryOf))],
    html("button", { id: "her-story", onclick: () => tellOf(ship) }, `The story of ${name} alone`),
  );
}
