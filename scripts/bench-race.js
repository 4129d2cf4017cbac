// Times the published race in Chromium with two workers: 200 puzzles, 6×6, every order but spiral-out and random.
// Usage, after scripts/build-site: node scripts/bench-race.js

import { openSite } from "../tests/browser/support/site.js";
import { longestTask } from "../tests/browser/support/tracing.js";

const ORDERS = "row-major,snake,column-major,spiral-in,diagonal,border-first,double-snake,hint-link,two-front";
const RUNS = 3;

const site = await openSite();
const rows = [];
for (let run = 0; run < RUNS; run++) {
  const endings = [];
  const markup = `<e2-race show="medians" orders="${ORDERS}" seeds="200" workers="2"></e2-race>`;
  const page = await site.embed({ after: (ending) => endings.push(ending) }, markup);
  await page.getByRole("button", { name: "Run" }).waitFor();
  const milliseconds = await longestTask(page, () => page.locator("e2-race").evaluate((race) => race.start()));
  const [{ seconds, rows: orders }] = await page.evaluate("window.recorded['e2-done']");
  const placements = orders.flatMap((order) => order.placements).reduce((sum, more) => sum + more);
  rows.push({ placements, seconds: +seconds.toFixed(2), "longest task, ms": +milliseconds.toFixed(1) });
  for (const ending of endings) await ending();
}
await site.close();
console.table(rows);
