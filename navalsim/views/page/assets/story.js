// The story, a round at a time. A line opens to show its working and its dice.

const MOST_FACES = 120;
const story = { chapters: new Map(), entries: new Map(), round: null, open: null };

/** The ship that the story is narrowed to. What befalls no ship in particular is part of her story too. */
const subject = () => ($("about").value === "" ? null : +$("about").value);
const inStory = (line) => subject() === null || line.ship === undefined || shipsOf(line).includes(subject());

function buildSubjects() {
  const chosen = $("about").selectedOptions[0]?.textContent;
  const optionOf = (ship) =>
    html("option", { value: ship, selected: battle.ships[ship].name === chosen ? "" : null }, battle.ships[ship].name);
  fill(
    $("about"),
    html("option", { value: "" }, "Every ship"),
    battle.sides.map(({ name }, side) => html("optgroup", { label: name }, fleetOf(side, LAST).map(optionOf))),
  );
}

function lineIcon(line) {
  const colour = line.ship === undefined ? "var(--ink)" : sideOf(line.ship, line.round).colour;
  return html(
    "span",
    { class: "sign", style: `color:${colour}` },
    line.cue || line.weight === KEY ? icon(line.cue ?? "other") : "·",
  );
}

function diceOf({ roll, die, faces, given }) {
  return html(
    "div",
    { class: "dice" },
    html("span", {}, `${capitalised(spaced(roll))}, ${die}${given ? ", by hand" : ""}`),
    faces.slice(0, MOST_FACES).map((face) => html("kbd", {}, String(face))),
    faces.length > MOST_FACES && `and ${faces.length - MOST_FACES} more`,
  );
}

function workingOf(line) {
  return html(
    "div",
    { class: "working" },
    line.working?.split("; ").map((step) => html("p", {}, capitalised(step))),
    line.dice?.map(diceOf),
    !line.working && !line.dice && html("p", {}, "No dice or modifiers go with this."),
  );
}

const entryOf = (line) =>
  html(
    "li",
    { class: `weight-${line.weight}`, "data-line": line.id },
    html(
      "button",
      { onclick: () => pickLine(state.line === line ? null : line), "aria-expanded": false },
      lineIcon(line),
      html("span", {}, line.text),
    ),
  );

function seekTurn({ round, cause }) {
  const line = linesOf(round).find((told) => told.text === cause);
  return line ? pickLine(line) : seek(round);
}

function turnOf(turn) {
  const { name, colour } = battle.sides[turn.side];
  const swing = `${name} from ${percent(turn.before)} to ${percent(turn.after)}`;
  return html(
    "button",
    { class: "turn", style: `color:${colour}`, onclick: () => seekTurn(turn) },
    html("b", {}, `Turning point ${battle.odds.turns.indexOf(turn) + 1}, round ${turn.round}: ${swing}`),
    html("span", {}, turn.cause),
  );
}

function chapterOf(round, lines) {
  const turns = battle.odds?.turns.filter((turn) => !round || turn.round === round) ?? [];
  const forks = battle.forks.filter((fork) => fork.round === round && fork.changes.length);
  if (round && round < LAST && ![...lines, ...turns, ...forks].length) return null;
  const aims = battle.sides.filter((side) => side.aim).map((side) => `${side.name} must ${side.aim}.`);
  const { from, force } = battle.rounds[0].wind;
  const wind = force ? `Wind from ${from}, ${battle.forces[force]}.` : "There is no wind.";
  return html(
    "section",
    {},
    html("h3", {}, html("button", { onclick: () => seek(round) }, round ? `Round ${round}` : "Set-up")),
    !round &&
      html(
        "p",
        { class: "scene" },
        [battle.description, wind, ...aims].join(" "),
      ),
    turns.map(turnOf),
    html(
      "ul",
      {},
      lines.map((line) => story.entries.set(line, entryOf(line)).get(line)),
    ),
    forks.map(({ changes }) => html("p", { class: "ending" }, `What if, from here: ${changes.join("; ")}`)),
    round === LAST && html("p", { class: "ending" }, battle.verdict),
    round === LAST && battle.closing && closingTable(battle, html, pickShip),
  );
}

function buildStory() {
  const least = +$("weight").value;
  Object.assign(story, { entries: new Map(), round: null, open: null });
  const chapters = range(LAST + 1).map((round) => [
    round,
    chapterOf(
      round,
      linesOf(round).filter((line) => line.weight >= least && inStory(line)),
    ),
  ]);
  story.chapters = new Map(chapters.filter(([, chapter]) => chapter));
  fill(set($("story"), { "data-least": least }), [...story.chapters.values()]);
}

/** Scroll the panel alone. On a phone, `scrollIntoView` would move the whole page. */
function reveal(element, always) {
  const panel = $("story");
  const top = element.getBoundingClientRect().top - panel.getBoundingClientRect().top;
  const overhang = top + element.offsetHeight - panel.clientHeight + 8;
  if (always) panel.scrollTop += top - Math.max(0, (panel.clientHeight - element.offsetHeight) / 3);
  else if (top < 0 || overhang > 0) panel.scrollTop += Math.min(top, Math.max(overhang, 0));
}

function drawStory(round) {
  if (state.line && !story.entries.has(state.line)) {
    $("weight").value = Math.min(state.line.weight, +$("weight").value);
    if (!inStory(state.line)) $("about").value = "";
    buildStory();
    buildMarks();
  }
  if (round !== story.round) {
    for (const [told, chapter] of story.chapters)
      set(chapter, { class: told === round ? "now" : told > round ? "to-come" : null });
    if (!state.line) reveal(story.chapters.get([...story.chapters.keys()].findLast((told) => told <= round)), true);
    if (!state.line && round === LAST && battle.closing) reveal($("closing").previousSibling, true);
    story.round = round;
  }
  const entry = story.entries.get(state.line) ?? null;
  if (entry === story.open) return;
  story.open?.lastChild.remove();
  story.open?.firstChild.setAttribute("aria-expanded", false);
  entry?.append(workingOf(state.line));
  entry?.firstChild.setAttribute("aria-expanded", true);
  if (entry) reveal(entry, false);
  story.open = entry;
}
