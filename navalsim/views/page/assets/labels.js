// Each ship's name, hull and plight, set where they hide least.

const ruler = document.createElement("canvas").getContext("2d");
const NAME_SIZE = FLEET ? 10.5 : 12.5;
const widthOf = remembered((words) => {
  ruler.font = `600 ${NAME_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(words).width;
});

/** In a fleet, "Red frigate 2" is "frigate 2": her colour and mark say the rest. */
const tagOf = remembered((ship) => {
  const [{ name }, side] = [battle.ships[ship], sideOf(ship)];
  const letters = [...(FLEET && name.startsWith(`${side.name} `) ? name.slice(side.name.length + 1) : name)];
  return `${side.mark} ${letters.length > 24 ? `${letters.slice(0, 17).join("")}…${letters.slice(-5).join("")}` : letters.join("")}`;
});

/** The area that two boxes share. Each is given by its middle and its size. */
function overlap(one, other) {
  const shared = (at, size) => clamp((one[size] + other[size]) / 2 - Math.abs(one[at] - other[at]), 0, Math.min(one[size], other[size]));
  return shared("x", "width") * shared("y", "height");
}

/** Where each label lies from its ship after a round. In a crowd, one with no clear place is left out. */
function placeLabels(round, frame) {
  const boxes = berthsOf(round).map(({ x, y, room }, ship) => {
    const [size, heading] = [sizeOf(ship, frame.scale, room), sheetOf(ship, round).heading * RADIAN];
    const [width, height] = [Math.sin(heading), Math.cos(heading)].map((share) => size * (0.6 + 0.5 * Math.abs(share)));
    return { x: (x - frame.x) * frame.scale, y: (y - frame.y) * frame.scale, width, height };
  });
  const screen = { x: 0, y: 0, width: camera.width, height: camera.height - 50 };
  const named = SHIPS.filter((ship) => (present(ship, round) || (!FLEET && sheetOf(ship, round).fate === "sunk")) && overlap(boxes[ship], screen));
  const taken = named.map((ship) => boxes[ship]);
  const shots = FLEET ? [] : linesOf(round).filter((line) => line.cue && line.target !== undefined).flatMap((line) =>
    range(7).map((step) => ({ ...between(boxes[line.ship], boxes[line.target], (step + 1) / 8), width: 12, height: 12 })));
  const losses = named.filter((ship) => !FLEET && hullLost(ship, round) > 0);
  taken.push(...losses.map((ship) => ({ ...lossPlace(boxes[ship], sizeOf(ship, frame.scale)), width: 30, height: 18 })));
  const news = new Set(linesOf(round).filter((line) => line.weight === KEY).flatMap(shipsOf));
  const claim = (ship) => 4 * picked(ship) + 2 * news.has(ship) + (sheetOf(ship, round).fate === "afloat");
  const offsets = new Map();
  for (const ship of named.sort((one, other) => claim(other) - claim(one)).slice(0, 150)) {
    const [hull, plight] = [boxes[ship], plightOf(sheetOf(ship, round))];
    const [width, height] = [Math.max(widthOf(tagOf(ship)), 0.9 * widthOf(plight)) + 6, NAME_SIZE + (plight ? 21 : 9)];
    const spots = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.9, 1], [-0.9, 1], [0.9, -1], [-0.9, -1]].map(([east, south], order) => {
      const box = { x: hull.x + (east * (hull.width + width)) / 2, y: hull.y + (south * (hull.height + height)) / 2, width, height };
      const hidden = taken.reduce((sum, other) => sum + overlap(box, other), width * height - overlap(box, screen));
      return { box, hidden, cost: hidden + order + shots.reduce((sum, shot) => sum + overlap(box, shot) / 3, 0) };
    });
    const { box, hidden } = spots.reduce((best, spot) => (spot.cost < best.cost ? spot : best));
    if (hidden > 0.08 * width * height && SHIPS.length > 6 && !picked(ship)) continue;
    taken.push(box);
    offsets.set(ship, { x: box.x - hull.x, y: box.y - hull.y - height / 2 });
  }
  return offsets;
}

const picked = (ship) => ship === state.ship || (state.line !== null && shipsOf(state.line).includes(ship));

function labelOf({ ship, sheet, colour, x, y }, offset, opacity) {
  const bar = FLEET ? 26 : 40;
  const fighting = sheet.fate === "afloat";
  return svg("g", {
    class: `label ${fighting ? "" : "out"}`,
    "data-ship": ship,
    opacity,
    transform: `translate(${(x + offset.x).toFixed(1)} ${(y + offset.y + NAME_SIZE).toFixed(1)})`,
  },
    svg("text", { "font-size": NAME_SIZE }, svg("tspan", { fill: colour }, tagOf(ship).slice(0, 2)), tagOf(ship).slice(2)),
    fighting && svg("rect", { class: "lost", x: -bar / 2, y: 4, width: bar, height: 3 }),
    fighting && svg("rect", { fill: colour, x: -bar / 2, y: 4, width: bar * shareLeft(sheet.hull), height: 3 }),
    svg("text", { class: "plight", y: fighting ? 19 : 13, "font-size": NAME_SIZE - 1.5 }, plightOf(sheet)));
}

/** Labels are placed for the round's start and for its end, and slide between the two. */
function drawLabels(figures, { round, moved }, view) {
  const after = placeLabels(round, view.frames[1]);
  const before = moved < 1 ? placeLabels(round - 1, view.frames[0]) : after;
  fill($("labels"), figures.map((figure) => {
    const [from, to] = [before.get(figure.ship), after.get(figure.ship)];
    const opacity = mix(+!!from, +!!to, moved);
    return opacity && labelOf(figure, between(from ?? to, to ?? from, eased(moved)), opacity);
  }));
}
