// The table that closes a battle: how each ship fared, and each side in all.

/** @import { Battle, html as Html } from "../replay.js" */

/**
 * @param {Battle} battle
 * @param {typeof Html} html
 * @param {(ship: number) => void} pick opens a ship's sheet
 */
export function closingTable({ closing, rounds, ships, sides }, html, pick) {
  const sheets = rounds[rounds.length - 1].ships;
  const rows = sheets
    .map((sheet, ship) => {
      const body = ships[ship].shape === "monster" ? creatureBody(sheet) : null;
      return { ship, sheet, hull: body === "hands" ? null : sheet.hull, hands: body === "hull" ? null : sheet.hands };
    })
    .filter(({ sheet }) => !sheet.unlisted);
  /** @param {([number, number] | null)[]} pairs */
  const amount = (pairs) => {
    const [left, full] = [0, 1].map((part) => pairs.reduce((sum, pair) => sum + Math.max(0, pair?.[part] ?? 0), 0));
    return html("td", {}, full > 0 && [String(left), html("small", {}, `/${full}`)]);
  };
  /** @param {typeof rows} some */
  const amounts = (some) => [amount(some.map((row) => row.hull)), amount(some.map((row) => row.hands))];
  /** @param {(typeof rows)[number]} row */
  const rowOf = (row) => {
    const { ship, sheet } = row;
    const fate = sheet.end || (sheet.fate === "afloat" ? ["in action", ...sheet.plights] : sheet.plights).join(", ");
    const prize = sheet.side !== ships[ship].side && `, now with ${sides[sheet.side].name}`;
    const notes = closing?.notes[ship].map((note) => html("small", {}, note));
    const name = html("button", { onclick: () => pick(ship) }, ships[ship].name, html("em", {}, fate, prize), notes);
    return html("tr", { class: sheet.end ? "out" : null }, html("th", { scope: "row" }, name), amounts([row]));
  };
  const headings = ["Ship", "Hull", "People"].map((heading) => html("th", { scope: "col" }, heading));
  const fleets = sides.map(({ name, mark, colour }, side) => {
    const fleet = rows.filter(({ ship }) => ships[ship].side === side);
    const won = closing?.winners.includes(name) && html("em", {}, "won");
    const title = html("th", { scope: "rowgroup", style: `color:${colour}` }, `${mark} ${name} `, won);
    const total = html("tr", { class: "side" }, title, amounts(fleet.length > 1 ? fleet : []));
    return html("tbody", {}, total, fleet.map(rowOf));
  });
  return html("table", { id: "closing" }, html("thead", {}, html("tr", {}, headings)), fleets);
}

/**
 * A monster has only its hit points, which are kept as hull; a band of raiders has only its people.
 * @param {Battle["rounds"][number]["ships"][number]} sheet
 */
export function creatureBody({ hull, hands }) {
  return hands[1] > hull[1] ? "hands" : "hull";
}
