// What lasts from round to round: ropes and arms, fire, irons, struck colours and sinking.

/** A monster's arms curl out and over the ship. */
function armsOf(from, to, across, thrown) {
  const path = [-1, -0.35, 0.35, 1]
    .map((arm) =>
      polyline(
        range(9).map((joint) =>
          ahead(
            between(from, to, (joint / 8) * 1.2 * thrown),
            across,
            arm * to.size * 0.36 * Math.sin((joint / 8) * 2.5),
          ),
        ),
      ),
    )
    .join("");
  return svg(
    "g",
    { class: "hold" },
    stroked("shadow", path, { "stroke-width": 0.06 * from.size + 2 }),
    stroked("arms", path, { stroke: from.colour, "stroke-width": 0.06 * from.size }),
  );
}

function holdOf({ ship, target, lines, gear }, figures, thrown) {
  const [from, to] = [figures[ship], figures[target]];
  if (!from.seen || !to.seen) return null;
  if (gear === "corvus") {
    return stroked("corvus", polyline([between(from, to, 0.12), between(from, to, 0.9 * thrown)]), {
      "stroke-width": 0.17 * from.size,
    });
  }
  const across = bearing(from, to) + 90;
  if (gear === "arms") return armsOf(from, to, across, thrown);
  const ropes = range(Math.min(lines, 3)).map((rope) =>
    [0, 1].map((end) =>
      ahead(
        between(from, to, end ? 0.88 * thrown : 0.1),
        across,
        (lines > 1 ? [0.18, -0.18, 0][rope] : 0) * from.size * (end ? 0.6 : 1),
      ),
    ),
  );
  const path = ropes.map(polyline).join("");
  const thick = (times) => ({ "stroke-width": times * clamp(from.size / 30, 0.7, 2) });
  return svg(
    "g",
    { class: "hold" },
    stroked("shadow", path, thick(2)),
    stroked("rope", path, thick(1)),
    stroked("hook", dots(ropes.map((rope) => rope[1])), thick(2.6)),
  );
}

function flamesOf(figure, time, wind) {
  const { ship, size, heading } = figure;
  const tongues = range(reading(figure.sheet, "fire") > 1 ? 3 : 2).map((tongue, _, all) => {
    const along = ahead(figure, heading, (tongue / (all.length - 1) - 0.5) * 0.5 * size);
    const { x, y } = ahead(along, heading + 90, (tongue % 2 ? 0.09 : -0.09) * size);
    const height = (size / 34) * (1 + 0.2 * Math.sin(time * 25 + 2 * tongue + ship));
    return svg("path", {
      class: "flame",
      d: CUES.fire[1],
      transform: `translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${(size / 36).toFixed(3)} ${height.toFixed(3)}) translate(-8 -12)`,
    });
  });
  const plume = range(6).map((puff) => {
    const blown = (puff / 6 + time) % 1;
    return disc(
      "soot",
      ahead(figure, wind + 170 + 20 * scatter(puff, ship), size * (0.2 + 1.3 * blown)),
      size * (0.2 + 0.25 * blown),
      { opacity: 0.9 * (1 - blown) },
    );
  });
  return [plume, disc("glow", figure, 0.75 * size), tongues];
}

const whirlOf = (figure, { time }) =>
  ["sinking", "sunk"].includes(figure.sheet.fate) &&
  svg(
    "g",
    { "data-plight": "sinking", fill: "none", opacity: figure.seen },
    ripples(figure, (figure.distant ? 0.6 : 0.9) * figure.size, time % 1),
  );

function plightEffects(figure, { time, marked }) {
  const { sheet, size } = figure;
  const shown = (name, ...parts) => svg("g", { "data-plight": name, opacity: figure.seen }, parts);
  return [
    (sheet.plights.includes("on fire") || reading(sheet, "fire") > 0) &&
      shown("fire", flamesOf(figure, time, windOf(marked))),
    ["struck", "captured", "crippled"].includes(sheet.fate) &&
      shown(
        "flag",
        stroked("white-flag", "M0 0V-52H30L23-41 30-30H0", {
          transform: `translate(${figure.x.toFixed(1)} ${figure.y.toFixed(1)}) scale(${(Math.max(size, 20) / 100).toFixed(3)})`,
        }),
      ),
    Object.entries({ aground: "aground", irons: "in irons" })
      .filter(([, plight]) => sheet.plights.includes(plight))
      .slice(0, 1)
      .map(([cue]) => shown(cue, badge(cue, badgePlace(figure, size), badgeSize(figure)))),
  ];
}
