// Chromium's own account of the main thread, for the benchmarks.

/** The milliseconds that the page's longest main-thread task took during an action. */
export async function longestTask(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
  await action();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const thread = ({ pid, tid }) => `${pid}/${tid}`;
  const mainThreads = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(thread));
  const tasks = traceEvents.filter((event) => event.name === "RunTask" && event.dur && mainThreads.has(thread(event)));
  if (tasks.length === 0) throw new Error("The trace holds no task of the main thread.");
  return tasks.reduce((longest, { dur }) => Math.max(longest, dur), 0) / 1000;
}
