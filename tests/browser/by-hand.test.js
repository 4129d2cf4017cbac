// Labs and searches used as a hand uses them: slow presses, typing without Enter, one thing begun during another.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { shellJson } from "./support/command.js";
import { openExplorer } from "./support/explorer.js";
import { PHONE, assertAccessible, nextEvent, openSite, unfold } from "./support/site.js";

const site = await openSite();
after(() => site.close());

const button = (within, name) => within.getByRole("button", { name, exact: true });
const slowly = { delay: 100 };

test("a setting typed without Enter, and then a slow press of Run, runs with that setting", async (t) => {
  const page = await site.embed(t, `<e2-race show="medians" orders="snake" size="4" seeds="2" autostart></e2-race>`);
  await nextEvent(page, "e2-done");
  await unfold(page);
  await page.getByLabel("Puzzles").fill("100");
  await button(page, "Run").click(slowly);
  const { finished, rows } = await nextEvent(page, "e2-done");
  assert.deepEqual([finished, rows[0].runs], [true, 100]);
  await page.getByText("Done: 100 runs").waitFor();
});

test("a bad setting is named at its field, under that field's label, and Run stays beside it", async (t) => {
  for (const [tag, label, text] of [["e2-race", "Puzzles", "0"], ["e2-repair", "Time a run", "abc"]]) {
    const page = await site.embed(t, `<${tag}></${tag}>`, PHONE);
    await unfold(page);
    const field = page.getByLabel(label, { exact: true });
    await field.fill(text);
    await button(page, "Run").click(slowly);
    const alert = page.getByRole("alert");
    assert.match(await alert.textContent(), new RegExp(`^“${label}” takes .* not “${text}”.$`));
    const [fieldBox, alertBox] = [await field.boundingBox(), await alert.boundingBox()];
    assert.ok(alertBox.y > fieldBox.y && alertBox.y - fieldBox.y < 200 && alertBox.y < PHONE.viewport.height, tag);
    assert.equal(await field.getAttribute("aria-invalid"), "true");
    await assertAccessible(page);
  }
});

test("an order that is unticked in the race stays out when the address is opened afresh", async (t) => {
  const page = await site.page(t, "learn.html#v=1&order=snake&race.seeds=1&race.size=3", { reducedMotion: "reduce" });
  await unfold(page.locator("#race"));
  await page.locator("#race").getByLabel("snake", { exact: true }).uncheck();
  await page.waitForURL(/left-out=snake/);
  const command = await page.locator("#race .repeat code").textContent();
  assert.doesNotMatch(command, /[ ,]snake/);
  const fresh = await site.page(t, `learn.html${new URL(page.url()).hash}`, { reducedMotion: "reduce" });
  await fresh.locator("#race .repeat code", { hasText: command }).waitFor({ state: "attached" });
});

test("a slow press of Race keeps the iterations that were just typed", async (t) => {
  const page = await site.embed(t, `<e2-repair variant="accept-strict" watch="random-destroy" puzzle="pinned-0" runs="1"></e2-repair>`);
  await unfold(page);
  await page.getByLabel("Iterations a run").fill("1,500");
  for (let race = 0; race < 2; race++) {
    await button(page, "Race it against the others").click(slowly);
    const { rows } = await nextEvent(page, "e2-done");
    assert.deepEqual(rows.map(({ variant, iterations }) => [variant, iterations]), [["random-destroy", 1500], ["accept-strict", 1500]]);
  }
});

test("under reduced motion, a solve waits to be asked", async (t) => {
  const markup = `<e2-solve puzzle="clue-1" autostart></e2-solve><e2-study name="wall" autostart></e2-study>`;
  const page = await site.embed(t, markup, { reducedMotion: "reduce", viewport: { width: 1280, height: 1600 } });
  assert.equal((await nextEvent(page, "e2-done")).study, "wall");
  assert.deepEqual(await page.evaluate(() => window.recorded["e2-change"]), []);
  await button(page, "Solve").click();
  assert.equal((await nextEvent(page, "e2-done")).score, 60);
});

test("a solve goes on through a press of the greyed Refill, and through naming and keeping its board", async (t) => {
  const app = await openExplorer(site, t, "#v=1&puzzle=pejic-465&panel=search");
  await app.page.locator("#time").selectOption("600");
  await app.press("Solve");
  await app.page.getByRole("heading", { name: "Found by Edgewise" }).waitFor();
  await button(app.page, "Refill").click({ ...slowly, force: true });
  await app.press("Share");
  await app.page.getByLabel("Name of the board").fill("Mine");
  await button(app.page, "Keep").click();
  await app.page.keyboard.press("Escape");
  await app.page.getByRole("heading", { name: "Mine" }).waitFor();
  await app.shows("Best so far", "#solver");
  await app.press("Stop");
  await app.shows("Search over");
  await app.shows("Stopped. Best so far", "#solver");
});

test("a count names its region, and one on an illegal board ends with its error", async (t) => {
  const app = await openExplorer(site, t, "#v=1&puzzle=pejic-465&panel=search&region=17-18");
  await app.press("Count fillings");
  await app.shows("Perfect fillings of B2-B3: 1,");
  await app.press("All");
  await app.shows("Perfect fillings of B2-B3: 1,");

  // The first corner, turned half round.
  await app.openText(shellJson("e2 score pejic-465").link.replace(/(board_edges=)(..)(..)/, "$1$3$2").replace(/&board_pieces=\d+/, ""));
  await app.press("Solver", "tab");
  await app.press("Select broken cells");
  await app.page.evaluate(() => document.querySelector("#board").session.run("deselect", "select 100 101"));
  for (const search of ["Count fillings", "Refill"]) {
    await app.press(search);
    await app.shows(/not legal: grey faces inward: A1/, "#outcome");
    await button(app.page, "Solve").waitFor();
    assert.equal(await app.page.getByText(/Counting|Filling/).count(), 0);
  }
});
