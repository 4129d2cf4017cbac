// How long an edit takes to reach the screen, in Chromium. Build first with scripts/build-site.
//
// Real key presses turn, lift and restore pieces all over the board. Chromium's own trace gives each
// press's work: the handler, then style, layout, paint and raster up to the frame being drawn.
// That frame has the board and the score; the side panel's lists follow in the next.

import { openSite } from "../tests/browser/support/site.js";

const EDITS = 45;
const KEYS = ["r", "Delete", "Control+z"];
const FRAME_MS = 1000 / 60;
/** Long enough for one edit's frame, and the change of address that follows it, to be done with. */
const REST_MS = 200;

const site = await openSite();
const cleanUps = [];
const owner = { after: (cleanUp) => cleanUps.push(cleanUp) };

/** A full square board of 22 colours, as an address. */
function solvedBoard(side) {
  const seam = (x, y, way) => String.fromCharCode(98 + (Math.imul(x * 64 + y * 2 + way + 1, 0x9e3779b1) >>> 8) % 22);
  const edges = Array.from({ length: side * side }, (_, cell) => {
    const [x, y, last] = [cell % side, Math.floor(cell / side), side - 1];
    return [y ? seam(x, y - 1, 1) : "a", x < last ? seam(x, y, 0) : "a", y < last ? seam(x, y, 1) : "a", x ? seam(x - 1, y, 0) : "a"].join("");
  }).join("");
  return `v=1&panel=edit&pieces=${edges}&board_w=${side}&board_h=${side}&board_edges=${edges}`;
}

async function trace(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline", "disabled-by-default-devtools.timeline.frame"] });
  await action();
  return JSON.parse(await browser.stopTracing()).traceEvents.sort((a, b) => a.ts - b.ts);
}

/** For each edit: its handler's time, and the time until its frame is drawn, with and without idle waiting. */
function timings(events) {
  const isEdit = (event) => event.name === "TimeStamp" && event.args.data.message === "edit";
  return events.filter(isEdit).map(({ ts }) => {
    const handler = events.findLast((event) => event.name === "EventDispatch" && event.args.data.type === "keydown" && event.ts <= ts);
    const commit = events.find((event) => event.name === "Commit" && event.ts > ts);
    const activation = events.find((event) => event.name === "ActivateLayerTree" && event.ts > commit.ts);
    const drawn = events.find((event) => event.name === "DrawFrame" && event.ts >= activation.ts);
    const rendering = events.findLast((event) => event.name === "RunTask" && event.tid === commit.tid && event.ts <= commit.ts);
    const script = handler.dur;
    return { script, work: script + activation.ts - Math.max(rendering.ts, handler.ts + script), screen: drawn.ts - handler.ts };
  });
}

async function measure(name, address) {
  const page = await site.page(owner, `#${address}`);
  await page.waitForSelector("body.ready");
  await page.evaluate(() => document.querySelector("#board").addEventListener("e2-change", () => console.timeStamp("edit")));
  await page.getByRole("application").focus();
  const edit = async (count) => {
    for (let index = 0; index < count; index += 1) {
      if (index % KEYS.length === 0) {
        await page.keyboard.press(index % 2 ? "ArrowRight" : "ArrowDown");
        await page.waitForTimeout(REST_MS);
      }
      await page.keyboard.press(KEYS[index % KEYS.length]);
      await page.waitForTimeout(REST_MS);
    }
  };
  await edit(KEYS.length);
  const rows = timings(await trace(page, () => edit(EDITS)));
  const spread = (key) => {
    const sorted = rows.map((row) => row[key] / 1000).sort((a, b) => a - b);
    return [0.5, 0.95].map((share) => sorted[Math.floor(share * sorted.length)].toFixed(1)).join(" / ");
  };
  await cleanUps.pop()();
  return { board: name, edits: rows.length, script: spread("script"), "all work": spread("work"), "to screen": spread("screen") };
}

const results = [
  await measure("16×16", "v=1&puzzle=pejic-465&panel=edit&cell=17"),
  await measure("32×32", solvedBoard(32)),
];
console.log(`Milliseconds, median / 95th percentile. A frame is ${FRAME_MS.toFixed(1)}.`);
console.table(results);
await site.close();
