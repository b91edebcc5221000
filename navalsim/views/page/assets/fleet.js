// The ships on the chart, with their wakes, tracks, wrecks and arcs.

/** Pixels from bow to stern. However far off the camera is, a ship stays large enough to make out. */
function sizeOf(ship, scale, room = 1) {
  const least = (FLEET ? 16 : 28) * (camera.width < 600 ? 0.8 : 1);
  return Math.max(scale * room, least) * lengthOf(ship);
}

/** From so far off, a fleet's sails, names and lesser signs would hide the ships. */
const distant = (scale) => FLEET && scale < 15;

/** Every ship as it is on the screen at a moment. */
function figuresAt(moment, view) {
  return SHIPS.map((ship) => {
    const pose = poseAt(ship, moment);
    return Object.assign(pose, view.place(pose), {
      ship,
      size: sizeOf(ship, view.scale, pose.room),
      colour: battle.sides[pose.sheet.side].colour,
      distant: distant(view.scale),
    });
  });
}

const lossPlace = (at, size) => ahead(at, -45, 0.5 * size + 8);
const badgePlace = (at, size) => ahead(at, 125, 0.62 * size);
const inView = ({ x, y, size }, view) => x > -size && y > -size && x < view.width + size && y < view.height + size;

const vesselsKept = reuser();

function drawFleet(figures, moment, view) {
  arrange(
    $("fleet"),
    figures
      .filter((figure) => figure.seen && inView(figure, view))
      .map((figure) => {
        const { ship, x, y, heading, size, sheet, seen, distant } = figure;
        const listing = ["sinking", "sunk"].includes(sheet.fate) ? "skewY(14) scale(.8 .95)" : "";
        const windAngle = distant ? 0 : 5 * Math.round((windOf(moment.marked) - heading) / 5);
        const time = stirs(figure) ? moment.time : 0;
        const look = distant && !HULLS[battle.ships[ship].shape]?.oars ? sheet.fate : sheet;
        const vessel = vesselsKept(ship, [battle, look, figure.colour, distant, windAngle, time], () =>
          svg(
            "g",
            { class: `vessel ${sheet.fate}`, "data-ship": ship, color: figure.colour },
            pictureOf(figure, windAngle, time),
          ),
        );
        return set(vessel, {
          opacity: seen * (sheet.plights.includes("submerged") ? 0.5 : 1),
          transform: `translate(${x.toFixed(2)} ${y.toFixed(2)}) rotate(${heading.toFixed(2)}) scale(${(size / 100).toFixed(4)}) ${listing}`,
        });
      }),
  );
}

/** Her way over the last so many rounds, up to where she is now. */
function trackOf(ship, { round, moved }, rounds) {
  const first = Math.max(0, round - rounds);
  const before = range(round - first).map((step) => coursesOf(first + step)[ship]);
  const courses = [...before, sailed(coursesOf(round)[ship], moved)];
  // Where she sailed out of sight is not known, so her track starts afresh when she is seen again.
  const unknown = (_, step) =>
    !placed(sheetOf(ship, first + step)) ||
    (outOfSight(sheetOf(ship, first + step)) && first + step < round && !outOfSight(sheetOf(ship, first + step + 1)));
  return courses.slice(courses.findLastIndex(unknown) + 1).flat();
}

/** Foam that spreads and fades astern. It is as long as a good part of her last move. */
function wakeOf(figure, moment, view) {
  const run = (round) => Math.min(5, sheetOf(figure.ship, round).path.length);
  const length = mix(run(moment.round - 1), run(moment.round), moment.moved);
  const track = trackOf(figure.ship, moment, 2).reverse();
  const whole = track.slice(1).reduce((sum, point, leg) => sum + apart(track[leg], point), 0);
  if (!length || !whole) return null;
  const spine = range(7).map((step) =>
    view.place(sailed(track, Math.min(1, (length + 0.4) / whole) * (step / 6)).at(-1)),
  );
  const flank = (out, spread) =>
    spine.map((point, step) =>
      ahead(
        point,
        bearing(spine[Math.max(0, step - 1)], spine[Math.min(6, step + 1)]) + 90 * out,
        figure.size * (0.08 + spread * step),
      ),
    );
  const id = `foam-${figure.ship}`;
  const paint = `url(#${id})`;
  return svg(
    "g",
    { class: "wake", opacity: figure.seen * clamp(length / 2) },
    svg("linearGradient", { id, href: "#foam", x1: spine[0].x, y1: spine[0].y, x2: spine[6].x, y2: spine[6].y }),
    svg("path", { fill: paint, opacity: 0.4, d: `${polyline([...flank(1, 0.04), ...flank(-1, 0.04).reverse()])}Z` }),
    svg("path", { fill: "none", stroke: paint, d: polyline(flank(1, 0.06)) + polyline(flank(-1, 0.06)) }),
  );
}

