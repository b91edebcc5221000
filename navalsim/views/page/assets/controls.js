// Buttons, keys, mouse and fingers.

const changeSpeed = (step) =>
  ($("speed").selectedIndex = clamp($("speed").selectedIndex + step, 0, $("speed").length - 1));
const toggleFollow = () => (state.camera === "follow" ? takeCamera(camera.shown) : useCamera("follow"));
const toggleWhole = () => useCamera(state.camera === "whole" ? "follow" : "whole");

function showTab(tab) {
  if (tab === "ships" && state.tab === "ships") pickShip(null);
  state.tab = tab;
  story.round = null;
}

function retell() {
  buildStory();
  buildMarks();
  [state.line, player.panels] = [null, null];
  refresh();
}

/** Narrow the story to one ship, of whom there is room to tell every blow; or, given "", widen it again. */
function tellOf(ship) {
  $("about").value = ship;
  $("weight").value = ship === "" ? battle.usualWeight : Math.min(MINOR, +$("weight").value);
  showTab("story");
  retell();
}

function putAway() {
  pickShip(null);
  if (state.tab === "ships") showTab("story");
}

const BUTTONS = {
  play: playOrPause,
  forward: stepForward,
  back: stepBack,
  first: () => seek(0),
  last: () => seek(LAST),
  follow: toggleFollow,
  whole: toggleWhole,
  ask: () => $("help").showModal(),
  "zoom-in": () => zoom(1.4),
  "zoom-out": () => zoom(1 / 1.4),
  "story-tab": () => showTab("story"),
  "ships-tab": () => showTab("ships"),
};

const KEYS = {
  " ": playOrPause,
  arrowright: stepForward,
  arrowleft: stepBack,
  home: BUTTONS.first,
  end: BUTTONS.last,
  "]": () => seekKeyEvent(1),
  "[": () => seekKeyEvent(-1),
  ">": () => changeSpeed(1),
  "<": () => changeSpeed(-1),
  "+": BUTTONS["zoom-in"],
  "=": BUTTONS["zoom-in"],
  "-": BUTTONS["zoom-out"],
  "?": BUTTONS.ask,
  f: toggleFollow,
  w: toggleWhole,
  n: pickNextShip,
  s: () => tellOf(state.ship === null || state.ship === subject() ? "" : state.ship),
  escape: putAway,
};
const PANS = { arrowleft: [-60, 0], arrowright: [60, 0], arrowup: [0, -60], arrowdown: [0, 60] };

function onKey(event) {
  const key = event.key.toLowerCase();
  // A control that was reached by the keyboard keeps its own keys.
  const itsOwn = event.target.matches("select, input, textarea") || (key === " " && event.target.matches("button"));
  const act = event.shiftKey && PANS[key] ? () => pan(...PANS[key]) : KEYS[key];
  if (!act || itsOwn || event.metaKey || event.ctrlKey !== event.altKey || document.querySelector("dialog[open]"))
    return;
  event.preventDefault();
  act();
  refresh();
}

function pointOf({ clientX, clientY }) {
  const { left, top } = $("chart").getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

const spotAt = (point) => ({ point, hex: hexAt(seaAt(point)), ship: shipAt(point) ?? null });
/** The first answer that the hooks give to a gesture. */
const offer = (gesture, spot) => hooks.gestures.reduce((answer, hook) => answer || hook[gesture]?.(spot), null);

/** One pointer drags the chart and two pinch it. One that hardly moves is a click. */
function wireChart(chart) {
  const pointers = new Map();
  let press = null;
  let drag = null;
  chart.onpointerdown = (event) => {
    if (event.button) return;
    drag?.cancel?.();
    drag = null;
    press = pointers.size ? null : { at: pointOf(event), label: event.target.closest(".label")?.dataset.ship };
    pointers.set(event.pointerId, pointOf(event));
    chart.setPointerCapture(event.pointerId);
  };
  chart.onpointermove = (event) => {
    const [was, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!was) return offer("hover", spotAt(now)), drawSounding(now);
    if (press && apart(press.at, now) < 6) return null;
    if (press) drag = offer("drag", spotAt(press.at));
    press = null;
    if (drag) return drag.move?.(spotAt(now)), refresh();
    const other = [...pointers.values()].find((point) => point !== was);
    pan((was.x - now.x) / pointers.size, (was.y - now.y) / pointers.size);
    if (other) zoom(Math.max(1, apart(other, now)) / Math.max(1, apart(other, was)), between(other, now));
    pointers.set(event.pointerId, now);
    return refresh();
  };
  chart.onpointerup = chart.onpointercancel = (event) => {
    if (event.type === "pointerup") drag?.drop?.(spotAt(pointOf(event)));
    else drag?.cancel?.();
    drag = null;
    refresh();
    if (pointers.delete(event.pointerId) && press && event.type === "pointerup") {
      const ship = shipAt(press.at) ?? press.label;
      if (offer("tap", { ...spotAt(press.at), ship: ship === undefined ? null : +ship })) refresh();
      else if (ship === undefined) putAway();
      else pickShip(+ship);
      drawSounding(press.at);
    }
  };
  chart.onpointerleave = (event) => event.pointerType === "mouse" && (offer("hover", null), drawSounding(null));
  chart.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
      refresh();
    },
    { passive: false },
  );
}

function wireScrubbing(strip) {
  const scrub = ({ clientX }) => {
    const { left, width } = strip.getBoundingClientRect();
    const round = Math.round(clamp((clientX - left) / width) * LAST);
    if (round !== state.time) seek(round);
  };
  strip.onpointerdown = (event) => {
    if (event.button || event.target.closest("button")) return;
    strip.setPointerCapture(event.pointerId);
    scrub(event);
  };
  strip.onpointermove = (event) => strip.hasPointerCapture(event.pointerId) && scrub(event);
}

function wireControls() {
  for (const element of document.querySelectorAll("[data-icon]")) fill(element, icon(element.dataset.icon));
  for (const [id, act] of Object.entries(BUTTONS)) $(id).onclick = (event) => (act(event), refresh());
  $("weight").onchange = retell;
  $("about").onchange = () => tellOf($("about").value);
  $("help").onclick = (event) => event.target === $("help") && $("help").close();
  // What was clicked with a pointer lets go of the keys, so that Space still plays.
  addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
  addEventListener("change", (event) => event.target.matches(":hover") && event.target.blur());
  addEventListener("keydown", onKey);
  addEventListener("hashchange", openLink);
  wireChart($("chart"));
  wireScrubbing($("slider"));
}
