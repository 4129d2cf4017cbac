// Measures target/release/e2 for docs/performance.md. Run it from the top of the checkout.
// Usage, after scripts/build: node scripts/bench-native.js count [--rounds 3] [--peer PATH/run_dfs_codegen_jit] [--chromium]
//                             node scripts/bench-native.js threads [--rounds 3]
//                             node scripts/bench-native.js solve [--puzzle pinned|five|starter] [--time 5s | --width N] [--seed 1000]
//                                 [--goal score|pieces] [--threads 1] [--runs 10]
//                             node scripts/bench-native.js beam --peer PATH/e2 [--width 1000000] [--rounds 3]
// Without --peer, count compares the SIMD search with our scalar one.

import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { parseArgs, promisify } from "node:util";

import { openSite } from "../tests/browser/support/site.js";

const E2 = "target/release/e2";
const WORKLOAD = "target/workload.json";

const text = (fallback) => ({ type: "string", default: fallback });
const { values, positionals } = parseArgs({
  options: {
    rounds: text("3"),
    peer: text(""),
    chromium: { type: "boolean" },
    puzzle: text("pinned"),
    time: text("5s"),
    width: text(""),
    seed: text("1000"),
    goal: text("score"),
    threads: text("1"),
    runs: text("10"),
  },
  allowPositionals: true,
});

const output = async (program, ...words) => (await promisify(execFile)(program, words)).stdout;
const json = async (...command) => JSON.parse(await output(...command));
const rounded = (number) => Number(number.toPrecision(3));

async function writeWorkload() {
  writeFileSync(WORKLOAD, await output("cargo", "run", "--quiet", "--example", "workload"));
}

/** Each of these gives millions a second. */
async function placements(threads, kernel = "simd") {
  const counted = await json(E2, "count", "--puzzle", WORKLOAD, "--threads", threads, "--kernel", kernel, "--json");
  return counted.placements / counted.seconds / 1e6;
}

/** Beams a second. Seeds differ in their work, so each round has its own. */
async function beams(threads, round, program = E2) {
  const flags = program === E2 ? ["--threads", threads] : [];
  return 1 / (await json(program, "solve", "--attempt", `beam:${Number(values.seed) + round}:${values.width || 1e6}`, ...flags, "--json")).seconds;
}

/** By its own clock, which leaves out the second that it takes to compile. */
async function peerPlacements() {
  return /nps=(\d+)/.exec(await output(values.peer, "--puzzle", WORKLOAD, "--chain2", "--opt", "native"))[1] / 1e6;
}

/** The page's own benchmark walks the same tree. */
async function chromiumPlacements(site) {
  const endings = [];
  const page = await site.page({ after: (ending) => endings.push(ending) }, "hunts.html");
  await page.getByRole("button", { name: "Run" }).click();
  const figure = await page.locator("tr", { hasText: "M placements/s, SIMD" }).locator("td").first().textContent({ timeout: 120_000 });
  for (const ending of endings) await ending();
  return parseFloat(figure);
}

async function inRounds(measure) {
  const rows = [];
  while (rows.length < Number(values.rounds)) {
    rows.push(Object.fromEntries(Object.entries(await measure(rows.length)).map(([name, figure]) => [name, rounded(figure)])));
  }
  console.table(rows);
}

async function count() {
  await writeWorkload();
  const site = values.chromium ? await openSite() : undefined;
  await inRounds(async () => {
    const base = values.peer ? await peerPlacements() : await placements("1", "scalar");
    const [name, ours] = [values.peer ? "peer" : "scalar", await placements("1")];
    const row = { [`${name}, M/s`]: base, "ours, M/s": ours, [`ours / ${name}`]: ours / base };
    return site ? { ...row, "Chromium / ours": (await chromiumPlacements(site)) / ours } : row;
  });
  await site?.close();
}

/** Two threads, against two one-thread runs at once. */
async function threads() {
  await writeWorkload();
  const ratio = async (speed) => (await speed("2")) / (await Promise.all([speed("1"), speed("1")])).reduce((a, b) => a + b);
  return inRounds(async (round) => ({ count: await ratio(placements), beam: await ratio((threads) => beams(threads, round)) }));
}

/** On one thread, against another build of e2. */
const beam = () => inRounds(async (round) => ({ "ours / peer": (await beams("1", round)) / (await beams("1", round, values.peer)) }));

async function solve() {
  const rows = [];
  for (let run = 0; run < Number(values.runs); run++) {
    const puzzle = values.puzzle === "pinned" ? `pinned-${run}` : values.puzzle;
    const seed = String(Number(values.seed) + run);
    const budget = values.width ? ["--attempt", `beam:${seed}:${values.width}`] : ["--time", values.time];
    const solved = await json(E2, "solve", "--puzzle", puzzle, "--seed", seed, ...budget, "--goal", values.goal, "--threads", values.threads, "--json");
    if (!solved.legal) throw new Error(`this gave a board that is not legal: ${solved.repeat}`);
    rows.push({ score: values.goal === "pieces" ? solved.placed : solved.score, seconds: rounded(solved.seconds), repeat: solved.repeat });
  }
  console.table(rows);
  console.log(`mean score ${rows.reduce((sum, { score }) => sum + score, 0) / rows.length}`);
}

const benchmark = new Map(Object.entries({ count, threads, beam, solve })).get(positionals[0]);
if (!benchmark) throw new Error("name a benchmark: count, threads, beam or solve");
await benchmark();
