// Ships seen from above, bow to the north and 100 long.

const HULLS = {
  ship: {
    hull: "M0-48C13-38 18-20 18 2S16 36 12 48H-12C-16 36-18 24-18 2S-13-38 0-48Z",
    fittings: "M0-46V-62M-11 33H11",
    masts: 3,
    yard: 27,
  },
  galley: {
    hull: "M0-46C9-36 12-24 12 0S9 38 0 52C-9 38-12 24-12 0S-9-36 0-46Z",
    fittings: "M0-32V38",
    beak: "M-4.500-39 0-62 4.500-39Z",
    oars: { count: 8, beam: 11 },
    masts: 1,
    yard: 23,
  },
  longship: {
    hull: "M0-54C3-38 15-26 15 0S3 38 0 54C-3 38-15 26-15 0S-3-38 0-54Z",
    fittings: "M0-50q-1-10 6-10M-8-20H8M-8 20H8",
    oars: { count: 6, beam: 12 },
    masts: 1,
    yard: 28,
  },
  boat: {
    hull: "M0-46C16-30 20-10 20 8S17 34 13 42H-13C-17 34-20 26-20 8S-16-30 0-46Z",
    fittings: "M-14-10H14M-15 8H15M-13 26H13",
    oars: { count: 2, beam: 18 },
    masts: 0,
    yard: 24,
  },
  raft: {
    hull: "M-28-36H-10V-42H10V-36H28V38H-28Z",
    fittings: "M-10-36V38M10-36V38M-28-22H28M-28 24H28",
    masts: 0,
    yard: 24,
  },
};

/** A ship's length on the chart, in hexes: in order of size, though not to scale. */
const lengthOf = (ship) =>
  (battle.ships[ship].shape === "monster" ? 1.1 : 0.8) + 0.55 * clamp(battle.ships[ship].length_ft / 190);

function oarsOf({ count, beam }, sheet, time) {
  const sheared = reading(sheet, "sheared");
  const sweep = sheet.speed && sheet.fate === "afloat" ? 9 * Math.cos(time * 6 * Math.PI) : 0;
  return Object.entries({ port: -1, starboard: 1 })
    .flatMap(([side, out]) =>
      range(count).map((oar) => {
        const along = (oar - (count - 1) / 2) * Math.min(18, 60 / count) + 2;
        const stump = sheared === side || sheared === "both";
        return `M${out * beam} ${along}l${stump ? `${out * 6} ${8 * scatter(oar) - 4}` : `${out * 20} ${sweep.toFixed(1)}`}`;
      }),
    )
    .join("");
}

/** Sails are braced to the wind and belly with it. They hang aback in irons, and shrink as the rigging is shot away. */
function sailsOf(design, sheet, windAngle) {
  const [masts, rigging, mast] = ["masts", "rigging", "mast"].map((role) => gaugeOf(sheet, role));
  if (mast === "lowered") return [];
  // Where there is no rigging gauge, `masts` counts their strength and not their number.
  const guessed = Math.ceil(design.masts * (Array.isArray(masts) ? shareLeft(masts) : 1));
  const [standing, stepped] = Array.isArray(masts) && rigging ? masts : [guessed, design.masts];
  const drawing =
    sheet.fate === "afloat" && (gaugeOf(sheet, "way") ?? "under way") === "under way"
      ? Array.isArray(rigging)
        ? shareLeft(rigging)
        : 1
      : 0;
  const aback = reading(sheet, "irons") > 0;
  const belly = aback ? 16 : -mix(11, 24, drawing);
  const brace = aback ? 0 : -32 * Math.sin(windAngle * RADIAN);
  return range(Math.min(standing, 4)).map((place) => {
    const count = Math.min(stepped, 4);
    const yard = design.yard * (count > 2 && place === count - 1 ? 0.8 : 1);
    const along = (place - (count - 1) / 2) * Math.min(30, 70 / count) + 1;
    return svg("path", {
      class: "sail",
      transform: `translate(0 ${along}) rotate(${brace.toFixed(1)})`,
      d: `M${-yard} 2Q0 ${belly} ${yard} 2Q0 ${aback ? 0 : -1} ${-yard} 2Z`,
    });
  });
}

/** A serpent's coils, which writhe as it swims. */
function serpentOf(time) {
  const spine = range(15).map((joint) => ({
    x: Math.min(joint, 4) * 3.5 * Math.sin(joint * 0.75 - time * 4 * Math.PI),
    y: joint * 7 - 36,
  }));
  const flank = (out) => spine.map(({ x, y }, joint) => ({ x: x + out * (11 - joint * 0.72), y }));
  return [
    svg("path", { class: "hull", d: "M-6-18-34-4-24-4-26 8-4-2H4L26 8 24-4 34-4 6-18Z" }),
    svg("path", { class: "hull", d: `${polyline([...flank(1), ...flank(-1).reverse()])}Z` }),
    svg("path", { class: "hull", d: "M-4-62H4L15-38 19-24 8-29H-8L-19-24-15-38Z" }),
    svg("path", { class: "eyes", d: "M-6-44h0M6-44h0" }),
  ];
}

function squidOf(time) {
  const arms = range(6).map((arm) =>
    polyline(
      range(8).map((joint) => ({
        x: (arm - 2.5) * (3 + 1.7 * joint) + 0.9 * joint * Math.sin(joint + arm + time * 4 * Math.PI),
        y: -4 - 6.5 * joint,
      })),
    ),
  );
  return [
    svg("path", { class: "tentacles", d: arms.join("") }),
    svg("path", { class: "hull", d: "M-12-8H12Q20 10 12 26L24 34 0 54-24 34-12 26Q-20 10-12-8Z" }),
    svg("path", { class: "eyes", d: "M-7 1h0M7 1h0" }),
  ];
}

/** Whether her picture changes within a round. */
const stirs = ({ ship, sheet, distant }) =>
  battle.ships[ship].shape === "monster" || (!distant && sheet.speed && HULLS[battle.ships[ship].shape]?.oars);

function pictureOf({ ship, sheet, distant }, windAngle, time) {
  const { shape, type } = battle.ships[ship];
  if (shape === "monster") return /kraken|squid|octopus/i.test(type) ? squidOf(time) : serpentOf(time);
  const design = HULLS[shape] ?? HULLS.ship;
  return [
    design.oars && svg("path", { class: "oars", d: oarsOf(design.oars, sheet, time) }),
    design.beak && gaugeOf(sheet, "ram") !== "no" && svg("path", { class: "beak", d: design.beak }),
    svg("path", { class: "hull", d: design.hull }),
    !distant && [svg("path", { class: "fittings", d: design.fittings }), sailsOf(design, sheet, windAngle)],
  ];
}
