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
    html("li", {}, meter(0.6, battle.sides[0]?.colour), "Hull left"),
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

/** A battle with some more rounds. */
const extended = (old, more) => ({
  ...old,
  ...more,
  forces: { ...old.forces, ...more.forces },
  rounds: [...old.rounds, ...more.rounds],
  lines: [...old.lines, ...more.lines],
  strength: [...old.strength, ...more.strength],
});

function build(whole) {
  const scrolled = $("story").scrollTop;
  for (const work of derivations) work();
  set(fill($("name"), battle.name), { class: battle.name.length > 40 ? "long" : null });
  fill($("verdict"), battle.verdict);
  fill($("origin"), battle.origin);
  if (whole) buildTerrain();
  buildSubjects();
  buildStory();
  $("story").scrollTop = scrolled;
  buildGraphs();
  buildKey();
  player.panels = null;
  measure();
}

function begin(contents) {
  battle = contents;
  $("unable").remove();
  $("weight").value = battle.usualWeight;
  wireControls();
  build(true);
  openLink();
  new ResizeObserver(measure).observe($("stage"));
}

// replay.d.ts says what each of these does.
export const replay = {
  show(contents) {
    if (contents.first && contents.first !== battle?.rounds.length) return false;
    if (!battle) return begin({ followed: contents.partial, ...contents }), true;
    const [was, keepingUp] = [LAST, (player.until ?? state.time) === LAST];
    const shipName = battle.ships[state.ship]?.name;
    glide();
    battle = contents.first ? extended(battle, contents) : { ...contents, followed: battle.followed };
    if (!contents.first) {
      const ship = battle.ships.findIndex(({ name }) => name === shipName);
      Object.assign(state, { line: null, ship: ship < 0 ? null : ship });
    }
    build(!contents.first);
    if (state.time > LAST || player.until > LAST) seek(LAST);
    else if (keepingUp && LAST > was) catchUp(state.time);
    return true;
  },
  get battle() {
    return battle;
  },
  get shown() {
    return shownNow();
  },
  seek,
  pickShip,
  redraw: refresh,
  overlay: (draw) => void hooks.overlays.push(draw),
  listen: (gestures) => void hooks.gestures.push(gestures),
  watch: (watcher) => void hooks.watchers.push(watcher),
  keepInView(hexes) {
    glide();
    camera.also = hexes.map(centreOf);
    refresh();
  },
  addTab(id, label) {
    const panel = html("div", { id, role: "tabpanel", hidden: "" });
    const onclick = () => replay.showTab(id);
    $("tabs").prepend(html("button", { id: `${id}-tab`, role: "tab", "aria-controls": id, onclick }, label));
    $("panels").append(panel);
    hooks.tabs.push(id);
    player.panels = null;
    return panel;
  },
  showTab(id) {
    showTab(id);
    refresh();
  },
};

export { html, svg, fill, icon, polyline, ahead, bearing, corners, COMPASS };
