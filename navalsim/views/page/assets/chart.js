// The chart as a whole, with its wind, scale, objectives and caption.

let figuresShown = [];

function drawChart(moment) {
  const view = viewAt(moment);
  figuresShown = figuresAt(moment, view);
  drawSea(view);
  drawPlaces(view);
  drawArcs(figuresShown, view);
  drawTracks(figuresShown, moment, view);
  drawOverlay(view);
  drawFleet(figuresShown, moment, view);
  drawEffects(figuresShown, moment, view);
  drawLabels(figuresShown, moment, view);
  drawWind(moment);
  drawScale(view);
  set($("chart"), { "data-frame": JSON.stringify(camera.shown) });
}

function drawOverlay(view) {
  const chart = { scale: view.scale, place: (hex) => view.place(centreOf(hex)), figures: figuresShown, ...shownNow() };
  fill(
    $("overlay"),
    hooks.overlays.map((draw) => draw(chart)),
  );
}

function drawPlaces(view) {
  fill(
    $("places"),
    battle.sides
      .filter((side) => side.objective.reach)
      .map(({ name, colour, objective }) => {
        const centre = view.place(centreOf(objective.reach));
        const rim = range(6).map((corner) =>
          ahead(centre, 60 * corner, Math.max(10, (objective.within + 0.5) * view.scale)),
        );
        return svg(
          "g",
          { class: "goal", color: colour },
          svg("path", { d: `${polyline(rim)}Z` }),
          svg("text", { x: centre.x, y: rim[0].y - 6 }, `Goal for ${name}`),
        );
      }),
  );
}

function drawWind({ round, moved, marked }) {
  const [before, after] = [windOf(Math.max(0, round - 1)), windOf(round)];
  const { from, force } = battle.rounds[marked].wind;
  const { visibility } = battle.rounds[marked];
  set($("vane"), {
    transform: `rotate(${moved < 1 ? before + turnTo(before, after) * moved : after})`,
    opacity: force ? 1 : 0.25,
  });
  $("wind-from").textContent = force ? `Wind from ${from}` : "Calm";
  const { current } = battle;
  const setting = current?.speed ? `, current to ${COMPASS[current.to / 30] ?? current.to}` : "";
  const sight = visibility ? `, visibility ${counted(visibility, "hex", "hexes")}` : "";
  $("wind-force").textContent = battle.forces[force] + setting + sight;
}

function drawScale({ scale }) {
  const steps = range(6).flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));
  const hexes = steps.find((step) => step * scale >= 40) ?? steps.at(-1);
  const [bar, words] = $("scale").children;
  bar.style.width = `${(hexes * scale).toFixed(1)}px`;
  words.textContent = `${counted(hexes, "hex", "hexes")}, ${counted(Math.round(hexes * battle.hexYards), "yard")}`;
}

/** What to read under the chart: the line picked, the set-up, the verdict, or the news of the round. */
function drawCaption(round) {
  const line = state.line ?? weightiest(linesOf(round).filter((told) => told.weight > DETAIL));
  const ending = round === LAST && !state.line && !battle.partial;
  fill(
    $("caption"),
    !round && !state.line ? battle.description : line && [lineIcon(line), line.text],
    ending && html("b", {}, battle.verdict),
  );
}

/** The ship under a point of the screen, with room for a finger. */
function shipAt(point) {
  const near = figuresShown.filter(
    (figure) => (figure.seen || figure.sheet.fate === "sunk") && apart(figure, point) < Math.max(18, 0.6 * figure.size),
  );
  return near.sort((one, other) => other.seen - one.seen || apart(one, point) - apart(other, point))[0]?.ship;
}

function drawSounding(point) {
  const hex = point && hexAt(seaAt(point));
  const bottom = hex && battle.chart && bottomAt(hex);
  const ship = point && shipAt(point);
  $("chart").classList.toggle("over-ship", Number.isInteger(ship));
  $("sounding").textContent = hex
    ? [battle.ships[ship]?.name, `[${hex.join(", ")}]`, bottom && describeBottom(bottom)].filter(Boolean).join(" · ")
    : "";
}
