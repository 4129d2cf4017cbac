// Measures target/release/e2 beside the yardstick, and has every board judged by the independent checker.
// Usage, after scripts/build: node scripts/bench-native.js count [--rounds 3]
//                             node scripts/bench-native.js solve [--time 5s] [--seed 1000]
// Both tools, and the puzzles, are in ../shared.

import { execFile } from "node:child_process";
import { parseArgs, promisify } from "node:util";

const E2 = "target/release/e2";
const SHARED = "../shared";

const text = (fallback) => ({ type: "string", default: fallback });
const { values, positionals } = parseArgs({
  options: { rounds: text("3"), time: text("5s"), seed: text("1000") },
  allowPositionals: true,
});

const json = async (program, ...words) => JSON.parse((await promisify(execFile)(program, words)).stdout);
const yardstick = () => json("python3", `${SHARED}/tools/yardstick.py`);
const rounded = (number) => Number(number.toPrecision(3));

async function millionsASecond(kernel, threads) {
  const workload = `${SHARED}/data/workloads/first-116.json`;
  const counted = await json(E2, "count", "--puzzle", workload, "--kernel", kernel, "--threads", threads, "--json");
  return counted.placements / counted.seconds / 1e6;
}

async function count() {
  const rows = [];
  while (rows.length < Number(values.rounds)) {
    const base = (await yardstick()).per_second / 1e6;
    const simd = await millionsASecond("simd", "1");
    const scalar = await millionsASecond("scalar", "1");
    const threaded = await millionsASecond("simd", "2");
    const [first, second] = await Promise.all([millionsASecond("simd", "1"), millionsASecond("simd", "1")]);
    rows.push({
      "yardstick, M/s": rounded(base),
      "SIMD, M/s": rounded(simd),
      "SIMD / yardstick": rounded(simd / base),
      "scalar / yardstick": rounded(scalar / base),
      "two threads / two runs": rounded(threaded / (first + second)),
    });
  }
  console.table(rows);
}

async function solve() {
  console.log(`stretch ${(await yardstick()).stretch}`);
  const rows = [];
  for (let variant = 0; variant < 10; variant++) {
    const [puzzle, seed] = [`pinned-${variant}`, String(Number(values.seed) + variant)];
    const solved = await json(E2, "solve", "--puzzle", puzzle, "--time", values.time, "--threads", "1", "--seed", seed, "--json");
    // The checker fails on a board that is not legal.
    const checked = await json("python3", `${SHARED}/tools/check_board.py`, solved.link, `${SHARED}/data/puzzles/${puzzle}.json`);
    rows.push({ score: checked.score, seconds: rounded(solved.seconds), repeat: solved.repeat });
  }
  console.table(rows);
  console.log(`mean score ${rows.reduce((sum, { score }) => sum + score, 0) / rows.length}`);
}

const benchmark = new Map(Object.entries({ count, solve })).get(positionals[0]);
if (!benchmark) throw new Error("name a benchmark: count or solve");
await benchmark();