/** A fleet's wakes are one path of plain streaks: a gradient for each would cost more than the ships do. */
function streaksOf(figures, moment, view) {
  const streaks = figures.map((figure) => {
    const run = (round) => Math.min(5, sheetOf(figure.ship, round).path.length);
    const length = mix(run(moment.round - 1), run(moment.round), moment.moved);
    if (!length || figure.sheet.fate !== "afloat") return "";
    const astern = ahead(figure, figure.heading, -0.5 * (figure.size + length * view.scale));
    const [port, starboard] = [-90, 90].map((out) => ahead(figure, figure.heading + out, 0.14 * figure.size));
    return `${polyline([port, astern, starboard])}Z`;
  });
  return svg("path", { class: "streaks", d: streaks.join("") });
}

/** Tracks that look alike are drawn as one path. */
function drawTracks(figures, moment, view) {
  const whole = state.camera === "whole";
  const drawn = (some, until, rounds, opacity) =>
    [...grouped(some, (figure) => figure.colour)].map(([stroke, alike]) => {
      const d = alike.map(({ ship }) => polyline(trackOf(ship, until, rounds).map(view.place))).join("");
      return svg("path", { class: "track", stroke, opacity, d });
    });
  const others = figures.filter(({ ship, seen }) => ship !== state.ship && (whole || seen || !FLEET));
  fill(
    $("tracks"),
    whole && drawn(figures, momentAt(LAST), LAST, FLEET ? 0.16 : 0.3),
    drawn(others, moment, whole ? LAST : FLEET ? 2 : 6, whole ? (FLEET ? 0.5 : 0.8) : 0.35),
    state.ship !== null && drawn([figures[state.ship]], moment, LAST, 0.85),
  );
  const inSight = figures.filter((figure) => inView(figure, view));
  const afloat = inSight.filter((figure) => figure.seen && figure.sheet.fate !== "sunk" && !outOfSight(figure.sheet));
  fill(
    $("wakes"),
    inSight.filter((figure) => figure.sheet.fate === "sunk").map(wreckOf),
    FLEET ? streaksOf(afloat, moment, view) : afloat.map((figure) => wakeOf(figure, moment, view)),
  );
}

/** The chart-maker's sign for a wreck. */
function wreckOf({ ship, x, y, size, colour, seen }) {
  return svg("path", {
    class: "wreck",
    "data-ship": ship,
    stroke: colour,
    opacity: seen ? 0 : 0.6,
    transform: `translate(${x.toFixed(2)} ${y.toFixed(2)}) scale(${(size / 100).toFixed(4)})`,
    d: "M-30 0H30M0-16V16M-15-10V10M15-10V10",
  });
}

const ARC_COLOURS = ["#ffe08a", "#bfe6ff", "#d5f5c8", "#f3d1ff"];

/** A field of fire between two angles off her bow, out to its range. */
function sectorOf(figure, arc, [from, to], scale) {
  const rim = range(Math.ceil((to - from) / 5) + 1).map((step) => {
    const degrees = figure.heading + Math.min(to, from + 5 * step);
    return ahead(figure, degrees, scale * reachOn(degrees, arc.range + 0.5));
  });
  return `${polyline([...rim, ...(to - from < 360 ? [figure] : [])])}Z`;
}

/** An arc is on both sides, unless its name gives one. Its two halves are one if they meet at the bow or the stern. */
function spansOf({ name, from, to }) {
  if (from === 0) return [[-to, to]];
  if (to === 180) return [[from, 360 - from]];
  return [!/\bport\b/.test(name) && [from, to], !/\bstarboard\b/.test(name) && [-to, -from]].filter(Boolean);
}

function arcOf(figure, arc, place, scale) {
  const others = battle.ships[figure.ship].arcs.slice(0, place);
  const [from, to] = spansOf(arc)[0] ?? [0, 0];
  const middle = (from + to) / 2;
  const covered = others.some((other) => other.from > arc.from && other.from <= middle && middle <= other.to);
  const { x, y } = ahead(figure, figure.heading + (covered ? from + 15 : middle), 0.72 * arc.range * scale);
  return svg(
    "g",
    { class: `arc ${place ? "" : "main"}`, color: ARC_COLOURS[place % ARC_COLOURS.length] },
    svg("path", {
      d: spansOf(arc)
        .map((span) => sectorOf(figure, arc, span, scale))
        .join(""),
    }),
    arc.range * scale > 110 && svg("text", { x, y }, arc.name),
  );
}

function drawArcs(figures, view) {
  const figure = figures[state.ship];
  fill(
    $("arcs"),
    figure?.seen && figure.sheet.fate === "afloat" && !outOfSight(figure.sheet) && battle.ships[state.ship].arcs.map((arc, place) => arcOf(figure, arc, place, view.scale)),
    figures
      .filter(({ ship }) => picked(ship))
      .map(({ x, y, size }) => svg("circle", { class: "picked", cx: x, cy: y, r: 0.72 * size })),
  );
}
