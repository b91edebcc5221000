// Building the page.

function buildKey() {
  const used = new Set(battle.lines.map((line) => line.cue ?? (line.weight === KEY && "other")));
  const grounds = battle.chart?.legend.filter((bottom) => bottom.ground !== "sea") ?? [];
  fill(
    $("key"),
    Object.entries(CUES)
      .filter(([cue]) => used.has(cue))
      .map(([cue, [words]]) => html("li", {}, icon(cue), words)),
    html("li", {}, html("b", { class: "sample" }, "−5"), "Hull lost this round"),
    html("li", {}, meter(0.6, battle.sides[0].colour), "Hull left"),
    grounds.map((bottom) =>
      html("li", {}, html("i", { style: `background:${groundColour(bottom)}` }), capitalised(describeBottom(bottom))),
    ),
    graphs.map(({ title, about }) =>
      html("li", { class: "wide" }, html("span", {}, html("b", {}, `${title}. `), about)),
    ),
  );
}

function measure() {
  const { width, height } = $("chart").getBoundingClientRect();
  Object.assign(camera, { width: Math.max(width, 150), height: Math.max(height, 150) });
  buildMarks();
  refresh();
}

$("unable").remove();
$("weight").value = battle.usualWeight;
buildTerrain();
buildStory();
buildRoster();
buildGraphs();
buildKey();
wireControls();
openLink();
measure();
new ResizeObserver(measure).observe($("stage"));

// A second screen keeps up with the table, unless someone is using it or has gone back to an earlier round.
if (battle.live) {
  let used = -Infinity;
  for (const kind of ["pointerdown", "keydown", "wheel"]) addEventListener(kind, () => (used = Date.now()), true);
  setInterval(() => state.time === LAST && Date.now() - used > 30_000 && location.reload(), 5_000);
}
