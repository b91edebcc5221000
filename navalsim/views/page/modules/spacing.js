// Finding room along a line for things that must all be shown.

/**
 * Move places as little as will leave a gap between each and the next, within 0 to `width`.
 * @param {number[]} wanted in rising order
 * @param {number} gap
 * @param {number} width
 * @returns {number[]}
 */
export function spreadOut(wanted, gap, width) {
  /** @type {{ count: number, sum: number }[]} Runs that touch. `sum` adds up where each would have its run start. */
  const runs = [];
  /** @param {{ count: number, sum: number }} run */
  const startOf = ({ count, sum }) => Math.max(0, Math.min(sum / count, width - (count - 1) * gap));
  for (const place of wanted) {
    let run = { count: 1, sum: place };
    for (let last; (last = runs.at(-1)) && startOf(last) + last.count * gap > startOf(run); runs.pop()) {
      run = { count: last.count + run.count, sum: last.sum + run.sum - run.count * last.count * gap };
    }
    runs.push(run);
  }
  return runs.flatMap((run) => Array.from({ length: run.count }, (_, step) => startOf(run) + step * gap));
}
