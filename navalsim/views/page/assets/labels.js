// Each ship's name, hull and plight, set where they hide least.

const ruler = document.createElement("canvas").getContext("2d");
let NAME_SIZE;
derived(() => (NAME_SIZE = FLEET ? 10.5 : 12.5));
const widthOf = remembered((words) => {
  ruler.font = `600 ${NAME_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(words).width;
});

/** In a crowd, "Red frigate 2" is "frigate 2": her colour and mark say the rest. */
const tagOf = remembered((ship) => {
  const [{ name, type }, side] = [battle.ships[ship], battle.sides[battle.ships[ship].side]];
  const letters = [
    ...(SHIPS.length > 4 && name.startsWith(`${side.name} ${type}`) ? name.slice(side.name.length + 1) : name),
  ];
  return letters.length > 24 ? `${letters.slice(0, 17).join("")}…${letters.slice(-5).join("")}` : letters.join("");
});

/** The area that two boxes share. Each is given by its middle and its size. */
function overlap(one, other) {
  const across = (one.width + other.width) / 2 - Math.abs(one.x - other.x);
  const down = (one.height + other.height) / 2 - Math.abs(one.y - other.y);
  if (across <= 0 || down <= 0) return 0;
  return Math.min(across, one.width, other.width) * Math.min(down, one.height, other.height);
}

/** How far a ship's middle is from the nearest edge of a box. */
const gap = (box, { x, y }) =>
  Math.hypot(Math.max(0, Math.abs(x - box.x) - box.width / 2), Math.max(0, Math.abs(y - box.y) - box.height / 2));

const AROUND = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [0.9, 1],
  [-0.9, 1],
  [0.9, -1],
  [-0.9, -1],
];
const MOST_LABELS = 150;

/** The box that each ship fills after a round, measured from the middle of the chart. */
function hullBoxes(round, frame) {
  return berthsOf(round).map(({ x, y, room }, ship) => {
    const [size, heading] = [sizeOf(ship, frame.scale, room), sheetOf(ship, round).heading * RADIAN];
    const [width, height] = [Math.sin(heading), Math.cos(heading)].map((share) => size * (0.6 + 0.5 * Math.abs(share)));
    return { x: (x - frame.x) * frame.scale, y: (y - frame.y) * frame.scale, width, height, size };
  });
}

/** What a label should keep off: the plates, the caption, the ships, and the figures and badges beside them. */
function obstaclesOf(round, hulls, ships, brief) {
  const { width, height } = camera;
  const beside = (ship, place, across) => ({ ...place(hulls[ship], hulls[ship].size), width: across, height: 18 });
  return [
    { x: -width / 2, y: -height / 2, width: 340, height: width < 600 ? 96 : 130 },
    { x: 0, y: height / 2, width: 520, height: 130 },
    ...ships.map((ship) => hulls[ship]),
    ...ships.filter((ship) => !brief && hullLost(ship, round) > 0).map((ship) => beside(ship, lossPlace, 30)),
    ...ships
      .filter((ship) => !brief && /irons|aground/.test(sheetOf(ship, round).plights))
      .map((ship) => beside(ship, badgePlace, 18)),
  ];
}

/** The best of the places around a hull, and how much a label there would hide. It keeps off `shots` if it can. */
function bestSpot(hull, { width, height }, { taken, shots, others }, standOffs) {
  const screen = { x: 0, y: 0, width: camera.width, height: camera.height };
  const reach = 2 * standOffs.at(-1) + 40;
  const around = { ...hull, width: hull.width + 2 * width + reach, height: hull.height + 2 * height + reach };
  [taken, others] = [taken, others].map((boxes) => boxes.filter((box) => overlap(box, around)));
  const covered = (box, others) => others.reduce((sum, other) => sum + overlap(box, other), 0);
  const spots = standOffs.flatMap((off) =>
    AROUND.map(([east, south], order) => {
      const [x, y] = [
        hull.x + east * ((hull.width + width) / 2 + off),
        hull.y + south * ((hull.height + height) / 2 + off),
      ];
      const box = { x, y, width, height };
      const hidden = covered(box, taken) + width * height - overlap(box, screen);
      // One that stands off, or lies as near to another ship, needs a line to its own.
      const astray = +(off > 0 || others.some((other) => other !== hull && gap(box, other) < gap(box, hull) + 5));
      return { box, hidden, astray, cost: hidden + order + 6 * off + 90 * astray + covered(box, shots) / 3 };
    }),
  );
  return spots.reduce((best, spot) => (spot.cost < best.cost ? spot : best));
}

/** Where each label lies from its ship after a round. In a crowd, those in the news come first and some go without. */
function placeLabels(round, frame) {
  const [hulls, brief] = [hullBoxes(round, frame), distant(frame.scale)];
  const marked = (ship) =>
    present(ship, round) ||
    outOfSight(sheetOf(ship, round)) ||
    (present(ship, round - 1) && placed(sheetOf(ship, round))) || (!FLEET && sheetOf(ship, round).fate === "sunk");
  const ships = SHIPS.filter(
    (ship) => marked(ship) && overlap(hulls[ship], { x: 0, y: 0, width: camera.width, height: camera.height }),
  );
  const taken = obstaclesOf(round, hulls, ships, brief);
  const shots = FLEET
    ? []
    : linesOf(round)
        .filter((line) => line.cue && shipsOf(line).length > 1)
        .flatMap((line) =>
          range(7).map((step) => ({
            ...between(hulls[line.ship], hulls[line.target], line.cue === "ram" ? -step / 5 : (step + 1) / 8),
            width: 16,
            height: 16,
          })),
        );
  const news = new Set(
    linesOf(round)
      .filter((line) => line.weight === KEY)
      .flatMap(shipsOf),
  );
  const claim = (ship) =>
    4 * picked(ship) + 2 * news.has(ship) + (sheetOf(ship, round).fate === "afloat") + lengthOf(ship) / 2;
  const [offsets, others] = [new Map(), ships.map((ship) => hulls[ship])];
  for (const ship of ships.sort((one, other) => claim(other) - claim(one)).slice(0, MOST_LABELS)) {
    if (brief && offsets.size >= (camera.width * camera.height) / 20000) break;
    const plight = brief ? "" : plightOf(sheetOf(ship, round));
    const [width, height] = [
      Math.max(widthOf(`${sideOf(ship, round).mark} ${tagOf(ship)}`), 0.9 * widthOf(plight)) + 6,
      NAME_SIZE + (plight ? 21 : brief ? 4 : 9),
    ];
    const { box, hidden, astray } = bestSpot(
      hulls[ship],
      { width, height },
      { taken, shots, others },
      brief ? [0] : [0, 22, 44],
    );
    if (hidden > (news.has(ship) ? 0.2 : brief ? 0.01 : 0.08) * width * height && SHIPS.length > 6 && !picked(ship))
      continue;
    taken.push(box);
    offsets.set(ship, { x: box.x - hulls[ship].x, y: box.y - hulls[ship].y, width, height, astray });
  }
  return offsets;
}

const placings = new Map();
derived(() => placings.clear());

/** `placeLabels`, which need not be done again for every frame of a round. */
function labelsFor(round, frame) {
  const key = JSON.stringify([round, frame, camera.width, camera.height, state.ship, state.line?.id]);
  if (placings.size > 8) placings.clear();
  if (!placings.has(key)) placings.set(key, placeLabels(round, frame));
  return placings.get(key);
}

/** A line to her from a label that might be taken for another ship's. */
function leaderOf(figure, { x, y, width, height, astray }) {
  const edge = {
    x: figure.x + clamp(0, x - width / 2, x + width / 2),
    y: figure.y + clamp(0, y - height / 2, y + height / 2),
  };
  return (
    astray > 0.5 &&
    svg("path", {
      class: "leader",
      d: polyline([edge, ahead(figure, bearing(figure, edge), 0.2 * figure.size)]),
    })
  );
}

const labelsKept = reuser();

function labelOf({ ship, sheet, colour, x, y, distant }, offset, opacity) {
  const bar = FLEET ? 26 : 40;
  const fighting = sheet.fate === "afloat";
  const [plight, left] = distant ? [] : [plightOf(sheet), shareLeft(sheet.hull)];
  const label = labelsKept(ship, [battle, sheet.side, fighting, distant, plight, left], () =>
    svg(
      "g",
      { class: `label ${fighting ? "" : "out"} ${distant ? "distant" : ""}`, "data-ship": ship },
      svg(
        "text",
        { "font-size": NAME_SIZE },
        svg("tspan", { fill: colour }, `${battle.sides[sheet.side].mark} `),
        tagOf(ship),
      ),
      fighting &&
        !distant && [
          svg("rect", { class: "lost", x: -bar / 2, y: 4, width: bar, height: 3 }),
          svg("rect", { fill: colour, x: -bar / 2, y: 4, width: bar * left, height: 3 }),
        ],
      plight && svg("text", { class: "plight", y: fighting ? 19 : 13, "font-size": NAME_SIZE - 1.5 }, plight),
    ),
  );
  return set(label, {
    opacity,
    transform: `translate(${(x + offset.x).toFixed(1)} ${(y + offset.y - offset.height / 2 + NAME_SIZE).toFixed(1)})`,
  });
}

/** Labels are placed for the round's start and for its end, and slide between the two. */
function drawLabels(figures, { round, moved }, view) {
  const after = labelsFor(round, view.frames[1]);
  const before = moved < 1 ? labelsFor(round - 1, view.frames[0]) : after;
  arrange(
    $("labels"),
    figures.flatMap((figure) => {
      const [from, to] = [before.get(figure.ship), after.get(figure.ship)];
      const opacity = mix(+!!from, +!!to, moved);
      if (!opacity) return null;
      const offset = Object.fromEntries(
        Object.entries(to ?? from).map(([key, value]) => [key, mix((from ?? to)[key], value, eased(moved))]),
      );
      return [leaderOf(figure, offset), labelOf(figure, offset, opacity)];
    }),
  );
}
