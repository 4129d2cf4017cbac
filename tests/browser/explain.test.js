// Explain and figures: the panel, the element, the saved files and the API.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { draw, explain, score } from "../../dist/api.js";
import { shell, shellJson } from "./support/command.js";
import { onBothScreens, openExplorer } from "./support/explorer.js";
import { assertAccessible, nextEvent, openSite, PHONE } from "./support/site.js";

const site = await openSite();
after(() => site.close());

onBothScreens("the Explain panel follows the board on screen", site, async (app) => {
  await app.press("Explain", "tab");
  await app.shows("columns, from the right to the left", "e2-explain");
  await app.shows("colours 5, 7 and 20", "e2-explain");
  await app.shows("it is pejic-465", "e2-explain");
  await app.page.locator("e2-explain .e2-chart").waitFor();
  await app.assertFitsScreen();
  await assertAccessible(app.page);

  await app.tapCell("H8");
  await app.press("Take back");
  await app.shows("pejic-465, with 255 cells in common", "e2-explain");
  const [comparison] = await Promise.all([app.page.context().waitForEvent("page"), app.press("Compare", "link")]);
  await comparison.locator("#panel .comparison dd", { hasText: "255" }).waitFor();
});

test("the tabs fit the narrowest phone", async (t) => {
  const app = await openExplorer(site, t, "#v=1&puzzle=jef-466&panel=explain", { ...PHONE, viewport: { width: 320, height: 640 } });
  await app.shows("the right", "e2-explain");
  await app.assertFitsScreen();
  assert.ok(await app.page.locator("#tabs").evaluate((tabs) => tabs.scrollWidth <= tabs.clientWidth));
});

test("<e2-explain> gives the command's answer, and says when it cannot tell", async (t) => {
  const page = await site.embed(t, '<e2-explain board="jef-466"></e2-explain>');
  assert.deepEqual(await nextEvent(page, "e2-done"), shellJson("e2 explain jef-466"));
  await page.getByLabel("Board").selectOption("clues");
  await page.getByText("cannot tell: too few pieces").waitFor();
  await page.locator("e2-explain").evaluate((element) => element.setAttribute("board", "<b>"));
  assert.match((await nextEvent(page, "e2-error")).message, /board/i);
});

onBothScreens("a cropped figure for print is saved as the command draws it", site, async (app) => {
  await app.page.getByLabel("Style").selectOption("print");
  await app.press("Crop to the selection", "checkbox");
  await app.press("Select");
  await app.drag("B2", "E6");
  await app.shows("B2 to E6", "#panel");
  await app.page.locator(".figure-preview .e2-legend").waitFor();
  const { bytes } = await app.download("Save SVG");
  assert.equal(`${bytes}`, shell("e2 convert pejic-465 --style print --block 1,1,5,4"));
  assert.equal((await app.download("Save PNG")).bytes.readUInt32BE(16), 604);
  await app.assertFitsScreen();
  await assertAccessible(app.page);
});

test("the API agrees with the command, in Node", async () => {
  assert.deepEqual(await explain("riotte-464-1"), shellJson("e2 explain riotte-464-1"));
  assert.deepEqual((await score("jef-466")).broken_seams, shellJson("e2 score jef-466").broken_seams);
  assert.equal(
    await draw("jef-466", { block: [9, 3, 7, 13], style: "print", size: 640, turn: 1, show: "breaks paying-two", order: "snake" }),
    shell("e2 convert jef-466 --block 9,3,7,13 --style print --size 640 --turn 1 --show breaks,paying-two --order snake"),
  );
  await assert.rejects(draw("jef-466", { block: "15,0,2,2" }), /16×16/);
  await assert.rejects(explain("no such board"));
});
