import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { links } from "./support/collections.js";
import { shell, shellJson } from "./support/command.js";
import { assertAccessible, DIST, nextEvent, openSite, PHONE } from "./support/site.js";

const site = await openSite();
const folder = mkdtempSync(join(tmpdir(), "boards-"));
after(() => (rmSync(folder, { recursive: true }), site.close()));

/** Two families of 200 boards, of which every tenth is a turned copy, and a bad line between them. */
const [jef, pejic] = ["jef-466", "pejic-465"].map((name) => shell(`e2 convert ${name} --to link`));
const planted = [...links(jef, 200, 2), "<b>no board</b>", ...links(pejic, 200, 2)].join("\r\n");
writeFileSync(join(folder, "links.txt"), Buffer.from(`\ufeff${planted}`, "utf16le"));

const done = (page) => nextEvent(page, "e2-done");

async function choose(page, button, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: button }).click()]);
  await chooser.setFiles(join(folder, path));
  return done(page);
}

async function saved(page, format) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: format, exact: true }).click()]);
  return readFileSync(await download.path(), "utf8").trim();
}

test("a file takes the sample's place, is filtered, and is saved as the command writes it", async (t) => {
  const page = await site.page(t, "boards.html");
  assert.equal((await done(page)).read, shellJson("e2 boards gallery").read);
  await page.getByText("This is a sample").waitFor();
  assert.deepEqual(await choose(page, "Add files…", "links.txt"), { read: 400, duplicates: 0, kept: 400, family_count: 2, skipped_count: 1 });
  assert.match(await page.locator(".skipped li").textContent(), /^links.txt:201: .*<b>no board<\/b>/);

  await page.getByLabel("Drop duplicates").check();
  assert.equal((await done(page)).duplicates, 40);
  // Typed, and left without Enter.
  await page.getByLabel("Lowest score").fill("452");
  await page.getByRole("heading").first().click();
  await done(page);
  for (const format of ["Links", "CSV", "JSON"]) {
    assert.equal(await saved(page, format), shell(`cd '${folder}' && e2 boards links.txt --unique --min-score 452 --${format.toLowerCase()} 2>/dev/null`));
  }
  await page.waitForURL(/boards\.min-score=452/);
});

test("on a phone, a family shows what it holds fixed, and boards open and compare in the explorer", async (t) => {
  const page = await site.page(t, "boards.html#v=1&boards.top=12", PHONE);
  const { families: [family], rows } = shellJson("e2 boards gallery --top 12");
  await page.getByRole("button", { name: `Show family ${family.family}` }).tap();
  await page.getByText(`${family.fixed} cells the same in every board`).waitFor();
  assert.equal(await page.locator(".cards.boards li").count(), family.boards);
  await page.locator(".cards.boards li:last-child .e2-picture").waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await assertAccessible(page);

  const follow = async (name) => site.page(t, new URL(await page.getByRole("link", { name, exact: true }).first().getAttribute("href")).hash);
  const fixed = await follow("Open in the explorer");
  await fixed.waitForFunction((placed) => window.recorded["e2-change"].at(-1)?.placed === placed, family.fixed);
  const compared = await follow("Compare");
  const [best, second] = rows.filter((row) => row.family === family.family);
  await compared.waitForFunction((score) => window.recorded["e2-change"].at(-1)?.score === score, second.score);
  assert.match(compared.url(), new RegExp(`panel=compare.*with=.*${best.name}`));
});

test("an empty page explains itself, and takes a hunt's folder, pasted text and a dropped file", async (t) => {
  const page = await site.page(t, "boards.html");
  await done(page);
  await page.getByRole("button", { name: "Clear" }).click();
  assert.equal((await done(page)).read, 0);
  await page.getByText("No boards yet").waitFor();

  shell(`e2 solve --time 0s --threads 1 --out '${folder}/hunt'`);
  const { read, skipped_count } = await choose(page, "Add a folder…", "hunt");
  assert.deepEqual([read, skipped_count], [shellJson(`e2 boards '${folder}/hunt'`).read, 0]);

  await page.evaluate((text) => navigator.clipboard.writeText(text), jef);
  await page.keyboard.press("Control+v");
  assert.equal((await done(page)).read, read + 1);
  await page.getByText("Paste links or mail").click();
  await page.getByLabel("Links, JSON lines or mail").fill("blackwood-470");
  await page.getByRole("button", { name: "Add these boards" }).click();
  assert.equal((await done(page)).read, read + 2);
  for (const [target, total] of [["e2-boards", read + 3], ["h1", read + 4]]) {
    await page.locator(target).evaluate((element, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.txt"));
      element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, pejic);
    assert.equal((await done(page)).read, total);
  }

  await page.getByLabel("Legal boards only").check();
  await done(page);
  await page.locator('[name="puzzle"]').selectOption("five");
  assert.equal((await done(page)).kept, read + 3);
});

test("the element reads its src, and says if that is missing", async (t) => {
  const page = await site.embed(t, `<e2-boards src="${site.origin}/hunts/sample.json" top="2"></e2-boards>`);
  assert.equal((await done(page)).kept, 2);
  await page.locator("e2-boards").evaluate((element) => (element.src = "missing.txt"));
  assert.match((await nextEvent(page, "e2-error")).message, /could not download missing.txt/);
  await page.locator("e2-boards").evaluate((element) => element.add(["jef-466", "nonsense"]));
  await page.getByText("jef-466").waitFor();
});

test("the function gives the command's JSON in Node, and refuses what the command refuses", async () => {
  const { boards, read } = await import(join(DIST, "api.js"));
  writeFileSync(join(folder, "text"), planted);
  assert.deepEqual(await boards(planted, { unique: true, minScore: 450, top: 50, legal: false }), shellJson(`cd '${folder}' && e2 boards text --unique --min-score 450 --top 50 2>/dev/null`));
  const { rows } = await boards([await read("blackwood-470"), new File([jef], "jef.txt")], { puzzle: "five" });
  assert.deepEqual(rows.map(({ source, legal }) => [source, legal]), [["source 1:1", false], ["jef.txt:1", true]]);
  await assert.rejects(boards("gallery", { top: 0 }), /top takes/);
  await assert.rejects(boards("gallery", { best: 1 }), /no option “best”/);
  await assert.rejects(boards("gallery", {}, { signal: AbortSignal.abort() }), { name: "AbortError" });
});
