import assert from "node:assert/strict";
import { after, test } from "node:test";

import { onBothScreens, openExplorer } from "./support/explorer.js";
import { assertAccessible, nextEvent, openSite } from "./support/site.js";

const site = await openSite();
after(() => site.close());

/** Waits for the board to differ from the one with this link, and gives its report. */
async function boardAfter(app, link) {
  await app.page.waitForFunction((link) => window.recorded["e2-change"].at(-1)?.link !== link, link);
  return app.report();
}

onBothScreens("a vast count's fillings are stepped through as it runs, and undone at once", site, async (app) => {
  await app.press("Solver", "tab");
  await app.press("All");
  await app.press("Clear");
  await app.scores(0);
  await app.press("None");
  await app.press("Select");
  await app.drag("E5", "H8");
  await app.press("Count fillings");
  await app.shows("Step through the first 1,000");
  await app.shows("Time left: about");

  await app.press("Next");
  await app.shows("Filling 1 of the first 1,000");
  await app.page.locator("#score", { hasText: /^2[45]$/ }).waitFor();
  const first = await app.report();
  await app.press("Next");
  const second = await boardAfter(app, first.link);
  assert.deepEqual([second.placed, second.breaks, second.legal], [first.placed, 0, true]);
  assert.equal(await app.page.locator("#outcome .filling").isVisible(), app.isTouch);
  await app.press("Stop");
  await app.shows("Stopped. Perfect fillings of E5-H8: at least");
  await app.press("Previous");
  assert.equal((await boardAfter(app, second.link)).link, first.link);
  await app.press("Previous");
  await app.shows("Filling 1,000 of the first 1,000");
  await assertAccessible(app.page);
  await app.assertFitsScreen();

  await app.press("Undo");
  await app.scores(0);
  await app.page.locator("#outcome").waitFor({ state: "hidden" });
});

test("a region's only filling mends the board", async (t) => {
  const app = await openExplorer(site, t);
  await app.press("Select");
  await app.drag("J10", "L12");
  await app.press("Take back");
  await app.scores(441);
  await app.press("Count fillings");
  await app.shows("Perfect fillings of J10-L12: 1,");
  await app.press("Next");
  await app.scores(465);
  await app.shows("Showing a filling. Score 465, up 24.");
});

test("<e2-count> counts, leaves out turns, and shows a filling", async (t) => {
  const page = await site.embed(t, `<e2-count puzzle="framed-5-10-1" autostart></e2-count>`);
  assert.equal((await nextEvent(page, "e2-done")).fillings, 4);
  await page.getByLabel("Distinct boards only").check();
  const { fillings, distinct, boards } = await nextEvent(page, "e2-done");
  assert.deepEqual([fillings, distinct, boards.length], [1, true, 1]);
  await page.getByRole("button", { name: "Next" }).click();
  const { filling, score } = await nextEvent(page, "e2-change");
  assert.deepEqual([filling, score], [1, 40]);
  await assertAccessible(page);
  await page.getByLabel("Block").fill("4,4,2,2");
  await page.getByRole("button", { name: "Count" }).click();
  assert.match((await nextEvent(page, "e2-error")).message, /4,4,2,2/);
});

test("count() gives the same first fillings on any number of workers, and keeps to its limits", async (t) => {
  const page = await site.embed(t, "");
  const { one, two, limited, timed, scored, aborted } = await page.evaluate(async (origin) => {
    const { count, score } = await import(`${origin}/embed.js`);
    const corner = { puzzle: "none", block: "0,0,3,2", distinct: false, keep: 300 };
    const [one, two] = [await count({ ...corner, workers: 1 }), await count({ ...corner, workers: 2 })];
    const limited = await count({ block: "0,0,6,6", limit: 5 });
    const stop = new AbortController();
    const aborted = await count({}, { signal: stop.signal, onProgress: () => stop.abort() }).catch((error) => error.name);
    return { one, two, limited, timed: await count({ time: "1.5s" }), scored: await score(limited.boards[4]), aborted };
  }, site.origin);
  assert.deepEqual([one.complete, one.distinct, one.boards.length], [true, false, 300]);
  assert.deepEqual({ ...two, seconds: 0 }, { ...one, seconds: 0 });
  assert.deepEqual([limited.fillings, limited.boards.length, limited.stopped_by], [5, 5, "limit"]);
  assert.deepEqual([scored.placed, scored.breaks, scored.legal], [40, 0, true]);
  assert.deepEqual([timed.stopped_by, timed.complete, timed.seconds_left > 1e20], ["time", false, true]);
  assert.equal(aborted, "AbortError");
});
