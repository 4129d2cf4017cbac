import assert from "node:assert/strict";
import { after, test } from "node:test";

import { nextEvent, openSite } from "./support/site.js";

const site = await openSite();
after(() => site.close());

test("a page on a second origin scores a board with the module", async (t) => {
  const page = await site.embed(t, "");
  const report = await page.evaluate(async (origin) => {
    const { loadCore } = await import(`${origin}/embed.js`);
    return (await loadCore()).score("pejic-465", "five");
  }, site.origin);
  assert.deepEqual([report.score, report.legal], [465, true]);
});

test("an element mirrors properties, and shows a failure in place", async (t) => {
  const page = await site.embed(t, `<x-score board="pejic-465"></x-score>`);
  await page.evaluate(async (origin) => {
    const { EdgewiseElement } = await import(`${origin}/runtime/element.js`);
    (class extends EdgewiseElement {
      static settings = ["board"];
      update(core) {
        this.emit("e2-change", core.score(this.board));
      }
    }).define("x-score");
  }, site.origin);
  assert.equal((await nextEvent(page, "e2-change")).score, 465);
  await page.locator("x-score").evaluate((element) => (element.board = "nonsense"));
  const { message } = await nextEvent(page, "e2-error");
  assert.equal(await page.getByRole("alert").textContent(), message);
});
