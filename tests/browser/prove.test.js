import assert from "node:assert/strict";
import { after, test } from "node:test";

import { shellJson } from "./support/command.js";
import { assertAccessible, nextEvent, openSite } from "./support/site.js";

const site = await openSite();
after(() => site.close());

const UNFINISHED = "partial-254-oss-run-227";

function assertRepeats(report) {
  const native = shellJson(report.repeat);
  for (const key of Object.keys(native).filter((key) => !["seconds", "finished"].includes(key))) assert.deepEqual(report[key], native[key], key);
}

test("a record's ending is proved, and a region typed in is too", async (t) => {
  const page = await site.embed(t, `<e2-prove board="pejic-465" block="0,0,6,6" autostart></e2-prove>`);
  const done = await nextEvent(page, "e2-done");
  assert.deepEqual([done.proved, done.score, done.upper_bound, done.finished], [true, 465, 465, true]);
  assertRepeats(done);
  assert.equal(await page.getByRole("status").textContent(), "Proved. No filling of A1-F6 scores more than 465.");
  assert.deepEqual(await page.evaluate(() => window.recorded["e2-change"]), []);
  await assertAccessible(page);

  await page.locator("e2-prove").evaluate((element) => (element.autostart = false));
  await page.getByLabel("Cells").fill("a1-c3, E5");
  await page.getByRole("button", { name: "Prove" }).click();
  await page.getByText("Proved. No filling of A1-C3,E5 scores more than 465.").waitFor();
  await page.getByLabel("Cells").fill("A1-Z9");
  await page.getByRole("button", { name: "Prove" }).click();
  assert.match(await page.getByRole("alert").textContent(), /not on the 16×16 board/);
});

test("with no board on show, it hands each better board to its host", async (t) => {
  const page = await site.embed(t, `<e2-prove board="${UNFINISHED}" cells="L12-P16" no-board autostart></e2-prove>`);
  const done = await nextEvent(page, "e2-done");
  assert.ok(done.proved && done.score > done.score_before);
  assertRepeats(done);
  const changes = await page.evaluate(() => window.recorded["e2-change"]);
  assert.deepEqual(changes.at(-1).board, done.board);
  assert.equal(await page.locator("e2-prove .view").innerText(), `Proved. The best filling of L12-P16 scores ${done.score}, up from ${done.score_before}.`);
});

test("Stop and the end of the time both leave a true bound", async (t) => {
  const page = await site.embed(t, `<e2-prove board="jef-466" cells="A12-P16" time="1h"></e2-prove>`);
  await page.getByRole("button", { name: "Prove" }).click();
  await page.getByText(/none can score more than 47\d/).waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  const stopped = await nextEvent(page, "e2-done");
  assert.deepEqual([stopped.proved, stopped.finished, stopped.score], [false, false, 466]);
  assertRepeats(stopped);
  assert.match(await page.getByRole("status").textContent(), new RegExp(`^Stopped\\..* more than ${stopped.upper_bound}\\.$`));

  const timed = await site.embed(t, `<e2-prove board="jef-466" cells="A1-P16" time="300ms" autostart></e2-prove>`);
  const done = await nextEvent(timed, "e2-done");
  assert.deepEqual([done.proved, done.finished, done.upper_bound], [false, true, 480]);
  assert.match(await timed.getByRole("status").textContent(), /^Not proved in the time\./);
});

test("the API proves, tells of better boards, refuses and aborts", async (t) => {
  const page = await site.embed(t, "");
  const { report, scores, errors } = await page.evaluate(
    async ([origin, name]) => {
      const { prove, read } = await import(`${origin}/embed.js`);
      const scores = [];
      const report = await prove(await read(name), { block: [11, 11, 5, 5], workers: 1 }, { onProgress: ({ score }) => scores.push(score) });
      const failing = [prove(name, {}), prove(name, { cells: "Q1" }), prove(name, { cells: "A1-P16" }, { signal: AbortSignal.timeout(200) })];
      return { report, scores, errors: await Promise.all(failing.map((promise) => promise.catch((error) => `${error}`))) };
    },
    [site.origin, UNFINISHED],
  );
  assert.equal(report.link, shellJson(`e2 prove ${UNFINISHED} --cells L12-P16`).link);
  assert.deepEqual([report.proved, scores.at(-1)], [true, report.score]);
  [/name a region/, /not on the 16×16 board/, /TimeoutError/].forEach((pattern, index) => assert.match(errors[index], pattern));
});
