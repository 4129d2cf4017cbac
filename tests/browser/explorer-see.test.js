import assert from "node:assert/strict";
import { after } from "node:test";

import { onBothScreens } from "./support/explorer.js";
import { assertAccessible, openSite } from "./support/site.js";

const site = await openSite();
after(() => site.close());

const picture = (app) => app.page.locator("#board .e2-picture");

onBothScreens("the gallery, and both kinds of double break", site, async (app) => {
  await app.scores(465);
  await app.press("Gallery");
  await app.page.getByLabel("Name or finder").fill("anjou");
  await app.page.getByLabel("Sort by").selectOption("name");
  assert.deepEqual(await app.page.locator("#cards .card > b").allTextContents(), [
    "gauntlet-458",
    "keyring-460",
    "palimpsest-463",
    "prior-460",
  ]);
  await assertAccessible(app.page);
  await app.press(/palimpsest-463/);
  await app.scores(463);

  await app.press("Pieces with two breaks 9", "checkbox");
  await app.press("Double breaks 1", "checkbox");
  const paying = app.page.getByRole("toolbar", { name: "Double breaks" });
  const rowMajor = await paying.textContent();
  await app.page.getByLabel("Fill order").filter({ visible: true }).selectOption("spiral-out");
  assert.notEqual(await paying.textContent(), rowMajor);
  for (const layer of ["Cell names", "Piece numbers", "Colour numbers"]) {
    const before = await picture(app).innerHTML();
    await app.press(layer, "checkbox");
    assert.notEqual(await picture(app).innerHTML(), before, layer);
  }
  await assertAccessible(app.page);
  await app.assertFitsScreen();
});

onBothScreens("a cell shows its piece, seams and rivals; a motif is picked out", site, async (app) => {
  await app.tapCell("D4");
  await app.shows("Piece 85, turned right");
  assert.equal(await app.page.locator(".seams li", { hasText: "Break:" }).count(), 3);
  await app.page.getByRole("button", { name: "125 F12" }).waitFor();
  await assertAccessible(app.page);

  await app.press("Pieces", "tab");
  assert.equal(await app.page.locator("#panel .pieces .e2-piece").count(), 256);
  await app.press("1 ×24");
  await app.shows("with motif 1");
  const brightGrounds = picture(app).locator("[data-art] > g:not([opacity]) > :first-child");
  assert.equal(await brightGrounds.evaluateAll((paths) => new Set(paths.map((path) => path.getAttribute("fill"))).size), 1);
  await assertAccessible(app.page);
  await app.assertFitsScreen();
});

onBothScreens("zoom, pan and rotate keep cells under the pointer", site, async (app) => {
  const frame = app.page.locator("#board .viewport");
  const middle = await app.pointAt("H8");
  if (app.isTouch) {
    const finger = (way) => [20, 50].map((gap) => ({ x: middle.x + way * gap, y: middle.y }));
    await app.touch(finger(-1), finger(1));
  } else {
    await app.page.mouse.move(middle.x, middle.y);
    await app.page.keyboard.down("Control");
    for (const notch of [-100, -100, -100]) await app.page.mouse.wheel(0, notch);
    await app.page.keyboard.up("Control");
  }
  await app.page.waitForURL(/zoom=(1[6-9]|2\d)\d/);
  const held = await app.pointAt("H8");
  assert.ok(Math.hypot(held.x - middle.x, held.y - middle.y) < 8, JSON.stringify([held, middle]));

  // A pinned piece cannot be dragged, so the board pans.
  const left = await frame.evaluate((element) => element.scrollLeft);
  await app.drag("I8", "I7");
  assert.ok((await frame.evaluate((element) => element.scrollLeft)) > left);
  await app.scores(465);

  for (const tool of ["Zoom out", "Zoom out", "Zoom out", "Turn board"]) {
    const button = app.page.getByRole("button", { name: tool, exact: true });
    if (await button.isEnabled()) await button.click();
  }
  await app.tapCell("A1");
  await app.shows("P1: piece 2.");
});

onBothScreens("two boards are compared", site, async (app) => {
  await app.press("Compare", "tab");
  await app.press("From the gallery…");
  await app.press(/pejic-465/);
  const figure = (name) => app.page.locator(`dt:text-is("${name}") + dd`).textContent();
  assert.equal(await figure("Shared cells"), "256");

  await app.tapCell("B2");
  await app.drag("B2", "F9");
  await app.shows("2 moves");
  assert.equal(await figure("Shared cells"), "254");
  await app.shows("pejic-465: score 465, 15 breaks", ".other");
  await assertAccessible(app.page);
  await app.press("Swap");
  await app.scores(465);
});
