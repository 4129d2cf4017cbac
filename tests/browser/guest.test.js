// The elements' contract with a host page, in Chromium and Firefox. The size test needs the `web` build.
/* global events, eventOf, globalsBefore, memories, pause, slices, until, workers */

import assert from "node:assert/strict";
import {  readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { gzipSync } from "node:zlib";

import { findFirefox } from "./support/find-browser.js";
import { openGuest } from "./support/guest.js";

const source = (path) => new URL(`../../www/${path}`, import.meta.url);
const TAGS = ["board", "compare", "play", "solve", "bits", "study", "hardness", "race", "orders", "frame", "replay", "repair", "explain", "prove", "count", "boards"].map((name) => `e2-${name}`);
/** Short runs; an element that is not listed is tried as it comes. */
const QUICK = {
  "e2-compare": 'first="riotte-464-1" second="riotte-464-2"',
  "e2-boards": "sample",
  "e2-count": 'block="0,0,2,2"',
  "e2-solve": 'puzzle="clue-1"',
  "e2-study": 'name="wall" sizes="2-4"',
  "e2-hardness": 'sizes="3" colours="3"',
  "e2-race": 'size="4" seeds="3"',
  "e2-orders": 'puzzle="clue-1" time="10ms" runs="1" generated="0"',
  "e2-frame": 'frames="3"',
  "e2-replay": 'speed="full"',
  "e2-repair": 'variant="greedy-mismatch" puzzle="clue-1" time="10ms"',
};
const NEVER_DONE = ["e2-board", "e2-compare", "e2-play", "e2-bits"];
const EVERY_ELEMENT = TAGS.map((tag) => `<${tag} id="${tag}" ${QUICK[tag] ?? ""}>Fallback</${tag}>`).join("");
const HOSTILE = `* { font: italic 40px/3 serif !important; color: red !important; letter-spacing: 1em !important; text-transform: uppercase !important;
  white-space: pre !important; direction: rtl !important; text-indent: 3em; box-sizing: content-box !important; fill: red; stroke: red; }
  div, p, svg, button, table, .view { display: none !important; }`;

test("the types, the article and the manual have every element", () => {
  const types = ["embed", "settings"].map((name) => readFileSync(source(`../dist/types/${name}.d.ts`), "utf8")).join("");
  const typed = new Set([...types.matchAll(/^ +"(e2-\w+)": (?:\{|With)/gm)].map(([, tag]) => tag));
  assert.deepEqual([...typed].sort(), TAGS.toSorted());
  for (const path of ["article.html", "../docs/embedding.md"]) {
    const text = readFileSync(source(path), "utf8");
    assert.deepEqual(TAGS.filter((tag) => !text.includes(tag)), [], path);
  }
});

for (const browser of ["Chromium", "Firefox"]) {
  describe(browser, { skip: browser === "Firefox" && !findFirefox() && "Firefox is not installed" }, () => {
    let guest;
    before(async () => (guest = await openGuest(browser)));
    after(() => guest.close());

    test("twenty boards fetch one module, in at most 6 requests and 250 kB gzipped", async (t) => {
      const page = await guest.page(t, ["pejic-465", "blackwood-470"].map((name) => `<e2-board board="${name}"></e2-board>`.repeat(10)).join(""));
      await page.evaluate(() => until(() => events.filter(({ type }) => type === "e2-change").length === 20));
      const bytes = guest.requests.reduce((sum, { body }) => sum + gzipSync(body).length, 0);
      t.diagnostic(`${guest.requests.length} requests, ${bytes} bytes`);
      assert.equal(guest.requests.filter(({ path }) => path.endsWith(".wasm")).length, 1);
      // The page itself is the sixth.
      assert.ok(guest.requests.length <= 5 && bytes <= 250_000, `${guest.requests.length} requests, ${bytes} bytes`);
    });

    test("every element draws, runs and resets, and leaves no trace on the page", async (t) => {
      const page = await guest.page(t, EVERY_ELEMENT);
      for (const tag of TAGS) {
        const text = await page.$eval(tag, async (element, ends) => {
          element.scrollIntoView();
          await element.start();
          if (ends) await eventOf("e2-done", element.id);
          element.stop();
          element.reset();
          await element.updated;
          return element.shadowRoot.querySelector("slot").hidden && element.shadowRoot.querySelector(".view").textContent;
        }, !NEVER_DONE.includes(tag));
        assert.ok(text.length > 20, tag);
      }
      const traces = await page.evaluate(() => ({
        errors: events.filter(({ type }) => type === "e2-error"),
        names: Object.keys(window).filter((name) => !globalsBefore.includes(name) && name !== "globalsBefore"),
        sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
        stored: localStorage.length + sessionStorage.length + document.cookie.length,
        isBounded: workers.size <= Math.max(2, navigator.hardwareConcurrency),
      }));
      assert.deepEqual(traces, { errors: [], names: [], sheets: 1, stored: 0, isBounded: true });
    });

    test("hostile CSS changes nothing inside, and a narrow container is not overrun", async (t) => {
      const looks = [];
      for (const css of ["", HOSTILE]) {
        const page = await guest.page(t, EVERY_ELEMENT, { css: `main { width: 340px } ${css}` });
        looks.push(await page.$$eval("main > *", async (elements) => {
          await Promise.all(elements.map((element) => element.updated));
          for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
          return elements.map(({ id, shadowRoot }) => {
            const view = shadowRoot.querySelector(".view");
            const { color, font, fill, direction } = getComputedStyle(view);
            return { id, width: view.scrollWidth, height: view.offsetHeight, color, font, fill, direction };
          });
        }));
      }
      assert.deepEqual(looks[1], looks[0]);
      assert.deepEqual(looks[0].filter(({ width }) => width !== 340), []);
    });

    test("elements keep a useful width in a row, a float and a table", async (t) => {
      const markup = `<div class="row"><e2-board></e2-board><e2-board puzzle="generated-6-6-1" order="A1-A6.snake"></e2-board></div>
        <figure class="float"><e2-board></e2-board></figure><figure class="table"><e2-orders show="arrows"></e2-orders></figure>`;
      const page = await guest.page(t, markup, { css: ".row { display: flex } .float { float: right } .table { display: table; clear: both }" });
      const widths = await page.$$eval("e2-board, e2-orders", (elements) => Promise.all(elements.map((element) => element.updated.then(() => element.offsetWidth))));
      assert.ok(widths.every((width) => width > 400), `${widths}`);
      assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth <= innerWidth, events.filter(({ type }) => type === "e2-error")]), [true, []]);
    });

    test("a stop or a reset just after a start holds", async (t) => {
      const page = await guest.page(t, `<e2-bits></e2-bits><e2-replay></e2-replay><e2-frame show="exchanges"></e2-frame>`);
      for (const method of ["stop", "reset"]) {
        const stillPlaying = (elements, method) =>
          Promise.all(elements.map(async (element) => (await Promise.all([element.start(), element[method](), pause(50)]), element.shadowRoot.querySelector(".primary").textContent === "Pause")));
        assert.deepEqual(await page.$$eval("main > *", stillPlaying, method), [false, false, false]);
      }
    });

    test("nothing is fetched until an element is near, and a hidden search waits", async (t) => {
      const page = await guest.page(t, `<e2-solve id="far" time="1h" workers="1" autostart></e2-solve>`, { css: "main { margin-top: 5000px }" });
      await page.evaluate(() => pause(300));
      assert.deepEqual(guest.requests.filter(({ path }) => path.endsWith(".wasm")), []);
      const { whileAway, whileHidden, seconds, wall } = await page.$eval("#far", async (solver) => {
        const slicesAtRest = async (hide, show) => {
          hide();
          await pause(400);
          const before = slices;
          await pause(400);
          const made = slices - before;
          show();
          await until(() => slices > before + made);
          return made;
        };
        const began = performance.now();
        solver.scrollIntoView();
        await eventOf("e2-change", "far");
        const whileAway = await slicesAtRest(() => scrollTo(0, 0), () => solver.scrollIntoView());
        const whileHidden = await slicesAtRest(() => (solver.hidden = true), () => ((solver.hidden = false), solver.scrollIntoView()));
        solver.stop();
        return { whileAway, whileHidden, seconds: (await eventOf("e2-done", "far")).seconds, wall: (performance.now() - began) / 1000 };
      });
      assert.deepEqual([whileAway, whileHidden], [0, 0]);
      assert.ok(seconds < wall - 0.8, "the clock stood still too");
    });

    test("adding and removing an element 200 times leaves no worker and no growing memory", async (t) => {
      const page = await guest.page(t, "");
      const { early, late, hadWorkers, errors } = await page.evaluate(async () => {
        const kinds = ['<e2-board puzzle="clue-1" editable>', '<e2-solve puzzle="clue-2" time="1h">', '<e2-hardness sizes="7">', '<e2-race size="4">'];
        const memory = () => memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
        const main = document.querySelector("main");
        let [early, hadWorkers] = [0, false];
        window.removed = [];
        for (let round = 0; round < 200; round++) {
          main.innerHTML = kinds[round % kinds.length];
          await main.firstChild.updated;
          main.firstChild.start();
          await pause(0);
          hadWorkers ||= workers.size > 0;
          window.removed.push(new WeakRef(main.firstChild));
          main.replaceChildren();
          if (round === 39) early = memory();
        }
        await until(() => workers.size === 0);
        return { early, late: memory(), hadWorkers, errors: events.filter(({ type }) => type === "e2-error") };
      });
      assert.deepEqual([hadWorkers, early > 0, late, errors], [true, true, early, []]);
      if (browser !== "Chromium") return;
      await (await page.createCDPSession()).send("HeapProfiler.collectGarbage");
      const alive = await page.evaluate(() => window.removed.filter((element) => element.deref()).length);
      assert.ok(alive <= 4, `${alive} removed elements are still held`);
    });

    test("a bad attribute and a blocked worker harm no other element", async (t) => {
      const markup = `<e2-solve id="blocked" autostart></e2-solve><e2-board id="bad" turn="7"></e2-board><e2-compare id="half" first="pejic-465"></e2-compare><e2-board id="good"></e2-board>`;
      const page = await guest.page(t, markup, { workers: "'none'" });
      const [blocked, bad, half, good] = await page.evaluate(() =>
        Promise.all([...["blocked", "bad", "half"].map((id) => eventOf("e2-error", id)), eventOf("e2-change", "good")]),
      );
      assert.match(blocked.message, /worker-src blob:/);
      assert.equal(bad.message, "turn takes 0, 1, 2 or 3, not “7”");
      assert.match(half.message, /“second”/);
      assert.equal(good.score, 466);
    });

    test("a read-only board can become editable", async (t) => {
      const page = await guest.page(t, `<e2-board id="board" board="pejic-465" cell="0"></e2-board>`);
      const scores = await page.$eval("#board", async (board) => {
        await board.updated;
        await Object.assign(board, { editable: true }).updated;
        board.shadowRoot.querySelector('[data-command="lift"]').click();
        board.reset();
        await board.updated;
        return events.map(({ detail }) => detail.score);
      });
      assert.deepEqual(scores, [465, 465, 463, 465]);
    });

    test("the API solves and studies, and a signal cancels either", async (t) => {
      const page = await guest.page(t, "");
      const results = await page.evaluate(async (base) => {
        const { solve, study, score } = await import(`${base}/api.js`);
        const cancelled = (run) => {
          const controller = new AbortController();
          return run({ signal: controller.signal, onProgress: () => controller.abort() }).catch(({ name }) => name);
        };
        return [
          (await score((await solve({ puzzle: "clue-1" })).link)).score,
          (await study("race", { size: 4, seeds: 3, orders: ["snake", "diagonal"] })).rows.length,
          await cancelled((options) => solve({ time: "1h" }, options)),
          await cancelled((options) => study("hardness", { sizes: "3-8" }, options)),
          await study("race", { size: 99 }).catch(({ message }) => message.includes("99")),
        ];
      }, guest.base);
      assert.deepEqual(results, [60, 2, "AbortError", "AbortError", true]);
    });
  });
}
