// Moving through time, and drawing the page when anything has changed.

const player = { until: null, playing: false, tick: null, due: false, panels: null };

function refresh() {
  if (!player.due) requestAnimationFrame(frame);
  player.due = true;
  document.body.dataset.settled = false;
}

function frame(now) {
  player.due = false;
  if (!battle) return;
  if (player.until !== null) advance(Math.min(0.25, (now - (player.tick ?? now)) / 1000));
  player.tick = player.until === null ? null : now;
  const moment = momentAt(state.time);
  drawChart(moment);
  drawClock(moment);
  drawPanels(moment);
  if (player.until !== null || camera.lag) refresh();
  else rest();
}

function advance(seconds) {
  const pace = player.playing ? +$("speed").value : Math.max(1.6, +$("speed").value);
  let left = seconds * pace;
  while (left > 0 && state.time < player.until) {
    const round = Math.floor(state.time) + 1;
    const needed = (round - state.time) * secondsFor(round);
    state.time = left >= needed ? round : state.time + left / secondsFor(round);
    left -= needed;
  }
  if (state.time >= player.until) Object.assign(player, { until: null, playing: false });
}

/** All that changes by the round rather than by the frame. */
function drawPanels({ round, phase, marked }) {
  const told = phase > MOVED ? round : marked;
  const ended = state.time === LAST && LAST > 0;
  const drawn = JSON.stringify([
    told,
    marked,
    state.ship,
    state.line?.id,
    state.tab,
    state.camera,
    player.playing,
    state.time === LAST,
  ]);
  if (drawn === player.panels) return;
  player.panels = drawn;
  for (const tab of hooks.tabs) {
    $(tab).hidden = tab !== state.tab;
    set($(`${tab}-tab`), { "aria-selected": tab === state.tab });
  }
  $("filters").hidden = state.tab !== "story";
  for (const mode of ["follow", "whole"]) set($(mode), { "aria-pressed": mode === state.camera });
  const [symbol, words] = player.playing ? ["pause", "Pause"] : ended ? ["again", "Play again"] : ["play", "Play"];
  if ($("play").ariaLabel !== words) fill(set($("play"), { "aria-label": words }), icon(symbol));
  if (state.tab === "story") drawStory(told);
  else if (state.tab === "ships") drawSheet(marked);
  drawSides(marked);
  drawGraphs(marked);
  drawCaption(told);
  for (const watch of hooks.watchers) watch(shownNow());
}

const shownNow = () => ({
  round: Math.ceil(state.time),
  latest: state.time === LAST,
  ship: state.ship,
  tab: state.tab,
});

/** The address names the round on show. A battle in progress names none at its latest, so reloading keeps up with it. */
function rest() {
  const link = `#round=${Math.ceil(state.time)}`;
  const wanted = state.time === (battle.followed ? LAST : battle.opensAt) ? "" : link;
  document.body.dataset.settled = true;
  try {
    if (location.hash !== wanted) history.replaceState(null, "", wanted || location.href.split("#")[0]);
  } catch {
    // A mail or chat program's preview may forbid it, and the page works as well without.
  }
}

function seek(round) {
  glide();
  Object.assign(state, { time: clamp(round, 0, LAST), line: null });
  Object.assign(player, { until: null, playing: false });
  refresh();
}

/** Play the rounds that have come since a time, or the last dozen of them. */
function catchUp(since) {
  if (stillness.matches || document.hidden) return seek(LAST);
  Object.assign(state, { time: Math.max(since, LAST - 12), line: null });
  Object.assign(player, { until: LAST, playing: true });
  return refresh();
}

/** Play one more round. A second press does not wait for the first. */
function stepForward() {
  const from = player.playing ? Math.floor(state.time) : (player.until ?? Math.floor(state.time));
  if (stillness.matches || from >= LAST) return seek(from + 1);
  if (state.line) glide();
  Object.assign(state, { time: Math.max(state.time, from), line: null });
  Object.assign(player, { until: from + 1, playing: false });
  return refresh();
}

const stepBack = () => seek(Math.ceil(state.time) - 1);

/** Pausing lets the round finish, so that the chart always rests on what the log says. */
function playOrPause() {
  if (player.playing) {
    Object.assign(player, { until: Math.ceil(state.time), playing: false });
  } else {
    seek(state.time === LAST ? 0 : state.time);
    Object.assign(player, { until: LAST, playing: true });
  }
  refresh();
}

function pickLine(line) {
  seek(line ? line.round : Math.ceil(state.time));
  Object.assign(state, { line, tab: "story" });
}

function pickShip(ship) {
  glide();
  Object.assign(state, { ship, line: null, tab: ship === null || state.tab !== "story" ? state.tab : "ships" });
  $("ships").scrollTop = 0;
  refresh();
}

function seekKeyEvent(direction) {
  const now = Math.ceil(state.time);
  const lines = keyLines();
  const line = direction > 0 ? lines.find((told) => told.round > now) : lines.findLast((told) => told.round < now);
  if (line) pickLine(weightiest(linesOf(line.round).filter(inStory)));
}

function pickNextShip() {
  const listed = SHIPS.filter((ship) => !sheetOf(ship, Math.ceil(state.time)).unlisted);
  pickShip(listed.find((ship) => ship > (state.ship ?? -1)) ?? listed[0] ?? null);
}

function useCamera(mode) {
  glide();
  state.camera = mode;
}

function openLink() {
  const round = /^#round=(\d+)$/.exec(location.hash)?.[1];
  seek(round === undefined ? (battle.followed ? LAST : battle.opensAt) : +round);
}
