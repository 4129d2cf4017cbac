import assert from "node:assert/strict";
import { after, test } from "node:test";

import { shellJson } from "./support/command.js";
import { onBothScreens, openExplorer } from "./support/explorer.js";
import { assertAccessible, nextEvent, openSite } from "./support/site.js";

const site = await openSite();
after(() => site.close());

const unfold = (app) => app.page.getByText("Steer the solver").click();
const addressHas = (page, text) => page.waitForFunction((text) => decodeURIComponent(location.hash).includes(text), text);

onBothScreens("rules that are typed without Enter steer Solve, and stay in the link", site, async (app) => {
  const { page } = app;
  await app.press("Solver", "tab");
  await page.locator("#time").selectOption("2");
  await unfold(app);
  await page.getByLabel("Fill order").selectOption("spiral-in");
  await app.shows("so the search is slower");
  await page.getByLabel("Forbid").fill("1@A1-A16,1@P1");
  await app.press("Solve");
  await app.shows("Search over");
  const done = await page.evaluate(() => window.recorded["e2-done"].at(-1));
  assert.match(done.repeat, /--order spiral-in --forbid '?1@A1-A16,1@P1/);
  assert.equal(shellJson(done.repeat).link, done.link);
  assert.match(done.link, /board_pieces=(\d{3}){255}001/);
  await assertAccessible(page);
  await app.assertFitsScreen();

  await addressHas(page, "fill-order=spiral-in&forbid=1@A1-A16,1@P1");
  await page.reload();
  await app.shows("Steer the solver: 2 set");
  await unfold(app);
  assert.equal(await page.getByLabel("Forbid").inputValue(), "1@A1-A16,1@P1");
  await app.press("Clear rules");
  await page.waitForFunction(() => !location.hash.includes("forbid"));
});

test("a conflict is named at its field, and a rule that stops the search in the result", async (t) => {
  const app = await openExplorer(site, t, "#v=1&puzzle=pejic-465&panel=search&forbid=139%40I8");
  await app.shows("Forbid: piece 139 is forbidden at I8, where it must stay.");
  await app.press("Clear rules");
  await app.page.getByLabel("Cells before a break").fill("250");
  await app.page.locator("#time").selectOption("2");
  await app.press("Solve");
  await app.shows("No board that has no break in its first 250 cells was found");
  await app.scores(465);
});

test("forbidding the selected placements has Refill find another way", async (t) => {
  const app = await openExplorer(site, t, "#v=1&puzzle=pejic-465&panel=search&region=153-154-169-170-255");
  await unfold(app);
  await app.press("Forbid selected placements");
  await app.shows("Steer the solver: 1 set");
  await app.press("Refill");
  await app.shows("Only those that keep your rules were tried.");
  await app.shows("Filled.");
  assert.ok((await app.score()) < 465);
  await app.press("Fill selected cells first");
  await addressHas(app.page, "fill-order=J10-J11.K10-K11.P16.row-major");
});

test("an order that was drawn in its lab reaches the explorer's solver", async (t) => {
  const lab = await site.embed(t, `<e2-orders show="arrows" order="C3-C9.snake"></e2-orders>`);
  const link = await lab.getByRole("link", { name: "Solve in this order" }).getAttribute("href");
  const app = await openExplorer(site, t, new URL(link).hash);
  await unfold(app);
  assert.equal(await app.page.getByLabel("Fill order").inputValue(), "C3-C9.snake");
});

test("the element and the function start from a board", async (t) => {
  const page = await site.embed(t, `<e2-solve from="blackwood-470" cells="A13-D16" use-early="5" time="1s" autostart></e2-solve>`);
  const done = await nextEvent(page, "e2-done");
  assert.deepEqual([done.score, done.score_before, shellJson(done.repeat).link], [470, 470, done.link]);
  const solved = await page.evaluate(async (origin) => {
    const { solve } = await import(`${origin}/api.js`);
    const refusal = await solve({ forbid: "139@I8" }).catch((error) => error.message);
    const stuck = await solve({ "breaks-from": 256, time: "200ms" }).catch((error) => error.message);
    return { refusal, stuck, ...(await solve({ from: "jef-466", block: "12,12,4,4", time: "500ms" })) };
  }, site.origin);
  assert.equal(solved.score, 466);
  assert.match(solved.refusal, /where it must stay/);
  assert.match(solved.stuck, /no board/);
});

onBothScreens("Prove, beside Refill, proves a region, and mends one that was spoilt", site, async (app) => {
  await app.press("Select");
  await app.drag("A1", "D4");
  await app.press("Prove");
  await app.shows("Proved.");
  await app.scores(465);
  await app.press(app.isTouch ? "Clear" : "Take back");
  await app.press("Prove");
  await app.shows("Filled. Score 465");
  await assertAccessible(app.page);
  await app.assertFitsScreen();
});

test("Solve can go for the most pieces, and the command repeats its board", async (t) => {
  const app = await openExplorer(site, t, "#v=1&puzzle=pejic-465&panel=search");
  await app.page.locator("#time").selectOption("2");
  await unfold(app);
  await app.page.getByLabel("Goal").selectOption("pieces");
  await app.press("Solve");
  await app.shows("Search over");
  const done = await app.page.evaluate(() => window.recorded["e2-done"].at(-1));
  assert.deepEqual([done.breaks, done.legal, done.clues, done.placed > 235], [0, true, 5, true]);
  await app.shows(`${done.placed} of 256 pieces`);
  assert.equal(shellJson(done.repeat).link, done.link);
  await addressHas(app.page, "goal=pieces");
});
