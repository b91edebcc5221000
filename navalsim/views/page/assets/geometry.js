// Flat-topped hexes. A point is {x, y}, east and south, with neighbouring hexes one apart.

const COMPASS = ["N", "NNE", "NE", "E", "SE", "SSE", "S", "SSW", "SW", "W", "NW", "NNW"];
const ACROSS = Math.sqrt(3) / 2; // from one column to the next
const RADIAN = Math.PI / 180;

const centreOf = ([column, row]) => ({ x: column * ACROSS, y: row + (column & 1) / 2 });
const between = (from, to, share = 0.5) => ({ x: mix(from.x, to.x, share), y: mix(from.y, to.y, share) });
const apart = (one, other) => Math.hypot(other.x - one.x, other.y - one.y);
/** Degrees clockwise from north. */
const bearing = (from, to) => Math.atan2(to.x - from.x, from.y - to.y) / RADIAN;
const ahead = (from, degrees, distance) => ({
  x: from.x + distance * Math.sin(degrees * RADIAN),
  y: from.y - distance * Math.cos(degrees * RADIAN),
});
/** The shorter turn from one heading to another, starboard positive. */
const turnTo = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;
const polyline = (points) =>
  points.map((point, index) => `${index ? "L" : "M"}${point.x.toFixed(2)} ${point.y.toFixed(2)}`).join("");
const dots = (points) => points.map((point) => `${polyline([point])}h0`).join("");
const corners = (centre, radius) => range(6).map((corner) => ahead(centre, 30 + 60 * corner, radius));

function hexAt(point) {
  const west = Math.floor(point.x / ACROSS);
  const [one, other] = [west, west + 1].map((column) => [column, Math.round(point.y - (column & 1) / 2)]);
  return apart(centreOf(one), point) <= apart(centreOf(other), point) ? one : other;
}

/** How far the edge of all within so many hexes lies on a bearing. That edge is a hexagon, not a circle. */
const reachOn = (degrees, hexes) => (hexes * ACROSS) / Math.cos(((((degrees % 60) + 60) % 60) - 30) * RADIAN);

function boxAround(points) {
  const box = { west: Infinity, east: -Infinity, north: Infinity, south: -Infinity };
  for (const { x, y } of points) {
    box.west = Math.min(box.west, x);
    box.east = Math.max(box.east, x);
    box.north = Math.min(box.north, y);
    box.south = Math.max(box.south, y);
  }
  return box;
}
