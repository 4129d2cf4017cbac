// The site as a stranger meets it: on a phone, on a slow line, in an old browser, and coming back.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { openExplorer } from "./support/explorer.js";
import { cellOf, finger, isOnScreen, phone } from "./support/hand.js";
import { DIST, assertAccessible, nextEvent, openSite, pages } from "./support/site.js";

const site = await openSite();
after(() => site.close());

const read = (file) => readFileSync(join(DIST, file), "utf8");
const button = (within, name) => within.getByRole("button", { name, exact: true });

test("the whole module is at most 950 kB gzipped", (t) => {
  const bytes = gzipSync(readFileSync(join(DIST, "edgewise_bg.wasm"))).length;
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 950_000, `${bytes} bytes`);
});

test("every link within the site leads to a file and a heading that exist", () => {
  for (const page of pages()) {
    for (const [link, path, anchor] of read(page).matchAll(/(?<= (?:href|src)=")([^":#]*)(?:#([^"]*))?(?=")/g)) {
      const file = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(join(DIST, file)), `${page}: ${link}`);
      if (anchor && !anchor.includes("=")) assert.ok(read(file).includes(`id="${anchor}"`), `${page}: ${link}`);
    }
  }
  assert.equal(read("learn.html").match(/glossary.html#seam"/g).length, 1);
});

test("every page fits 320 px, with its navigation apart and no field that would make iOS zoom", async (t) => {
  const page = await site.page(t, "icon.svg", { ...phone(320, 640), reducedMotion: "reduce" });
  for (const file of pages()) {
    await page.goto(`${site.origin}/${file}`);
    await page.waitForFunction(() => [...document.querySelectorAll("*")].every(({ shadowRoot }) => shadowRoot?.querySelector("slot").hidden ?? true));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, file);
    const sizes = await page.locator("input, select, textarea").evaluateAll((fields) => fields.map((field) => parseFloat(getComputedStyle(field).fontSize)));
    assert.ok(sizes.every((size) => size >= 16), file);
    if (file.startsWith("manual/")) await assertAccessible(page);
  }
  await page.locator("header summary").tap();
  for (const link of await page.locator("header a").all()) assert.ok(await isOnScreen(link));
  await assertAccessible(page);
  await page.getByRole("link", { name: "Replay" }).first().tap();
  await page.waitForURL(/\/replay.html$/);
});

test("while the module loads, a page shows its words and a placeholder", async (t) => {
  const page = await site.page(t, "icon.svg", phone(390, 720));
  await page.route("**/*.wasm", () => {});
  for (const [file, words] of [["index.html", "466 of 480"], ["play.html", "Play Eternity II"], ["learn.html", "256 square pieces"]]) {
    await page.goto(`${site.origin}/${file}`, { waitUntil: "commit" });
    await page.getByText(/^Loading/).first().waitFor();
    assert.ok(await isOnScreen(page.locator("main").getByText(words).first()), file);
  }
});

test("a browser without light-dark() is told so, and can read a dialog", async (t) => {
  const page = await site.page(t, "icon.svg");
  await page.route(/\.(css|js)$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll("light-dark(", "unknown(") });
  });
  await page.goto(site.origin);
  await button(page, "Share").click();
  assert.match(await page.evaluate(() => getComputedStyle(document.body, "::before").content), /Safari 17.5, Chrome 123 or Firefox 121/);
  assert.equal(await page.locator("#share").evaluate((dialog) => getComputedStyle(dialog).backgroundColor), "rgb(255, 255, 255)");
});

test("on a phone, the explorer's board, pieces, faults and Stop share the screen", async (t) => {
  const { page, report } = await openExplorer(site, t, "", phone(390, 720));
  const [hand, board] = [await finger(page), page.locator("#board")];
  assert.match(await page.locator("#intro").textContent(), new RegExp(`${(await report()).score} of 480`));
  const assertInSight = async (...selectors) => {
    for (const selector of selectors) assert.ok(await isOnScreen(page.locator(selector).first()), selector);
    const [tools, dock] = [await board.locator(".toolbar").boundingBox(), await page.locator("#dock").boundingBox()];
    assert.ok(dock.y >= tools.y + tools.height - 1);
  };
  await hand.tap(await cellOf(board, "A2"));
  await assertInSight("#board .viewport", "#dock [data-piece]", "#solve");
  await hand.tap(button(page, "Turn piece"));
  assert.ok(await isOnScreen(page.locator("#dock .fault").first()));
  await hand.tap(button(page, "Take back"));
  await assertInSight("#dock [data-piece]");
  await hand.drag(page.locator("#dock [data-piece]"), await cellOf(board, "A2"));
  assert.deepEqual([(await report()).score, await page.evaluate(() => scrollY)], [466, 0]);

  await page.getByRole("tab", { name: "Solver" }).tap();
  await button(page, "Improve").tap();
  assert.ok(await isOnScreen(button(page, "Stop")));
});

test("a finger scrolls a long tray sideways, and carries a piece up from it", async (t) => {
  const { page, report } = await openExplorer(site, t, "#v=1&puzzle=clue-1", phone(390, 720));
  const [hand, pieces] = [await finger(page), page.locator("#dock .pieces")];
  await hand.drag(pieces.locator("button").nth(6), await cellOf(page.locator("#board"), "F1"));
  assert.equal((await report()).placed, 1);
  const { y } = await pieces.boundingBox();
  await hand.drag({ x: 340, y: y + 25 }, { x: 40, y: y + 20 });
  // A touch scrolls on another thread, so the page learns of it a frame or more later.
  await page.waitForFunction(({ scrollLeft }) => scrollLeft > 200, await pieces.elementHandle());
  assert.equal((await report()).placed, 1);
});

