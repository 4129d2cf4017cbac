// Measures collections, on links that it makes itself: the time and memory of `e2 boards --unique`, and the longest task
// of the page. Build first with scripts/build. The command's part needs GNU time, as /usr/bin/time, for the memory.
// Usage: node scripts/bench-boards.js [command|page] [--e2 PATH] [--boards N] [--repeats N]

import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, existsSync, mkdtempSync, openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { links } from "../tests/browser/support/collections.js";
import { nextEvent, openSite } from "../tests/browser/support/site.js";
import { longestTask } from "../tests/browser/support/tracing.js";

const text = (usual) => ({ type: "string", default: usual });
const { values, positionals } = parseArgs({ allowPositionals: true, options: { e2: text("target/release/e2"), boards: text("100000"), repeats: text("3") } });
const PAGE_BOARDS = 10_000;
const TIME = "/usr/bin/time";
/** By the swaps of pieces that make each board from a record. Unrelated boards still have its frame. */
const KINDS = { "one family": 3, unrelated: 500 };

const folder = mkdtempSync(join(tmpdir(), "boards-"));
const record = execFileSync(values.e2, ["convert", "jef-466", "--to", "link"], { encoding: "utf8" });

function fileOf(kind, count) {
  const path = join(folder, `${kind} ${count}.txt`);
  const file = openSync(path, "w");
  for (const link of links(record, count, KINDS[kind])) writeSync(file, `${link}\n`);
  closeSync(file);
  return path;
}

/** The run with the median time. Its output is thrown away. */
function measure(words) {
  const runs = Array.from({ length: Number(values.repeats) }, () => {
    const [program, ...rest] = [...(existsSync(TIME) ? [TIME, "-f", "%M"] : []), values.e2, "boards", ...words];
    const start = performance.now();
    const { status, stderr } = spawnSync(program, rest, { stdio: ["ignore", "ignore", "pipe"], encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    return { seconds: (performance.now() - start) / 1000, megabytes: stderr ? Math.round((1.024 * Number(stderr)) / 1000) : "unknown" };
  });
  return runs.sort((a, b) => a.seconds - b.seconds)[runs.length >> 1];
}

function command() {
  const [count, rows] = [Number(values.boards), []];
  for (const kind of Object.keys(KINDS)) {
    const paths = [fileOf(kind, count / 10), fileOf(kind, count)];
    for (const flags of ["--unique", "--unique --json", "--unique --top 100"]) {
      const [few, many] = paths.map((path) => measure([path, ...flags.split(" ")]));
      rows.push({ kind, flags, seconds: +many.seconds.toFixed(2), MB: many.megabytes, "times a tenth": +(many.seconds / few.seconds).toFixed(1) });
    }
    for (const path of paths) rmSync(path);
  }
  console.log(`e2 boards, ${count} links`);
  console.table(rows);
}

async function page() {
  const [site, endings, rows] = [await openSite(), [], []];
  for (const kind of Object.keys(KINDS)) {
    const [path, page] = [fileOf(kind, PAGE_BOARDS), await site.page({ after: (ending) => endings.push(ending) }, "boards.html")];
    // Selectors by role would add long tasks of their own.
    const press = (selector) => page.locator(selector).first().click();
    const done = () => nextEvent(page, "e2-done");
    const save = (format) => () => Promise.all([page.waitForEvent("download"), press(`[data-do="save ${format}"]`)]);
    const actions = {
      open: () => Promise.all([page.waitForEvent("filechooser").then((chooser) => chooser.setFiles(path)), press('[data-do="files"]')]).then(done),
      "drop duplicates": () => press('[name="unique"]').then(done),
      sort: () => page.selectOption('[name="sort"]', "source").then(done),
      "next page": () => press('[data-command="page 0 1"]'),
      "save CSV": save("csv"),
      "save JSON": save("json"),
      "show a family": () => page.locator("e2-boards").evaluate((element) => (element.family = 1)).then(done),
    };
    await done();
    for (const [action, act] of Object.entries(actions)) {
      let seconds;
      const longest = await longestTask(page, async () => {
        const start = performance.now();
        await act();
        await page.locator("[data-art]:empty").first().waitFor({ state: "detached" });
        await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
        seconds = (performance.now() - start) / 1000;
      });
      rows.push({ kind, action, seconds: +seconds.toFixed(2), "longest task (ms)": Math.round(longest) });
    }
    await endings.pop()();
  }
  await site.close();
  console.log(`boards.html, ${PAGE_BOARDS} links`);
  console.table(rows);
}

try {
  for (const [name, part] of Object.entries({ command, page })) if (positionals.length === 0 || positionals.includes(name)) await part();
} finally {
  rmSync(folder, { recursive: true });
}
