import assert from "node:assert/strict";
import { after, test } from "node:test";

import { linkTo, onBothScreens, openExplorer, textFile } from "./support/explorer.js";
import { assertAccessible, openSite } from "./support/site.js";

const site = await openSite();
after(() => site.close());

onBothScreens("a link opens, and a bad one leaves the board", site, async (app) => {
  const link = await linkTo(app.page, "blackwood-470");
  await app.openText(link.slice(0, 500));
  await app.page.locator("dialog[open] .problem").waitFor();
  await assertAccessible(app.page);
  await app.scores(465);
  await app.page.locator("#pasted").fill(link);
  await app.press("Open text");
  await app.scores(470);
});

onBothScreens("a board that is not legal opens with its cells named", site, async (app) => {
  const link = await linkTo(app.page, "pejic-465");
  await app.openText(link.replace(/(board_edges=.{68})(.{4}).{4}/, "$1$2$2").replace(/&board_pieces=\d+/, ""));
  await app.shows("Not legal");
  const cells = app.page.getByRole("toolbar", { name: /used more often|twice/ }).getByRole("button");
  assert.deepEqual(await cells.allTextContents(), ["B2", "B3"]);
  await assertAccessible(app.page);
  await app.assertFitsScreen();
});

test("paste, drop, a picked UTF-16 file and the address all open a board", async (t) => {
  const app = await openExplorer(site, t);
  const { page } = app;
  await page.evaluate((link) => navigator.clipboard.writeText(link), await linkTo(page, "verhaard-467"));
  await page.keyboard.press("ControlOrMeta+v");
  await app.scores(467);

  const dataTransfer = await page.evaluateHandle((link) => {
    const data = new DataTransfer();
    data.items.add(new File([link], "from Jef.txt"));
    return data;
  }, await linkTo(page, "bucas-470"));
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await page.getByRole("heading", { name: "from Jef" }).waitFor();
  await app.scores(470);

  const files = page.locator("#files");
  await files.setInputFiles(textFile("wide.txt", `\ufeff${await linkTo(page, "prior-460")}`, "utf16le"));
  await app.scores(460);
  await files.setInputFiles(textFile("huge.txt", "1".repeat(5_000_000)));
  await app.shows("past the limit of 4 MB");
  await app.scores(460);

  await page.goto(`${site.origin}/${new URL(await linkTo(page, "gauntlet-458")).hash}`);
  await app.scores(458);
});
