// Runs clang-tidy on source files, without reading the same headers once for each of them.
//
//   node tidy.mjs CLANG BUILD_FOLDER JOBS 'EXTRA_FLAGS' FILE...
//
// Every check runs on the batches in which the build compiles the files. A batch hides a missing
// #include, and a few checks and compiler warnings look only at the main file, so each file is
// also compiled alone, with those checks.
//
// Findings go to standard error. Standard output lists the files that this build does not compile.

import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { headerTree } from "./header_tree.mjs";

const MAIN_FILE_CHECKS = "-*,misc-unused-using-decls,readability-duplicate-include";
const MACRO_CHECKS = "-*,bugprone-macro-*";

/** @typedef {{ file: string, flags: string }} Source */
/** @typedef {{ files: string[], flags: string }} Batch */
/** @typedef {import("./header_tree.mjs").Precompiled} Precompiled */

const [clang, build, jobs, extraFlags, ...names] = process.argv.slice(2);
const tidy = path.join(path.dirname(clang), "clang-tidy");
const scanner = path.join(path.dirname(clang), "clang-scan-deps");
const scratch = mkdtempSync(path.resolve(build, "tidy-"));
const ownFolder = realpathSync(".") + path.sep;
const buildFolder = realpathSync(build) + path.sep;
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string} word */
const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** @param {string} file A generated file may not be there yet. */
const realPath = (file) => (existsSync(file) ? realpathSync(file) : file);

/**
 * Gives the command's output. If it fails, shows that output, and the script will fail.
 * @param {string} command
 */
async function run(command) {
  const child = spawn(command, { shell: true, stdio: ["ignore", "pipe", "inherit"] });
  const ended = new Promise((resolve) => child.on("close", resolve));
  const output = await text(child.stdout);
  if ((await ended) !== 0) {
    process.stderr.write(output);
    process.exitCode = 1;
  }
  return output;
}

/** @param {string[]} commands */
async function runAll(commands) {
  const queue = commands.values();
  const work = async () => {
    for (const command of queue) await run(command);
  };
  await Promise.all(Array.from({ length: Number(jobs) }, work));
}

/**
 * @param {string} name
 * @param {string[]} files
 */
function writeIncludes(name, files) {
  const file = path.join(scratch, name);
  const lines = files.map((each) => `#include "${each}"  // NOLINT(bugprone-suspicious-include)\n`);
  writeFileSync(file, lines.join(""));
  return file;
}

/**
 * The build's batches, cut down to the named files.
 * @returns {Batch[]}
 */
