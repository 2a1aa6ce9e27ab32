// link.mjs [SECONDS]: damages share links at random, 2,000 times or for so long. Reading one must
// give the workspace that was packed, or one of the two messages. The unpacking is JavaScript, which
// libFuzzer cannot steer; what comes out of it goes to the `workspace` target.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

// The site has no package.json to say that its scripts are modules.
const source = readFileSync(new URL("../../web/link.js", import.meta.url), "base64");
const { makeLink, readLink } = await import(`data:text/javascript;base64,${source}`);

const workspace = new Uint8Array(readFileSync(new URL("../formats/workspace_1.kumiko", import.meta.url)));
globalThis.location = new URL("http://localhost/");
const link = await makeLink(workspace);
const [page, packed] = link.split("=");

const open = (text) => {
  globalThis.location = new URL(`${page}=${text}`);
  return readLink();
};

let state = 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const pieces = ["", "A", "_", "-", "=", "+", "/", "%", "%20", "%0A", "%00", ".", ")", "#", "é", "😀", " "];

function damaged(text) {
  const at = below(text.length + 1);
  const piece = below(2) ? pieces[below(pieces.length)] : packed.substr(below(packed.length), below(9));
  const result = text.slice(0, at) + piece + text.slice(at + [0, 1, 4, text.length][below(4)]);
  return below(3) ? result : damaged(result);
}

assert.deepEqual(await open(packed), workspace);
await assert.rejects(open(deflateSync(Buffer.alloc(40 << 20)).toString("base64url")), /holds more than/);

const deadline = Date.now() + 1000 * Number(process.argv[2] ?? 0);
let tried = 0;
let refused = 0;
for (; tried < 2000 || Date.now() < deadline; ++tried) {
  const text = damaged(packed);
  await open(text).then(
    (found) => assert.deepEqual(found, workspace, text),
    (error) => {
      assert.match(error.message, /^The link (is damaged|holds more)/, text);
      ++refused;
    },
  );
}
assert.ok(refused > tried / 2 && refused < tried);
console.log(`link: ${tried} damaged links, of which ${refused} were refused and the rest read whole`);
