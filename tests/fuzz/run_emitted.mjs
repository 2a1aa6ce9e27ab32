// run_emitted.mjs JOBS: runs generated JavaScript and Ruby for emitted_test.cpp, and prints a line
// for each job: "agreed", "beyond JavaScript", or what went wrong.

import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";

import { agrees, parseExactly, spawn, temporaryFile } from "../emit/harness.mjs";

/**
 * `wanted` is the evaluator's JSON, or "null" if the run fails.
 * @type {{ javascript: string, ruby: string, names: string[], input: string, wanted: string }[]}
 */
const jobs = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));

/** @param {typeof jobs} some @returns {any[]} the results, or a message, for each */
function runInRuby(some) {
  const list = some.map((job) => ({ file: temporaryFile(job.ruby, ".rb"), names: job.names, inputs: [job.input] }));
  const runner = fileURLToPath(new URL("../emit/run_jobs.rb", import.meta.url));
  const done = spawn("ruby", ["-Eutf-8", runner], JSON.stringify(list));
  const results = done.stdout.split("\n").slice(0, -1).map((line) => parseExactly(line)[0]);
  if (done.status === 0) return results;
  return [...results, `a crash: ${done.stderr}`, ...runInRuby(some.slice(results.length + 1))];
}

/** @param {typeof jobs[0]} job @returns {Promise<any>} the results, or the error */
async function runInJavaScript(job) {
  try {
    const module = await import(`data:text/javascript;base64,${Buffer.from(job.javascript).toString("base64")}`);
    const input = JSON.parse(job.input);
    return Object.fromEntries(job.names.map((name) => [name, module[`_${name}`](input)]));
  } catch (error) {
    return error;
  }
}

/** @param {unknown} message */
const isRunError = (message) => typeof message === "string" && message.startsWith("in `");
/** @param {unknown} result */
const shown = (result) => inspect(result, { depth: 9, breakLength: Infinity, compact: true }).slice(0, 400);

const fromRuby = runInRuby(jobs);
for (const [i, job] of jobs.entries()) {
  const wanted = parseExactly(job.wanted);
  const result = await runInJavaScript(job);
  // The last digit of a power is the platform's.
  const tolerance = /\*\*|Math\.pow/.test(job.javascript.replace(/\/\*.*?\*\//gs, "")) ? 1e-12 : 0;
  if (!(wanted === null ? isRunError(fromRuby[i]) : agrees(wanted, fromRuby[i], false))) {
    console.log(`Ruby gives ${shown(fromRuby[i])}`);
  } else if (wanted === null ? isRunError(result.message) : agrees(wanted, result, true, tolerance)) {
    console.log("agreed");
  } else if (result instanceof RangeError && /2\^53|may have been rounded/.test(result.message)) {
    console.log("beyond JavaScript");
  } else {
    console.log(`JavaScript gives ${shown(result instanceof Error ? String(result) : result)}`);
  }
}