function readBatches() {
  const wanted = new Set(names.map(realPath));
  /** @type {{ file: string, command: string }[]} */
  const entries = JSON.parse(readFileSync(path.join(build, "compile_commands.json"), "utf8"));
  const batches = entries.map(({ file, command }) => {
    const members = file.includes("/Unity/")
      ? [...readFileSync(file, "utf8").matchAll(/^#include "(.*)"/gm)].map((match) => match[1])
      : [file];
    const flags = command.replace(/^(".*?"|\S+) (.*) -o .*/, "$2");
    return {
      files: members.map(realPath).filter((member) => wanted.has(member)),
      // Files can share a precompiled header only if they have one optimisation level.
      flags: `${flags} ${extraFlags} -O2 -Wno-unknown-warning-option -Qunused-arguments`,
    };
  });
  return batches.filter(({ files }) => files.length > 0);
}

/** @param {string} file */
const isOwn = (file) => file.startsWith(ownFolder) && !file.startsWith(buildFolder);

/**
 * The name by which to include each header. A library's inner headers do not stand alone, so only
 * those that our code names are given.
 * @param {string[]} files
 */
function includableNames(files) {
  const own = files.filter(isOwn);
  const spellings = new Map(own.filter((file) => file.endsWith(".hpp")).map((file) => [file, file]));
  const lines = own.flatMap((file) => [...readFileSync(file, "utf8").matchAll(/^#include <(.*)>/gm)]);
  const shortestFirst = [...files].sort((a, b) => a.length - b.length);
  for (const name of new Set(lines.map((line) => line[1]))) {
    const header = shortestFirst.find((file) => file.endsWith(`/${name}`));
    if (header) spellings.set(header, name);
  }
  return spellings;
}

/**
 * Finds all that each source includes, and from that what to precompile.
 * @param {Source[]} sources
 * @returns {Promise<Precompiled[]>}
 */
async function planPrecompiling(sources) {
  const database = path.join(scratch, "sources.json");
  const entries = sources.map(({ file, flags }) => ({
    directory: scratch,
    file,
    command: `${quote(clang)} ${flags} -c ${quote(file)}`,
  }));
  writeFileSync(database, JSON.stringify(entries));
  const scan = await run(
    `${quote(scanner)} -format experimental-full -j ${jobs} -compilation-database ${quote(database)}`,
  );
  // Without precompiled headers, clang-tidy still reports all that is wrong.
  if (process.exitCode) return [];
  /** @type {Map<string, string[]>} */
  const included = new Map();
  for (const { commands } of JSON.parse(scan)["translation-units"]) {
    included.set(commands[0]["input-file"], commands[0]["file-deps"]);
  }

  const scanned = sources.map((source) => ({ ...source, includes: new Set(included.get(source.file)) }));
  return headerTree(scanned, includableNames([...new Set([...included.values()].flat())]), isOwn);
}

/**
 * @param {Source} source
 * @param {string} [options]
 */
const tidyCommand = ({ file, flags }, options = "") =>
  `${quote(tidy)} --quiet ${options} ${quote(file)} -- ${flags}`;

const batches = readBatches();
const built = new Set(batches.flatMap(({ files }) => files));
for (const name of names) if (!built.has(realPath(name))) console.log(name);

const batched = batches
  .filter(({ files }) => files.length > 1)
  .flatMap(({ files, flags }) => files.map((file) => ({ file, flags })));
let tree = batched.length > 0 ? await planPrecompiling(batched) : [];

/** @param {Precompiled} node */
const nameOf = (node) => `headers_${tree.indexOf(node)}.hpp`;

/** @type {(flags: string, node?: Precompiled) => string} */
const withHeader = (flags, node) =>
  node ? `${flags} -include-pch ${quote(path.join(scratch, nameOf(node)))}.pch` : flags;

/** @type {(node: Precompiled) => Source} */
const sourceOf = (node) => ({
  file: writeIncludes(nameOf(node), node.headers),
  flags: withHeader(node.sources[0].flags, node.parent),
});

for (let depth = 0; !process.exitCode && tree.some((node) => node.depth === depth); ++depth) {
  const level = tree.filter((node) => node.depth === depth).map(sourceOf);
  await runAll(
    level.map(
      ({ file, flags }) => `${quote(clang)} ${flags} -fpch-instantiate-templates ${quote(file)} -o ${quote(file)}.pch`,
    ),
  );
}
if (process.exitCode) tree = [];
console.error(`Precompiled headers: ${tree.length}`);

/**
 * The deepest precompiled header that suits one of the files.
 * @param {string[]} files
 */
const bestFor = (files) =>
  tree
    .filter(({ sources }) => sources.some(({ file }) => files.includes(file)))
    .sort((a, b) => b.depth - a.depth)[0];

// Checks of macros see nothing of a precompiled header, so one that has any is also checked as text.
const withMacros = tree.filter(({ headers }) =>
  headers.some((header) => isOwn(header) && /^\s*#\s*define/m.test(readFileSync(header, "utf8"))),
);
await runAll([
  ...batches.map(({ files, flags }, index) =>
    tidyCommand({
      file: files.length > 1 ? writeIncludes(`batch_${index}.cpp`, files) : files[0],
      flags: withHeader(flags, bestFor(files)),
    }),
  ),
  ...withMacros.map((node) => tidyCommand(sourceOf(node), `--checks=${quote(MACRO_CHECKS)}`)),
  ...batched.map(({ file, flags }) =>
    tidyCommand({ file, flags: withHeader(flags, bestFor([file])) }, `--checks=${quote(MAIN_FILE_CHECKS)}`),
  ),
]);
