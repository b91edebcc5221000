// Line icons on a 16 by 16 grid: the controls', and one for each kind of event.

const ICONS = {
  play: "M5 2.5v11l8.5-5.5z",
  pause: "M4.5 3h1.5v10H4.5zM10 3h1.5v10H10z",
  again: "M3 8a5 5 0 1 0 1.7-3.8L2.5 6M2.5 2.5V6H6",
  first: "M4 3v10M12 3 7 8l5 5",
  last: "M12 3v10M4 3l5 5-5 5",
  back: "M10.5 3l-5 5 5 5",
  forward: "M5.5 3l5 5-5 5",
  plus: "M3 8h10M8 3v10",
  minus: "M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  done: "M3 8.5l3.5 3.5L13 4.5",
  follow: "M8 3.5a4.5 4.5 0 1 0 .01 0M8 1v4M8 11v4M1 8h4M11 8h4",
  whole: "M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3M4.5 10.5c4 0 2-5 7-5",
  link: "M6.5 9.5l3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1",
  save: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 11v2.5h11V11",
  help: "M5.5 5.5A2.5 2.5 0 1 1 9.2 7.7C8.3 8.2 8 8.8 8 10M8 13v.1",
};

// Each cue's name in the key, and its icon. Where marks crowd the timeline, the earlier in this list is shown.
const CUES = {
  sink: ["Sinking", "M1 12.5q1.75-2 3.5 0t3.5 0 3.5 0 3.5 0M4 9l7-5.5 1 3.5-2 2.5M7 6.5 4.5 3"],
  flag: ["Struck, taken or crippled", "M4 14.5V2M4 3h9l-2 3 2 3H4"],
  monster: ["A monster's attack", "M4 2.5q2 5-1 10M8.5 2q2 6-1 12M13 3q1.5 5-1 10"],
  ram: ["Ram", "M1 8h8M6 5l3 3-3 3M12.5 2q-2.5 6 0 12M14.5 5.5 12 8l2.5 2.5"],
  board: ["Boarding", "M2.5 2.5l10.5 10.5M13.5 2.5 3 13M9.5 13l3.5-3.5M3 9.5 6.5 13"],
  fire: [
    "Fire",
    "M8 1.5c.5 3 4.5 4.5 4.5 8.5a4.5 4.5 0 0 1-9 0c0-1.5.7-2.5 1.7-3.5.3 1.2.8 1.7 1.3 2C6.3 6 6.8 3.5 8 1.5z",
  ],
  spell: ["Spell", "M8 1.5Q8.5 7.5 14.5 8 8.5 8.5 8 14.5 7.5 8.5 1.5 8 7.5 7.5 8 1.5z"],
  shear: ["Oars sheared", "M2 3l3 3.5M6.5 2l2 3M11 1.5l1 2.5M1.5 10.5l13-5M7 11l1 3.5M11 9.5l2.5 3"],
  aground: ["Aground", "M1.5 13.5 6 5l2.5 4L11 6.5l3.5 7z"],
  crash: ["Collision", "M8 1.5l1.5 4 4.5-2-2.5 4 3 3-4.5-.2L8.5 14.5 6.5 10.5 2 12l2.5-4L2 4.5l4.3 1z"],
  away: ["Left the battle", "M6 3H2.5v10H6M6.5 8H14M11 5l3 3-3 3"],
  join: ["Joined the battle", "M10 3h3.5v10H10M2 8h7.5M6.5 5l3 3-3 3"],
  referee: ["The referee's change", "M2.5 13.5l1-3.5 7.5-7.5 2.5 2.5L6 12.5z"],
  grapple: ["Grapples", "M8 1.5v12.5M2.5 9c0 6 5.5 6 5.5 2 0 4 5.5 4 5.5-2M2.5 9l2 1M13.5 9l-2 1"],
  storm: ["Storm damage", "M1.5 13.5C5 13.5 4 3 10 3c2.5 0 4 2 3.5 4C11 5.5 9 7 9 9.5s2.5 4 5.5 4z"],
  mast: ["Mast lost", "M3 14h7M6.5 14V9.5M8 7.5l6-5M9.5 3l3.5 4.5"],
  irons: ["In irons", "M8 2a6 6 0 1 0 .01 0M3.8 3.8l8.4 8.4"],
  wind: ["Wind", "M1.5 6H10a2 2 0 1 0-2-2M1.5 9H12a2.2 2.2 0 1 1-2.2 2.5M2.5 12H6"],
  shot: ["Broadside or volley", "M11 5a3 3 0 1 0 .01 0M2.5 5H6M1 8h4.5M2.5 11H6"],
  hit: ["A telling hit", "M8 2v3M8 11v3M2 8h3M11 8h3M3.8 3.8l2 2M10.2 10.2l2 2M12.2 3.8l-2 2M5.8 10.2l-2 2"],
  cut: ["Lines cut", "M1.5 10 6 8M10 7l4.5-2M6 2.5l4 11"],
  melee: ["Hand to hand", "M13.5 2.5 3 13M3 9.5 6.5 13"],
  arrows: ["Archery", "M3 13 13 3M9 3h4v4M2.5 11H5v2.5"],
  other: ["Any other key event", "M8 3l5 5-5 5-5-5z"],
};

const icon = (name) =>
  svg(
    "svg",
    { class: `icon ${name}`, viewBox: "0 0 16 16", "aria-hidden": true },
    svg("path", { d: ICONS[name] ?? CUES[name][1] }),
  );
