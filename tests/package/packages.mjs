import assert from "node:assert/strict";
import { copyFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { blocksOf, scratchFolder, writeFiles } from "../docs/manual.mjs";

/** A folder outside the checkout, with the one package whose name ends so, and the manual's schema. */
export function folderWith(t, ending) {
  const names = readdirSync(process.env.KUMIKO_PACKAGES).filter((name) => name.endsWith(ending));
  assert.equal(names.length, 1);
  const folder = scratchFolder(t);
  copyFileSync(path.join(process.env.KUMIKO_PACKAGES, names[0]), path.join(folder, names[0]));
  writeFiles(blocksOf("docs/apis.md"), folder);
  return folder;
}