test("after Copy link, a name typed without Enter and a slow press of Keep keeps the board", async (t) => {
  for (const options of [undefined, phone(390, 720)]) {
    const app = await openExplorer(site, t, "", options);
    await app.press("Share");
    await app.page.locator("#share").getByRole("button", { name: "Copy link" }).click();
    await app.shows("Link copied.");
    await app.page.getByLabel("Name of the board").fill("Mine");
    const keep = button(app.page, "Keep");
    await (options ? (await finger(app.page)).tap(keep) : keep.click({ delay: 100 }));
    await app.shows("Kept as “Mine”");
  }
});

test("a board built by hand outlives Solve and leaving the explorer", async (t) => {
  const app = await openExplorer(site, t, "#v=1&puzzle=clue-1");
  for (const cell of ["A1", "A3"]) {
    await app.page.locator("#dock [data-piece]").first().click();
    await app.tapCell(cell);
  }
  const hasTwo = () => app.page.waitForFunction(() => window.recorded["e2-change"].at(-1)?.placed === 2);
  await app.press("Solve");
  await app.shows("Score 60. Undo or Back returns");
  await app.page.waitForURL(/Found/);
  await app.page.goBack();
  await hasTwo();
  await app.page.locator("header").getByRole("link", { name: "Learn" }).click();
  await app.page.locator("header").getByRole("link", { name: "Explorer" }).click();
  await hasTwo();
});

test("Learn keeps its puzzle over a reload, backtracks on it, and hands its order to the lab", async (t) => {
  const page = await site.page(t, "learn.html#v=1&machine.speed=full", { reducedMotion: "reduce" });
  await button(page.locator("#hand"), "Hint").click();
  await page.reload();
  await page.locator("#hand .tray [data-piece]").first().waitFor();
  assert.equal(await page.locator("#hand .tray [data-piece]").count(), 8);
  await button(page.locator("#machine"), "Play").click();
  await page.getByText(/of which it took back [1-9]/).waitFor();
  await button(page.locator("#arrows"), "snake").click();
  await page.getByRole("link", { name: "fill-order lab" }).click();
  await page.locator('#arrows [value="snake"][aria-pressed="true"]').waitFor();
  assert.match(page.url(), /orders.html/);
});

test("a press on an arc makes that arc's exchange, and a reload keeps it", async (t) => {
  const page = await site.page(t, "frame.html", { reducedMotion: "reduce" });
  const frame = page.locator("#frame");
  await frame.locator(".targets").scrollIntoViewIfNeeded();
  const points = await frame.locator(".arc").evaluateAll((arcs) =>
    arcs.map(({ lastElementChild: line, dataset }, index) => {
      const { x, y } = line.getPointAtLength(line.getTotalLength() * (0.2 + 0.1 * (index % 7))).matrixTransform(line.getScreenCTM());
      return { x, y, cells: dataset.cells.replace(" ", " and ") };
    }),
  );
  let right = 0;
  for (const { x, y, cells } of points) {
    await page.mouse.move(x, y);
    const named = await frame.locator(".account", { hasText: "This arc" }).locator("strong").textContent();
    await page.mouse.click(x, y);
    await frame.getByText(`Exchange 1: ${named}, free.`).waitFor();
    right += named === cells;
    if (cells !== points.at(-1).cells) await button(frame, "Undo").evaluate((undo) => undo.click());
  }
  t.diagnostic(`${right} of ${points.length}`);
  // At a crossing, either is right.
  assert.ok(right >= 0.95 * points.length);
  await page.waitForURL(/frame.exchanges=/);
  await page.reload();
  await frame.getByText("Exchange 1:").waitFor();
});

test("an embedded view keeps its pan, an empty board can be played, and an iframe fits its figure", async (t) => {
  const snippets = async (app) => {
    await app.press("Embed");
    await app.page.locator(".preview .e2-picture").waitFor();
    return Promise.all(["#embed-script", "#embed-iframe"].map((field) => app.page.locator(field).inputValue()));
  };
  const zoomed = await openExplorer(site, t, "#v=1&puzzle=pejic-465&zoom=300");
  await zoomed.page.locator("#board .viewport").evaluate((viewport) => viewport.scrollTo(1e5, 0));
  const guest = await site.embed(t, (await snippets(zoomed))[0]);
  await guest.waitForFunction(() => document.querySelector("e2-board").shadowRoot?.querySelector(".viewport")?.scrollLeft > 1000);
  await zoomed.page.getByLabel("Readers can move the pieces").check();
  assert.match(await zoomed.page.locator("#embed-script").inputValue(), /editable/);

  const [, iframe] = await snippets(await openExplorer(site, t, "#v=1&puzzle=generated-6-8-1"));
  const host = await site.embed(t, iframe.replace(/height="\d+"/, 'height="200"'));
  await host.frameLocator("iframe").locator(".tray [data-piece]").first().waitFor();
  await host.frames()[1].waitForFunction(() => innerHeight > 600 && Math.abs(innerHeight - document.body.offsetHeight) <= 1);
});

test("a worker that cannot be downloaded is not blamed on a policy", async (t) => {
  const page = await site.embed(t, `<e2-solve puzzle="clue-1"></e2-solve>`);
  await page.context().route("**/worker.js", (route) => route.abort());
  await button(page, "Solve").click();
  assert.match((await nextEvent(page, "e2-error")).message, /could not download .*worker.js/);
});
