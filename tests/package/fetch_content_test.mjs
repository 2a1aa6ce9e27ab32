// Kumiko as a part of another project, with neither SDL2 nor OpenGL to be found.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { blocksOf, follow, ROOT, scratchFolder, shell, writeFiles } from "../docs/manual.mjs";

/** A repository of the files as they are now, committed or not. */
function snapshot(t) {
  const folder = scratchFolder(t);
  shell(
    `git init --quiet --initial-branch=main && git --work-tree="$ROOT" add --all &&
     git -c user.name=test -c user.email=test@example.invalid commit --quiet --no-gpg-sign -m snapshot`,
    folder,
    { env: { ROOT } },
  );
  return pathToFileURL(folder).href;
}

test("FetchContent builds the manual's program", (t) => {
  const folder = scratchFolder(t);
  writeFiles(blocksOf("docs/apis.md"), folder);
  const [fetching] = blocksOf("docs/apis.md", "C++").filter(({ body }) => body.includes("FetchContent"));
  const hiding = "set(CMAKE_DISABLE_FIND_PACKAGE_SDL2 ON)\nset(CMAKE_DISABLE_FIND_PACKAGE_OpenGL ON)\n";
  const project = readFileSync(`${folder}/CMakeLists.txt`, "utf8");
  assert.match(project, /^find_package.*$/m);
  const replacement = hiding + fetching.body.replace("ADDRESS", snapshot(t));
  writeFileSync(`${folder}/CMakeLists.txt`, project.replace(/^find_package.*$/m, replacement));

  const commands = blocksOf("docs/apis.md", "C++").filter(({ file }) => !file);
  const env = { CMAKE_GENERATOR: "Ninja", CMAKE_BUILD_PARALLEL_LEVEL: `${availableParallelism()}` };
  assert.ok(follow(commands, folder, env) > 0);
});
