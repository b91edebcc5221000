// The page as one file, with its battle packed inside it.

async function unpack() {
  const bytes = Uint8Array.from(atob($("battle").textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

replay.show({ ...(await unpack()), followed: false });

// A second screen keeps up with the table, unless someone is using it or has gone back to an earlier round.
if (battle.live) {
  let used = -Infinity;
  for (const kind of ["pointerdown", "keydown", "wheel"]) addEventListener(kind, () => (used = Date.now()), true);
  setInterval(() => state.time === LAST && Date.now() - used > 30_000 && location.reload(), 5_000);
}
