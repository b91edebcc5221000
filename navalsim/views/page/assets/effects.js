// The blows and plights of a moment, put on the chart.

const asSheFought = (figure, round) =>
  lateTurners(round).has(figure.ship)
    ? { ...figure, heading: sheetOf(figure.ship, round - 1).heading, turned: true }
    : figure;

/** How a ship lay when she fired, if she has come round since. Without it her broadside seems to leave by the bow. */
function outlineOf({ ship, x, y, heading, size, colour, turned }) {
  return (
    turned &&
    stroked("outline", (HULLS[battle.ships[ship].shape] ?? HULLS.ship).hull, {
      stroke: colour,
      transform: `translate(${x.toFixed(1)} ${y.toFixed(1)}) rotate(${heading}) scale(${(size / 100).toFixed(3)})`,
    })
  );
}

function eventEffects(round, age, figures, view) {
  // Shot and smoke stay where they were fired, while the ships sail on.
  const then = age > 1 ? figuresAt(momentAt(round), view) : figures;
  const slight = (line) =>
    (line.cue === "arrows" && (!line.harm || distant(view.scale))) || (line.weight === DETAIL && distant(view.scale));
  const onChart = (ship) => placed(sheetOf(ship, round)) && !outOfSight(sheetOf(ship, round));
  const shown = linesOf(round).filter(
    (line) => line.ship !== undefined && line.cue && shipsOf(line).every(onChart) && (state.line === line || !slight(line)),
  );
  return shown.map((line) => {
    const [from, to] = [line.ship, line.target ?? line.ship].map((ship) => asSheFought(then[ship], round));
    const parts = (EFFECTS[line.cue] ?? signal)({ ...line, colour: from.colour }, from, to, age, windOf(round));
    const dimmed = state.line?.round === round && String(shipsOf(state.line)) !== String(shipsOf(line));
    return parts && svg("g", { "data-cue": line.cue, opacity: fading(age) * (dimmed ? 0.25 : 1) }, parts);
  });
}

/** The hull that each ship lost in a round, rising from her. */
function lossesOf(round, age, figures) {
  return (
    age > HIT &&
    figures.map((figure) => {
      const lost = hullLost(figure.ship, round);
      const { x, y } = lossPlace(figure, figure.size);
      const telling = lost > 0 && !figure.distant;
      return (
        telling &&
        svg(
          "text",
          {
            class: "loss",
            x,
            y: y - 9 * (age - 1) + 5,
            opacity: fading(age),
            "font-size": clamp(figure.size * 0.3, 11, 17),
          },
          `−${lost}`,
        )
      );
    })
  );
}

function drawEffects(figures, moment, view) {
  const { round, phase, marked } = moment;
  const ages = [
    [round - 1, 1 + phase / 0.5],
    [round, (phase - MOVED) / (1 - MOVED)],
  ].filter(([when, age]) => when >= 0 && age > 0 && age < 2);
  const held = (hold) =>
    battle.rounds[Math.max(0, round - 1)].holds.some((old) => old.ship === hold.ship && old.target === hold.target);
  const inSight = figures.filter((figure) => figure.seen && !outOfSight(figure.sheet) && inView(figure, view));
  fill(
    $("whirls"),
    inSight.map((figure) => whirlOf(figure, moment)),
  );
  fill(
    $("effects"),
    battle.rounds[phase > MOVED ? round : marked].holds.map((hold) =>
      holdOf(hold, figures, held(hold) ? 1 : through(phase, MOVED, LANDED)),
    ),
    ages.map(([when, age]) => eventEffects(when, age, figures, view)),
    inSight.map((figure) => plightEffects(figure, moment)),
  );
  fill(
    $("figures"),
    ages.map(([when, age]) => lossesOf(when, age, figures)),
  );
}
