// The battle, and where everything is at any time. Time 3 is the state after round 3; round 4 runs from 3 to 4.

let battle, LAST, SHIPS, linesByRound;
let FLEET; // too many to give each her full share of the chart
derived(() => {
  LAST = battle.rounds.length - 1;
  SHIPS = range(battle.ships.length);
  FLEET = SHIPS.length > 14;
  battle.lines.forEach((line, id) => (line.id = id));
  linesByRound = grouped(battle.lines, (line) => line.round);
});
const [DETAIL, MINOR, NORMAL, KEY] = range(4);
const ABSENT = ["awaited", "arrived", "escaped", "sunk", "unseen", "unsighted", "unmasked"];
// In a round with fighting, the shares of it at which the ships have moved and the blows have landed.
const MOVED = 0.58;
const LANDED = 0.84;

const linesOf = (round) => linesByRound.get(round) ?? [];
const sheetOf = (ship, round) => battle.rounds[clamp(round, 0, LAST)].ships[ship];
const sideOf = (ship, round) => battle.sides[sheetOf(ship, round).side];
/** A side's ships after a round, without those that are unknown or that the referee has yet to call on. */
const fleetOf = (side, round) =>
  SHIPS.filter((ship) => sheetOf(ship, round).side === side && !sheetOf(ship, round).unlisted);
/** Out of sight, she is drawn faintly where she was last seen. */
const outOfSight = (sheet) => sheet.last_seen !== undefined && !sheet.unlisted;
/** Whether her sheet gives a place where she is, or was. */
const placed = (sheet) => sheet.fate !== "awaited" && !sheet.unlisted;
const present = (ship, round) => !ABSENT.includes(sheetOf(ship, round).fate) && !outOfSight(sheetOf(ship, round));
const shipsOf = (line) => [line.ship, line.target].filter((ship) => ship !== undefined);
const windOf = (round) => 30 * COMPASS.indexOf(battle.rounds[round].wind.from);
/** Her gauge that has this role; and its value alone, whether or not it comes with its full value. */
const gaugeOf = (sheet, role) => sheet.gauges[battle.roles[role]];
const reading = (sheet, role) => [gaugeOf(sheet, role)].flat()[0];
const hullLost = (ship, round) =>
  present(ship, round - 1) && !sheetOf(ship, round).unlisted
    ? sheetOf(ship, round - 1).hull[0] - sheetOf(ship, round).hull[0]
    : 0;
const shareLeft = ([left, full]) => (full ? clamp(left / full) : 0);

const fought = remembered((round) =>
  linesOf(round).some((line) => line.cue && line.ship !== undefined && (line.weight > DETAIL || line.cue === "shot")),
);

/** Seconds that a round takes to watch. A long lull goes by quickly. */
function secondsFor(round) {
  if (fought(round)) return 1.9;
  return round < 5 || range(7).some((step) => fought(round + step - 3)) ? 0.9 : 0.3;
}

/** A time taken apart: its round, the share of that gone, the share of the moves made, and whose sheets apply. */
function momentAt(time) {
  const round = Math.ceil(time);
  const phase = time - round + 1;
  const share = fought(round) ? through(phase, 0, MOVED) : phase;
  // Ships ease to a stop for the fighting, and gather way after it.
  const [entry, exit] = [fought(round - 1) ? 0 : 1, fought(round) ? 0 : 1];
  const moved = eased(share) + share * (1 - share) * (entry * (1 - share) - exit * share);
  return { time, round, phase, moved, marked: phase >= LANDED ? round : round - 1 };
}

/** Where each ship lies after a round. Those that share a hex lie side by side in it, and are drawn smaller. */
const berthsOf = remembered((round) => {
  const berths = SHIPS.map((ship) => ({ ...centreOf(sheetOf(ship, round).at), room: 1 }));
  const afloat = SHIPS.filter((ship) => present(ship, round));
  for (const sharing of grouped(afloat, (ship) => String(sheetOf(ship, round).at)).values()) {
    if (sharing.length < 2) continue;
    const beam = sheetOf(sharing[0], round).heading + 90;
    sharing.forEach((ship, place) => {
      const berth = ahead(berths[ship], beam + (360 * place) / sharing.length, 0.27);
      berths[ship] = { ...berth, room: Math.max(0.4, 0.85 - 0.1 * sharing.length) };
    });
  }
  return berths;
});

