import assert from "node:assert/strict";
import { after, test } from "node:test";

import { onBothScreens, openExplorer } from "./support/explorer.js";
import { assertAccessible, openSite } from "./support/site.js";

const site = await openSite();
after(() => site.close());

onBothScreens("Solve, stop, copy the link, and undo", site, async (app) => {
  const { page } = app;
  await app.press("Solver", "tab");
  await page.locator("#time").selectOption("600");
  await app.press("Solve");
  await page.getByRole("heading", { name: "Found by Edgewise" }).waitFor({ timeout: 60_000 });
  await app.press("Stop");
  await app.shows("Search over");
  const { score, placed, clues, legal } = await app.report();
  assert.deepEqual([score, placed, clues, legal], [await app.score(), 256, 5, true]);
  await app.shows(`${score} of 480`, "#solver");
  await assertAccessible(page);
  await app.assertFitsScreen();

  await app.press("Copy link");
  await app.shows("Link copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await app.press("Undo");
  await page.getByRole("heading", { name: "pejic-465" }).waitFor();
  await app.openText(link);
  await app.scores(score);
});

onBothScreens("a region is counted, cleared, finished and refilled", site, async (app) => {
  await app.press("Select");
  await app.drag("J10", "L12");
  await app.shows("9 cells selected");
  await app.press("Count fillings");
  await app.shows("Perfect fillings of J10-L12: 1,");
  await app.press(app.isTouch ? "Clear" : "Take back");
  await app.scores(441);
  await app.press("Finish the board");
  await app.shows("The best filling of J10-L12 there is scores 465.");
  await app.press("Undo");
  await app.scores(441);
  await app.press("Refill");
  await app.shows("Filled. Score 465, up 24.");
});

test("a picked puzzle and a generated one are solved", async (t) => {
  const app = await openExplorer(site, t, "#v=1&puzzle=pejic-465&panel=search");
  await app.page.locator("#puzzle").selectOption("clue-1");
  await app.press("Solve");
  await app.shows("Solved!");
  await app.shows("Search over");
  await app.press("Open");
  await app.page.getByLabel("Colours", { exact: true }).fill("30");
  await app.press("Generate");
  await app.shows("0 placed");
  await app.press("Solve");
  await app.shows("Solved!");
});

test("an endless count can be stopped, and an edit ends a search", async (t) => {
  const app = await openExplorer(site, t, "#v=1&puzzle=pejic-465&panel=search");
  await app.press("All");
  await app.press("Count fillings");
  await app.shows("So far");
  await app.press("Stop");
  await app.shows("Stopped. Perfect fillings of A1-P16: at least 0");

  await app.page.locator("#time").selectOption("600");
  await app.press("Clear");
  await app.press("Refill");
  await app.shows("Filling A1-P16");
  await app.page.waitForFunction(() => Number(document.querySelector("#score").textContent) > 400);
  await app.press("Undo");
  await app.page.getByRole("button", { name: "Solve" }).waitFor();
  await app.scores(0);
});
