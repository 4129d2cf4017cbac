// A worker of the pool. It holds objects of the module's job classes, and calls their methods on request.

import { initSync, BenchJob, CountJob, ImproveJob, SolveJob, StudyJob } from "./edgewise.js";

const JOB_CLASSES = { BenchJob, CountJob, ImproveJob, SolveJob, StudyJob };

/** @typedef {typeof JOB_CLASSES} JobClasses */

/** @type {Map<number, any>} */
const jobs = new Map();

/** @param {{ job: number, method: string, args: any[] }} request */
function answer({ job, method, args }) {
  if (method === "new") {
    jobs.set(job, Reflect.construct(Reflect.get(JOB_CLASSES, args[0]), args.slice(1)));
  } else if (method === "free") {
    jobs.get(job)?.free();
    jobs.delete(job);
  } else {
    return jobs.get(job)[method](...args);
  }
}

// The first message is the compiled module. Every later one gets one reply, in order.
onmessage = ({ data: module }) => {
  initSync({ module });
  onmessage = ({ data: request }) => {
    try {
      postMessage({ value: answer(request) });
    } catch (error) {
      postMessage({ error: /** @type {Error} */ (error).message, fatal: error instanceof WebAssembly.RuntimeError });
    }
  };
};
