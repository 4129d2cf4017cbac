// Measures <e2-solve> in Chromium: the score that it reaches, and the longest task on the page's main thread.
// Usage, after scripts/build-site: node scripts/bench-solve.js [--time 10s] [--workers 2] [--runs 3] [--puzzle five]
// With --explorer it presses Solve in the explorer, which has its own puzzle (five) and time (10s).

import { parseArgs } from "node:util";

import { openSite } from "../tests/browser/support/site.js";
import { longestTask } from "../tests/browser/support/tracing.js";

const text = (fallback) => ({ type: "string", default: fallback });
const { runs, explorer, ...settings } = parseArgs({
  options: { time: text("10s"), workers: text("2"), runs: text("3"), puzzle: text("five"), explorer: { type: "boolean" } },
}).values;

const site = await openSite();
const rows = [];
for (let seed = 1; seed <= Number(runs); seed++) {
  const endings = [];
  const owner = { after: (ending) => endings.push(ending) };
  const page = await (explorer ? site.page(owner) : site.embed(owner, "<e2-solve></e2-solve>"));
  const [solver, button] = [page.locator("e2-solve"), page.getByRole("button", { name: "Solve" })];
  await button.waitFor();
  await solver.evaluate((element, settings) => Object.assign(element, settings).updated, { ...settings, seed });
  const milliseconds = await longestTask(page, () =>
    button.evaluate((element) => {
      element.click();
      return new Promise((end) => ["e2-done", "e2-error"].forEach((type) => document.addEventListener(type, () => end())));
    }),
  );
  const { "e2-done": [done], "e2-error": [error] } = await page.evaluate("window.recorded");
  if (error) throw new Error(error.message);
  rows.push({ seed, score: done.score, legal: done.legal, seconds: +done.seconds.toFixed(2), "longest task, ms": +milliseconds.toFixed(1) });
  for (const ending of endings) await ending();
}
await site.close();
console.table(rows);
console.log(`mean score ${(rows.reduce((sum, { score }) => sum + score, 0) / rows.length).toFixed(2)}`);
