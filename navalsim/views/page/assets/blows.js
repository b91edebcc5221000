// What happens to ships, drawn over them. An event's `age` is 0 when the ships have moved, 1 at the end of its round,
// and 2 when it has faded. A paused page shows age 1, so every effect must tell its story standing still.

const HIT = (LANDED - MOVED) / (1 - MOVED); // the age at which a blow lands
const fading = (age) => 1 - through(age, 1, 2);
const swelling = (age) => 1 - (1 - through(age, HIT, 1)) ** 2;
const stroked = (name, d, more = {}) => svg("path", { class: name, d, ...more });
const disc = (name, { x, y }, r, more = {}) => svg("circle", { class: name, cx: x, cy: y, r, ...more });
const star = (centre, radius, points, seed) =>
  `${polyline(
    range(2 * points).map((point) =>
      ahead(
        centre,
        (180 * point) / points + 90 * scatter(seed),
        radius * (point % 2 ? 0.42 : 0.7 + 0.3 * scatter(seed, point)),
      ),
    ),
  )}Z`;

function splinters(centre, radius, count, seed) {
  return stroked(
    "splinters",
    range(count)
      .map((piece) => {
        const from = ahead(centre, 360 * scatter(seed, piece), radius * (0.55 + 0.6 * scatter(piece, seed)));
        return polyline([from, ahead(from, 360 * scatter(seed + 1, piece), radius * 0.25)]);
      })
      .join(""),
  );
}

const burst = (centre, radius, age, seed) =>
  age > HIT && stroked("burst", star(centre, radius * swelling(age), 7, seed));
const ripples = (centre, radius, turn, name = "ripple") =>
  range(3).map((ring) => {
    const spread = (ring / 3 + turn + 0.2) % 1;
    return disc(name, centre, radius * (0.45 + 0.6 * spread), { opacity: 1 - spread });
  });

/** A cue's icon on a disc. */
function badge(cue, { x, y }, radius, age = 1) {
  return svg(
    "g",
    {
      class: `badge ${cue}`,
      transform: `translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${((swelling(age) * radius) / 11).toFixed(3)})`,
    },
    svg("circle", { r: 11 }),
    svg("path", { d: CUES[cue][1], transform: "translate(-8 -8)" }),
  );
}

const badgeSize = (figure) => clamp(figure.size * 0.28, 5.5, 12);
const overShoulder = (figure) => ahead(figure, 50, 0.62 * figure.size);

/** Shot flies from along her side to along the target's. The heavier the volley, the more there is of it. */
function shot({ id, harm, colour }, from, to, age, wind) {
  const aim = bearing(from, to);
  const count = clamp(Math.ceil(Math.sqrt(harm) * 1.3), 1, from.distant ? 2 : 7);
  const lanes = range(count).map((lane) => {
    const along = count > 1 ? lane / (count - 1) - 0.5 : 0;
    const muzzle = ahead(ahead(from, from.heading, along * 0.55 * from.size), aim, 0.27 * from.size);
    const fall = harm
      ? ahead(to, to.heading, (scatter(id, lane) - 0.5) * 0.5 * to.size)
      : ahead(to, aim + 130 + 100 * scatter(id), 0.6 * to.size);
    return { muzzle, fall, ball: between(muzzle, fall, through(age, 0.15 * scatter(lane, id), HIT)) };
  });
  return [
    age > HIT && outlineOf(from),
    stroked("tracer", lanes.map(({ muzzle, ball }) => polyline([muzzle, ball])).join(""), {
      stroke: colour,
      opacity: fading(age) ** 2 * clamp(0.5 + harm / 12),
    }),
    lanes.map(({ muzzle }, lane) =>
      disc(
        "smoke",
        ahead(
          ahead(muzzle, aim, 0.14 * from.size * Math.sqrt(age)),
          wind + 180,
          0.25 * from.size * Math.max(0, age - 0.7),
        ),
        from.size * (0.07 + 0.1 * Math.sqrt(age) + 0.05 * scatter(lane, id + 1)),
      ),
    ),
    age < 0.3 && stroked("flash", lanes.map(({ muzzle }, lane) => star(muzzle, 0.16 * from.size, 4, lane)).join("")),
    age < HIT && stroked("ball", dots(lanes.map(({ ball }) => ball))),
    age > HIT &&
      (harm
        ? burst(lanes[0].fall, to.size * clamp(0.1 + 0.028 * Math.sqrt(harm), 0, 0.23), age, id)
        : ripples(lanes[0].fall, 0.2 * to.size, 0)),
  ];
}

