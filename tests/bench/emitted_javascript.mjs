// node emitted_javascript.mjs KUMIKO WORKLOADS: times our JavaScript beside Kumi's, on equal results.
// Each output is called by itself, so ours checks the whole input once for each, and Kumi's never.
// WORKLOADS has NAME.kumi, peer/NAME.mjs and make_inputs.py.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

const ROUNDS = 15;
const SHORTEST_ROUND_MS = 30;

/** @typedef {() => unknown[]} Evaluation */

/** @param {string} file @param {string[]} names @param {object} input @returns {Promise<Evaluation>} */
async function evaluation(file, names, input) {
  const module = await import(pathToFileURL(file).href);
  const outputs = names.map((name) => module[name]);
  return () => outputs.map((output) => output(input));
}

/** The process's CPU time in milliseconds, which other programs disturb less than the clock. */
function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The milliseconds that one evaluation takes, on average over a round. @param {Evaluation} evaluate */
function timeRound(evaluate) {
  const start = cpuTime();
  let count = 0;
  // Doubling keeps the clock's own cost out of a short evaluation.
  for (let batch = 1; cpuTime() - start < SHORTEST_ROUND_MS; batch *= 2) {
    for (let i = 0; i < batch; i++) evaluate();
    count += batch;
  }
  return (cpuTime() - start) / count;
}

/** The two take turns, so that a busy moment slows both. @param {Evaluation[]} rivals */
function medianTimes(rivals) {
  const rounds = Array.from({ length: 2 * ROUNDS }, () => rivals.map(timeRound)).slice(ROUNDS);
  return rivals.map((_, i) => rounds.map((round) => round[i]).sort((a, b) => a - b)[ROUNDS >> 1]);
}

const [kumiko, workloads] = process.argv.slice(2);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "kumiko-bench-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
execFileSync("python3", ["-B", path.join(workloads, "make_inputs.py"), folder]);

const ratios = [];
for (const file of fs.readdirSync(path.join(workloads, "peer"))) {
  const name = path.basename(file, ".mjs");
  const [ourFile, peerFile] = [path.join(folder, file), path.resolve(workloads, "peer", file)];
  fs.writeFileSync(
    ourFile,
    execFileSync(kumiko, ["emit", "js", path.join(workloads, name + ".kumi")]),
  );
  const input = JSON.parse(fs.readFileSync(path.join(folder, name + ".json"), "utf8"));
  const names = Object.keys(await import(pathToFileURL(peerFile).href));
  const rivals = [
    await evaluation(ourFile, names, input),
    await evaluation(peerFile, names, input),
  ];
  assert.ok(JSON.stringify(rivals[0]()) === JSON.stringify(rivals[1]()), `${name}: results differ`);
  const [ours, peer] = medianTimes(rivals);
  ratios.push(peer / ours);
  const times = `ours ${ours.toPrecision(3)} ms, Kumi's ${peer.toPrecision(3)} ms`;
  console.log(`${name.padEnd(8)} ${(peer / ours).toFixed(2).padStart(5)}x   ${times}`);
}
const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
console.log(`geometric mean: ${mean.toFixed(2)}x as fast as Kumi's JavaScript`);
