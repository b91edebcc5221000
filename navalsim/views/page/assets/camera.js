// What part of the sea is shown. A frame is its middle, and a `scale` in pixels to the hex.

const CLOSEST = 160;
const FARTHEST = 0.01;
let GOALS;
derived(() => {
  GOALS = battle.sides
    .filter(({ objective }) => objective.reach)
    .flatMap(({ objective }) => corners(centreOf(objective.reach), objective.within));
});
const camera = { width: 1, height: 1, free: null, shown: null, lag: null, also: [] };

/** The frame that holds some points, clear of the plates at the chart's edges. */
function frameAround(points) {
  const { west, east, north, south } = boxAround(points.length ? points : corners(centreOf([0, 0]), 10));
  const { width, height } = camera;
  const [across, down] = [
    width - clamp(0.24 * width, 110, 210) * (FLEET ? 0.6 : 1),
    height - clamp(0.42 * height, 130, FLEET ? 150 : 215),
  ];
  const closest = clamp(Math.min(width, height) / 7.5, 38, 70) * (battle.hexYards > 100 ? 1.5 : 1);
  const scale = clamp(Math.min(across / (east - west + 1), down / (south - north + 1)), FARTHEST, closest);
  return { x: (west + east) / 2, y: (north + south) / 2 + 14 / scale, scale };
}

const blended = (from, to, share) => ({
  ...between(from, to, share),
  scale: 1 / mix(1 / from.scale, 1 / to.scale, share),
});

/** The ships to keep in view in a round: those fighting about then, or else all that are still in action. */
const actorsOf = remembered((round) => {
  const here = SHIPS.filter((ship) => present(ship, round) || present(ship, round - 1));
  const lines = range(7)
    .flatMap((step) => linesOf(round + step - 3))
    .filter((line) => line.cue);
  const fighting = new Set(lines.filter((line) => line.target !== undefined || line.round === round).flatMap(shipsOf));
  const engaged = here.filter((ship) => fighting.has(ship));
  const active = here.filter(
    (ship) => sheetOf(ship, round - 1).fate === "afloat" || sheetOf(ship, round).fate === "afloat",
  );
  return round && engaged.length > 1 && active.length > 3
    ? engaged
    : ([active, here].find((ships) => ships.length) ?? SHIPS);
});

/** The camera attends to the line that the reader has picked, or to the ship and all that she can reach. */
function subjectsOf(round) {
  const chosen = state.line
    ? shipsOf(state.line)
    : state.ship !== null && present(state.ship, round)
      ? [state.ship]
      : [];
  const berths = berthsOf(round);
  const marks = FLEET ? [] : SHIPS.filter((ship) => outOfSight(sheetOf(ship, round)));
  const also = round === LAST ? camera.also : [];
  if (!chosen.length) return [...also, ...[...actorsOf(round), ...marks].map((ship) => berths[ship]), ...(round ? [] : GOALS)];
  const reach = state.line ? 2 : Math.max(2, ...battle.ships[state.ship].arcs.map((arc) => arc.range));
  const others = SHIPS.length <= 3 ? actorsOf(round).map((ship) => berths[ship]) : [];
  return [...also, ...others, ...chosen.flatMap((ship) => corners(berths[ship], 0.85 * Math.min(reach, 15)))];
}

/** The frame after a round. It opens out ahead of the action, and closes in slowly. */
function followingFrame(round) {
  const frames = range(5).map((step) => frameAround(subjectsOf(clamp(round + step - 2, 0, LAST))));
  const scale = Math.min(...frames.map((frame, step) => frame.scale * 1.45 ** Math.abs(step - 2)));
  return { ...frames[2], scale };
}

const everywhere = remembered(() => {
  const berths = range(LAST + 1).flatMap((round) =>
    berthsOf(round).filter((_, ship) => placed(sheetOf(ship, round))),
  );
  if (!berths.length) return GOALS;
  const { west, east, north, south } = boxAround([...berths, ...GOALS]);
  return [
    { x: west, y: north },
    { x: east, y: south },
  ];
});

const framesKept = reuser();

function frameAfter(round) {
  if (state.camera === "free") return camera.free;
  if (state.camera === "whole") return frameAround(everywhere());
  const inputs = [battle, state.ship, state.line, camera.width, camera.height, camera.also];
  return framesKept(round, inputs, () => followingFrame(clamp(round, 0, LAST)));
}

/** Have the camera glide from where it is to wherever it is next wanted. */
function glide() {
  if (camera.shown && !stillness.matches) camera.lag = { from: camera.shown, since: performance.now() };
}

function viewAt({ round, moved }) {
  const frames = [frameAfter(round - 1), frameAfter(round)];
  let frame = moved === 1 ? frames[1] : blended(...frames, moved);
  const caughtUp = camera.lag ? through(performance.now() - camera.lag.since, 0, 450) : 1;
  if (caughtUp < 1) frame = blended(camera.lag.from, frame, 1 - (1 - caughtUp) ** 3);
  else camera.lag = null;
  camera.shown = frame;
  const { width, height } = camera;
  const place = ({ x, y }) => ({
    x: (x - frame.x) * frame.scale + width / 2,
    y: (y - frame.y) * frame.scale + height / 2,
  });
  return { ...frame, frames, width, height, place };
}

/** The point of the sea under a point of the screen. */
function seaAt({ x, y }) {
  const { shown, width, height } = camera;
  return { x: shown.x + (x - width / 2) / shown.scale, y: shown.y + (y - height / 2) / shown.scale };
}

function takeCamera(frame) {
  Object.assign(camera, { free: frame, shown: frame, lag: null });
  state.camera = "free";
}

function pan(east, south) {
  const { x, y, scale } = camera.shown;
  takeCamera({ x: x + east / scale, y: y + south / scale, scale });
}

/** What lies under `about` on the screen stays there. */
function zoom(factor, about = { x: camera.width / 2, y: camera.height / 2 }) {
  const scale = clamp(camera.shown.scale * factor, FARTHEST, CLOSEST);
  takeCamera({ ...between(seaAt(about), camera.shown, camera.shown.scale / scale), scale });
}