function arrows({ id }, from, to, age) {
  return stroked(
    "arrows",
    range(4)
      .map((arrow) => {
        const flown = between(from, to, through(age, 0, HIT) * (0.45 + 0.35 * scatter(id, arrow)));
        const tip = ahead(flown, bearing(from, to) + 90, (arrow - 1.5) * 0.1 * from.size);
        return polyline([tip, ahead(tip, bearing(to, from), 0.14 * from.size)]);
      })
      .join(""),
  );
}

function crash({ id, cue }, from, to, age) {
  const contact = between(from, to, 0.55);
  const radius = to.size * (cue === "ram" ? 0.27 : 0.2);
  const chevrons = range(3).map((place) => {
    const tip = ahead(from, bearing(to, from), from.size * (0.62 + 0.17 * place));
    return polyline([
      ahead(tip, bearing(to, from) - 45, 0.22 * from.size),
      tip,
      ahead(tip, bearing(to, from) + 45, 0.22 * from.size),
    ]);
  });
  return [
    cue === "ram" && stroked("charge", chevrons.join("")),
    age > HIT && splinters(contact, 2 * radius * swelling(age), 6, id),
    burst(contact, radius, age, id),
  ];
}

function shear({ id, side }, _, to, age) {
  const out = to.heading + (side === "port" ? -90 : 90);
  const along = (share, off) => ahead(ahead(to, out, off * to.size), to.heading, share * to.size);
  const rip = range(9).map((tooth) => along((tooth / 8 - 0.5) * 0.9 * through(age, 0, HIT), tooth % 2 ? 0.2 : 0.33));
  return [
    stroked("charge", polyline(rip)),
    age > HIT &&
      [-0.3, 0.3].map((share) => splinters(along(share, 0.4), 0.36 * to.size * swelling(age), 7, id + share)),
  ];
}

function spell({ id }, from, to, age) {
  const bolt = range(9).map((step) =>
    ahead(between(from, to, (step / 8) * through(age, 0, HIT)), 360 * scatter(id, step), step % 8 && 0.2 * from.size),
  );
  return [
    from !== to && stroked("magic", polyline(bolt)),
    age > HIT && [
      disc("magic", to, 0.7 * to.size * swelling(age)),
      stroked(
        "sparkle",
        range(5)
          .map((spark) =>
            star(ahead(to, 72 * spark + 40 * age, 0.7 * to.size * swelling(age)), 0.15 * to.size, 4, spark),
          )
          .join(""),
      ),
    ],
  ];
}

const claws = ({ harm }, _, to, age) =>
  harm > 0 &&
  stroked(
    "claws",
    range(3)
      .map((claw) => {
        const start = ahead(ahead(to, 120, (claw - 1) * 0.2 * to.size), 30, 0.4 * to.size);
        return polyline([start, ahead(start, 210, 0.8 * to.size * through(age, 0.2, HIT))]);
      })
      .join(""),
  );

const signal = ({ cue }, from, _, age) => badge(cue, overShoulder(from), badgeSize(from), age);

/** Crossed swords, clear of the two decks so that the lines between them still show. */
function clash({ cue }, from, to, age) {
  const across = (bearing(from, to) + 360) % 180;
  return badge(
    "board",
    ahead(between(from, to), across - 90, 0.75 * Math.max(from.size, to.size)),
    badgeSize(from),
    cue === "melee" ? Math.max(1, age) : age,
  );
}

const splintering = ({ id }, from, _, age) => age > HIT && splinters(from, 0.6 * from.size * swelling(age), 9, id);
const wreckage = (...event) => [splintering(...event), signal(...event)];
const nothing = () => null;

// Grapples, fire, irons, sinking and striking last, and so are drawn from the sheets, as plights.
const EFFECTS = {
  shot,
  arrows,
  shear,
  spell,
  crash,
  hit: ({ id, harm }, _, to, age) =>
    burst(ahead(to, to.heading, 0.5 * (scatter(id) - 0.5) * to.size), to.size * (harm ? 0.2 : 0.12), age, id),
  ram: crash,
  storm: wreckage,
  monster: claws,
  board: clash,
  melee: clash,
  mast: wreckage,
  aground: splintering,
  grapple: nothing,
  fire: nothing,
  irons: nothing,
  sink: nothing,
  flag: nothing,
  wind: nothing,
};
