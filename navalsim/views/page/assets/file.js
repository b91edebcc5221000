// The page as one file, with its battle packed inside it.

async function unpack() {
  const bytes = Uint8Array.from(atob($("battle").textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function copyLink() {
  const link = new URL(`#round=${Math.ceil(state.time)}`, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    fill($("link"), icon("done"));
    setTimeout(() => fill($("link"), icon("link")), 1500);
  } catch {
    prompt("The link to this round:", link);
  }
}

const blank = document.documentElement.cloneNode(true);
const [symbol, purpose, share] = hasPublicAddress()
  ? ["link", "Copy a link to this round", copyLink]
  : ["save", "Save a copy to send, which opens at this round", () => saveCopy(blank, battle.name, shownNow().round)];
set($("link"), { hidden: null, "data-icon": symbol, title: purpose, "aria-label": purpose, onclick: share });

const copiedAt = document.documentElement.dataset.round;
replay.show({ ...(await unpack()), followed: false, ...(copiedAt && { opensAt: +copiedAt, live: false }) });

const MENUS = ["speed", "weight", "about"];
const earlier = keptAcrossReloads(() => ({
  names: battle.ships.map(({ name }) => name).join(),
  state: { ship: state.ship, camera: state.camera, tab: state.tab },
  time: state.time,
  free: camera.free,
  menus: MENUS.map((id) => $(id).value),
  scrolled: $("ships").scrollTop,
}));
if (earlier?.names === battle.ships.map(({ name }) => name).join()) {
  Object.assign(state, earlier.state);
  camera.free = earlier.free;
  MENUS.forEach((id, place) => ($(id).value = earlier.menus[place]));
  retell();
  requestAnimationFrame(() => ($("ships").scrollTop = earlier.scrolled));
  if (state.time === LAST && earlier.time < LAST) catchUp(earlier.time);
}

// A second screen keeps up with the table, unless someone is using it or has gone back to an earlier round.
if (battle.live) {
  let used = -Infinity;
  for (const kind of ["pointerdown", "pointermove", "keydown", "wheel"])
    addEventListener(kind, () => (used = Date.now()), true);
  const idle = () => Date.now() - used > 4_000 && !state.line && !document.querySelector("dialog[open]");
  setInterval(() => state.time === LAST && idle() && location.reload(), 5_000);
}
