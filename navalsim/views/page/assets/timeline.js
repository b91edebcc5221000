// The timeline with its key events, and the graphs that share its axis.

const alongTime = (time) => `${((100 * time) / Math.max(1, LAST)).toFixed(3)}%`;
const MARK_WIDTH = 22;

/** Key events; and in a small battle, where there is room for them, the main ones too. */
const keyLines = () =>
  battle.lines.filter(
    (line) =>
      line.round &&
      !line.aside &&
      (line.weight === KEY || (line.weight === NORMAL && line.cue && (SHIPS.length <= 4 || subject() !== null))) &&
      inStory(line),
  );

/** The first key event of each kind always has a mark, moved aside if need be. Others have one where there is room. */
function buildMarks() {
  const [width, lines] = [Math.max(1, $("marks").clientWidth), keyLines()];
  const placeOf = (line) => (width * line.round) / Math.max(1, LAST);
  const firsts = Object.keys(CUES)
    .flatMap((cue) => lines.find((line) => line.cue === cue && line.weight === KEY) ?? [])
    .slice(0, 1 + Math.floor(width / MARK_WIDTH))
    .sort((one, other) => one.id - other.id);
  const shown = new Map(spreadOut(firsts.map(placeOf), MARK_WIDTH, width).map((place, mark) => [firsts[mark], place]));
  let candidates = [...grouped(lines, (line) => line.round).values()].map(weightiest);
  const hasRoom = (line) =>
    !shown.has(line) && [...shown.values()].every((place) => Math.abs(place - placeOf(line)) >= MARK_WIDTH);
  for (let line; (line = weightiest((candidates = candidates.filter(hasRoom))));) shown.set(line, placeOf(line));
  fill(
    $("marks"),
    [...shown]
      .sort((one, other) => one[1] - other[1])
      .map(([line, place]) => {
        const words = `Round ${line.round}: ${line.text}`;
        const style = `left:${((100 * place) / width).toFixed(3)}%`;
        return html("button", { style, title: words, "aria-label": words, onclick: () => pickLine(line) }, lineIcon(line));
      }),
  );
}

const DASHES = [null, "7 3", "2 3", "9 3 2 3"];
let graphs;
const graphsOf = () => [
  {
    id: "strength",
    title: "Strength",
    about: "Hull points not yet lost, each ship's scaled by the share of her people left.",
    rounds: range(LAST + 1),
    values: battle.strength,
  },
  battle.odds && {
    id: "odds",
    title: "Chance of winning",
    about: `From ${counted(battle.odds.playouts, "fresh playout")} at each point, to within ${percent(battle.odds.margin)}.`,
    rounds: battle.odds.rounds,
    values: battle.odds.chances,
    turns: battle.odds.turns,
  },
].filter(Boolean);

const valuesAt = (graph, round) => graph.values[graph.rounds.findLastIndex((when) => when <= round)];

function curveOf({ rounds, values }, side) {
  const points = rounds.map((round, place) => ({
    x: (1000 * round) / Math.max(1, LAST),
    y: 100 - 100 * clamp(values[place][side]),
  }));
  const { colour } = battle.sides[side];
  return [
    svg("path", { d: `${polyline(points)}V100H0Z`, fill: colour, "fill-opacity": 0.08 }),
    svg("path", {
      class: "curve",
      d: polyline(points),
      stroke: colour,
      "stroke-dasharray": DASHES[side % DASHES.length],
    }),
  ];
}

function flagOf(turn, place) {
  const { name, colour } = battle.sides[turn.side];
  const words = `Round ${turn.round}, ${name} from ${percent(turn.before)} to ${percent(turn.after)}: ${turn.cause}`;
  return html(
    "button",
    {
      class: "turning",
      style: `left:${alongTime(battle.odds.rounds.find((round) => round >= turn.round))};bottom:${percent(turn.after)};background:${colour}`,
      title: words,
      "aria-label": words,
      onclick: () => seekTurn(turn),
    },
    String(place + 1),
  );
}

function buildGraphs() {
  graphs = graphsOf();
  fill(
    $("graphs"),
    graphs.map((graph) => {
      graph.readout = html("span", { class: "readout" });
      graph.plot = html(
        "div",
        { class: "plot" },
        svg(
          "svg",
          {
            viewBox: "0 0 1000 100",
            preserveAspectRatio: "none",
            role: "img",
            "aria-label": `${graph.title}. ${graph.about}`,
          },
          svg("path", { class: "rule", d: "M0 0H1000M0 50H1000M0 100H1000" }),
          battle.sides.map((_, side) => curveOf(graph, side)),
        ),
        html("i"),
        graph.turns?.map(flagOf),
      );
      wireScrubbing(graph.plot);
      return html(
        "figure",
        { id: graph.id },
        html("figcaption", { title: graph.about }, html("b", {}, graph.title), graph.readout),
        graph.plot,
      );
    }),
  );
}

function drawGraphs(round) {
  for (const graph of graphs) {
    fill(
      graph.readout,
      battle.sides.map((side, place) =>
        html("span", { title: side.name }, markOf(side), percent(valuesAt(graph, round)[place])),
      ),
    );
  }
}

function drawClock({ time, round }) {
  for (const part of ["timeline", "graphs"]) $(part).style.setProperty("--now", alongTime(time));
  $("round").textContent = round ? `Round ${round}` : "Set-up";
  $("rounds").textContent = round ? `of ${LAST}` : counted(LAST, "round");
  set($("slider"), { "aria-valuenow": round, "aria-valuemax": LAST });
}
