// Plants faults in a small project, to show that batches and precompiled headers hide none from
// cmake/lint/tidy.mjs. `./dev lint` runs this, since it has the tools.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { read, ROOT, scratchFolder, shell } from "../docs/manual.mjs";

// This is slow enough, and has enough users, to be precompiled.
const HEADER = "core/value.hpp";
const INCLUDE = `#include "${HEADER}"\n`;
const CLEAN = {
  ".clang-tidy": read(".clang-tidy"),
  "CMakeLists.txt": `cmake_minimum_required(VERSION 3.25)
    project(Planted CXX)
    add_compile_options(-Wall -Werror)
    include_directories(.)
    add_library(planted a.cpp b.cpp c.cpp d.cpp e.cpp f.cpp g.cpp)
    add_library(single single.cpp)`,
  [HEADER]: "#pragma once\n#include <string>\nnamespace values { int one(); }\n",
  "extra.hpp": "#pragma once\nint extra();\n",
  "a.cpp": `${INCLUDE}#include "extra.hpp"\n`,
  "b.cpp": INCLUDE,
  "c.cpp": INCLUDE,
  "d.cpp": INCLUDE,
  "e.cpp": "",
  "f.cpp": INCLUDE,
  "g.cpp": INCLUDE,
  "single.cpp": "",
  "stray.cpp": "",
};

function lint(t, additions) {
  const folder = scratchFolder(t);
  mkdirSync(path.join(folder, path.dirname(HEADER)), { recursive: true });
  for (const [file, text] of Object.entries(CLEAN)) {
    writeFileSync(path.join(folder, file), text + (additions[file] ?? ""));
  }
  shell("cmake -B build -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", folder);
  const sources = Object.keys(CLEAN).filter((file) => file.endsWith(".cpp"));
  const args = [path.join(ROOT, "cmake/lint/tidy.mjs"), process.env.KUMIKO_CLANG, "build", "2", "", ...sources];
  return spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
}

test("clean files pass, and one that is in no target is named", (t) => {
  const { status, stdout, stderr } = lint(t, {});
  assert.equal(status, 0, stderr);
  assert.equal(stdout, "stray.cpp\n");
  assert.match(stderr, /Precompiled headers: 1/);
});

const FAULTS = [
  ["b.cpp", "int BadName();", "readability-identifier-naming"],
  ["b.cpp", "using values::one;", "misc-unused-using-decls"],
  ["b.cpp", INCLUDE, "readability-duplicate-include"],
  ["b.cpp", "static const int kUnused = 1;", "unused-const-variable"],
  ["b.cpp", "int two() { return extra(); }", "undeclared identifier 'extra'"],
  ["e.cpp", "int two() { return values::one(); }", "undeclared identifier 'values'"],
  ["single.cpp", "int* nothing() { return 0; }", "modernize-use-nullptr"],
  [HEADER, "int two() { return 2; }", "misc-definitions-in-headers"],
  [HEADER, "#define TWICE(x) x * 2", "bugprone-macro-parentheses"],
  ["extra.hpp", "typedef int Count;", "modernize-use-using"],
];

for (const [file, fault, finding] of FAULTS) {
  test(`${finding} is found in ${file}`, (t) => {
    const { status, stderr } = lint(t, { [file]: `${fault}\n` });
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`${file}:\\d+:\\d+: error: .*${finding}`));
  });
}