/** Keeps only the real bends of a course, so that a ship does not wobble along a zigzag of hexes. */
function faired(course) {
  const [start, end] = [course[0], course.at(-1)];
  const offLine = (point) => {
    const along = apart(start, point) * Math.cos((bearing(start, point) - bearing(start, end)) * RADIAN);
    return apart(point, between(start, end, clamp(along / (apart(start, end) || 1))));
  };
  const strays = course.map(offLine);
  const worst = strays.indexOf(Math.max(...strays));
  return strays[worst] < 0.3
    ? [start, end]
    : [...faired(course.slice(0, worst + 1)), ...faired(course.slice(worst)).slice(1)];
}

/** Each ship's way through a round: from her berth, through the middle of each hex side that she crossed, to the next. */
const coursesOf = remembered((round) =>
  SHIPS.map((ship) => {
    const [before, after] = [sheetOf(ship, round - 1), sheetOf(ship, round)];
    const end = berthsOf(round)[ship];
    if (!round || !placed(before) || !placed(after) || outOfSight(before)) return [end, end];
    const hexes = [before.at, ...after.path].map(centreOf);
    return faired([berthsOf(round - 1)[ship], ...hexes.slice(1).map((hex, step) => between(hexes[step], hex)), end]);
  }),
);

/** The part of a course that is behind her when so much of the move is made. */
function sailed(course, moved) {
  const legs = course.slice(1).map((point, leg) => apart(course[leg], point));
  let left = moved * legs.reduce((sum, leg) => sum + leg);
  for (const [leg, length] of legs.entries()) {
    if (moved < 1 && left < length)
      return [...course.slice(0, leg + 1), between(course[leg], course[leg + 1], left / length)];
    left -= length;
  }
  return course;
}

/** The ships that came round only after the round's shots were fired. */
const lateTurners = remembered((round) => {
  const firstShot = linesOf(round).find((line) => line.cue === "shot");
  return new Set(
    linesOf(round)
      .filter((line) => line.turns && line.id > firstShot?.id)
      .map((line) => line.ship),
  );
});

/** Some rules turn a ship before she moves and some after. Her course shows which it was. */
function headingAt(ship, { round, phase, moved }) {
  const [before, after] = [sheetOf(ship, round - 1).heading, sheetOf(ship, round).heading];
  if (phase < 1 && lateTurners(round).has(ship)) return before + turnTo(before, after) * eased(through(phase, 0.78, 1));
  if (moved === 1) return after;
  const course = coursesOf(round)[ship];
  const made = bearing(course[0], course.at(-1));
  const lateness = Math.abs(turnTo(made, after)) - Math.abs(turnTo(made, before));
  const span =
    sheetOf(ship, round).path.length < 2 || Math.abs(lateness) < 10 ? [0, 1] : lateness > 0 ? [0.6, 1] : [0, 0.35];
  return before + turnTo(before, after) * eased(through(moved, ...span));
}

function poseAt(ship, moment) {
  const { round, phase, moved, marked } = moment;
  const { x, y } = sailed(coursesOf(round)[ship], moved).at(-1);
  // A ship that sinks or leaves is still seen faintly at the end of that round.
  const [was, is] = [round - 1, round].map((when) => {
    const sheet = sheetOf(ship, when);
    return present(ship, when) ? 1 : outOfSight(sheet) ? 0.4 : 0.65 * (placed(sheet) && present(ship, when - 1));
  });
  return {
    x,
    y,
    heading: headingAt(ship, moment),
    room: mix(berthsOf(Math.max(0, round - 1))[ship].room, berthsOf(round)[ship].room, moved),
    seen: mix(was, is, was === 1 ? through(phase, 0.7, 1) : through(phase, 0, 0.5)),
    sheet: sheetOf(ship, marked),
  };
}

/** The few words under a ship's name. */
const plightOf = (sheet) => sheet.plights.slice(0, 2).join(", ");

/** The line that best stands for some. */
function weightiest(lines) {
  const order = Object.keys(CUES);
  const rank = (line) => [
    +!line.aside,
    line.weight,
    -order.indexOf(line.cue ?? "other"),
    line.harm,
    battle.rounds[0].ships[line.ship]?.hull[1] ?? 0,
  ];
  const beats = (one, other) =>
    rank(one)
      .map((value, place) => value - rank(other)[place])
      .find(Boolean) > 0;
  return lines.reduce((best, line) => (!best || beats(line, best) ? line : best), undefined);
}

// What the reader has chosen. The whole page is drawn from this and the battle.
const state = { time: 0, ship: null, line: null, camera: "follow", tab: "story" };
// What a page that uses this one has added to it.
const hooks = { overlays: [], gestures: [], watchers: [], tabs: ["story", "ships"] };
const picked = (ship) => ship === state.ship || (state.line !== null && shipsOf(state.line).includes(ship));
