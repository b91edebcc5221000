// Land and shoals. Only the outline of each kind of ground is traced, so a large chart costs little.

const GROUNDS = { land: [176, 163, 118], sand: [84, 150, 158], mud: [92, 118, 112], reef: [128, 140, 170] };
const DEEP_WATER = [17, 55, 78];
const SHOWS_TO_FEET = 60;

/** The legend's entry for a hex; nothing off the chart. */
function bottomAt([column, row]) {
  const { at, rows, legend } = battle.chart;
  return legend[rows[row - at[1]]?.charCodeAt(column - at[0]) - 48];
}

function groundColour({ ground, depth }) {
  const showing = ground === "land" ? 1 : mix(0.85, 0.12, Math.sqrt(clamp(depth / SHOWS_TO_FEET)));
  return `rgb(${(GROUNDS[ground] ?? GROUNDS.mud).map((level, channel) => Math.round(mix(DEEP_WATER[channel], level, showing)))})`;
}

const describeBottom = ({ ground, depth }) =>
  ground === "sea" ? "deep water" : ground === "land" ? "land" : `${ground}, ${depth} ft`;

// Corners lie on a lattice of thirds of a column and halves of a row. These go clockwise from the north-west one.
const CORNERS = [
  [-1, -1],
  [1, -1],
  [2, 0],
  [1, 1],
  [-1, 1],
  [-2, 0],
];
const neighbours = (column, row) => {
  const low = row + (column & 1);
  return [
    [column, row - 1],
    [column + 1, low - 1],
    [column + 1, low],
    [column, row + 1],
    [column - 1, low],
    [column - 1, low - 1],
  ];
};

/** For each entry of the legend, and for the chart's own edge, the hex sides around it: from corner to next corner. */
function traceEdges() {
  const {
    at: [west, north],
    rows,
    legend,
    edged,
  } = battle.chart;
  const edges = new Map([...legend, "edge"].map((bottom) => [bottom, new Map()]));
  rows.forEach((marks, down) => {
    const rim = down === 0 || down === rows.length - 1;
    for (let along = 0; along < marks.length; along++) {
      const bottom = legend[marks.charCodeAt(along) - 48];
      if (bottom.ground === "sea" && !rim && along > 0 && along < marks.length - 1) continue;
      const [column, row] = [west + along, north + down];
      const corner = (side) => `${3 * along + CORNERS[side % 6][0]} ${2 * down + (column & 1) + CORNERS[side % 6][1]}`;
      neighbours(column, row)
        .map(bottomAt)
        .forEach((beyond, side) => {
          if (beyond !== bottom && bottom.ground !== "sea") edges.get(bottom).set(corner(side), corner(side + 1));
          if (!beyond && edged) edges.get("edge").set(corner(side), corner(side + 1));
        });
    }
  });
  return edges;
}

function loopsOf(edges) {
  let path = "";
  for (const start of edges.keys()) {
    path += `M${start}`;
    for (let corner = start, next; (next = edges.get(corner)); corner = next) {
      edges.delete(corner);
      path += `L${next}`;
    }
    path += "Z";
  }
  return path;
}

function buildTerrain() {
  fill($("terrain"));
  if (!battle.chart) return;
  const edges = traceEdges();
  const grounds = battle.chart.legend.filter((bottom) => bottom.ground !== "sea");
  const beyond = battle.chart.edged && `M-9e4-9e4H9e4V9e4H-9e4Z${loopsOf(edges.get("edge"))}`;
  fill(
    $("terrain"),
    grounds
      .sort((one, other) => (one.ground === "land") - (other.ground === "land"))
      .map((bottom) =>
        svg("path", { class: bottom.ground, fill: groundColour(bottom), d: loopsOf(edges.get(bottom)) }),
      ),
    beyond && svg("path", { class: "beyond", d: beyond }),
  );
}

function drawSea(view) {
  if (battle.chart) {
    const { x, y } = view.place({ x: battle.chart.at[0] * ACROSS, y: battle.chart.at[1] });
    set($("terrain"), { transform: `translate(${x} ${y}) scale(${(view.scale * ACROSS) / 3} ${view.scale / 2})` });
  }
  // The pattern is laid from a hex near the middle of the view, where rounding its tiles does least harm.
  const { x, y } = view.place(centreOf([2 * Math.round(view.x / ACROSS / 2), Math.round(view.y)]));
  set($("hexes"), {
    patternTransform: `translate(${x} ${y}) scale(${view.scale / 100})`,
    "stroke-width": 100 / view.scale,
  });
  set($("grid"), { opacity: through(view.scale, 4, 16), display: view.scale > 4 ? null : "none" });
}
