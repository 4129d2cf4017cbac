// A stranger's page in either browser. It embeds the site from a sub-path of a second origin.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import puppeteer from "puppeteer-core";

import { findBrowser, findFirefox } from "./find-browser.js";
import { serve } from "./server.js";
import { DIST, QUIET } from "./site.js";

const SUB_PATH = "/some/where";
const LAUNCH = {
  Chromium: () => ({ executablePath: findBrowser(), args: [...QUIET, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])] }),
  Firefox: () => ({ browser: "firefox", executablePath: findFirefox() }),
};

/** The host page's own script. It keeps count of events, workers and the modules' memories. */
function spy() {
  Object.assign(window, { events: [], problems: [], workers: new Set(), memories: [], slices: 0 });
  for (const type of ["e2-change", "e2-done", "e2-error"]) {
    addEventListener(type, ({ target, detail }) => window.events.push({ type, id: target.id, detail }));
  }
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(type, (event) => window.problems.push(`${type}: ${event.message ?? event.reason ?? event.violatedDirective}`));
  }
  window.Worker = class extends Worker {
    postMessage(message) {
      window.workers.add(this);
      window.slices += Number(message.method === "slice");
      super.postMessage(message);
    }
    terminate() {
      window.workers.delete(this);
      super.terminate();
    }
  };
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    window.memories.push(instance.exports.memory);
    return instance;
  };
  window.pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  window.until = async (find) => {
    const deadline = performance.now() + 60_000;
    while (!find() && performance.now() < deadline) await window.pause(25);
    if (!find()) throw new Error(`never true: ${find}; events: ${JSON.stringify(window.events).slice(0, 400)}`);
    return find();
  };
  window.eventOf = async (type, id) => (await window.until(() => window.events.find((event) => event.type === type && event.id === id))).detail;
  window.globalsBefore = Object.keys(window);
}

export async function openGuest(browserName) {
  const hostFiles = new Map([["/spy.js", { body: `(${spy})()` }]]);
  /** What the assets' host was asked for since the last page opened. */
  const requests = [];
  const assets = await serve(async (path) => {
    const body = path.startsWith(`${SUB_PATH}/`) && (await readFile(join(DIST, path.slice(SUB_PATH.length))).catch(() => undefined));
    requests.push({ path, body });
    return body && { body, headers: { "Access-Control-Allow-Origin": "*", "Cache-Control": "no-store" } };
  });
  const host = await serve((path) => hostFiles.get(path));
  const browser = await puppeteer.launch({ ...LAUNCH[browserName](), defaultViewport: { width: 1000, height: 800 } });
  const base = assets.origin + SUB_PATH;

  return {
    base,
    requests,

    /** Every page has the policy of docs/embedding.md, and fails the test `t` if it broke that or threw. */
    async page(t, markup, { css = "", workers = `blob: ${assets.origin}` } = {}) {
      const policy = `default-src 'none'; style-src 'self'; img-src data:; script-src 'self' ${assets.origin} 'wasm-unsafe-eval'; connect-src ${assets.origin}; worker-src ${workers}; frame-src ${assets.origin}`;
      const name = `/page-${hostFiles.size}`;
      const body = `<!doctype html><html lang="en"><title>An article</title><link rel="icon" href="data:,"><link rel="stylesheet" href="${name}.css">
        <script src="/spy.js"></script><script type="module" src="${base}/embed.js"></script><main>${markup}</main>`;
      hostFiles.set(`${name}.html`, { body, headers: { "Content-Security-Policy": policy } }).set(`${name}.css`, { body: css });
      requests.length = 0;
      const page = await browser.newPage();
      t.after(async () => {
        const problems = await page.evaluate(() => window.problems);
        await page.close();
        assert.deepEqual(problems.filter((problem) => workers !== "'none'" || !problem.includes("worker-src")), []);
      });
      await page.goto(`${host.origin}${name}.html`);
      return page;
    },

    async close() {
      await browser.close();
      assets.close();
      host.close();
    },
  };
}
