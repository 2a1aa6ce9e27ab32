// The compiler as an ES module.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { root } from "./harness.mjs";

const folder = process.env.KUMIKO_MODULE ?? path.join(root, "build/wasm/module");
/** @type {typeof import("../../ui/headless/kumiko.d.mts")} */
const { load, KumikoError } = await import(pathToFileURL(path.join(folder, "kumiko.mjs")).href);
const kumiko = await load();

const SHOP = `schema do
  import :vat, from: Rates::Retail
  input do decimal :net; integer :n end
  let :tax, vat(net: input.net)
  value :gross, input.net + tax
  value :next, input.n + 1
  value :label, "café [12345678901234567890]"
end`;
const modules = {
  "rates/retail.kumi": "schema do input do decimal :net end value :vat, input.net * 0.2 end",
};

test("it compiles once, and runs, dumps and emits", async () => {
  const schema = kumiko.compile(SHOP, { modules });
  assert.deepEqual(schema.outputs, ["gross", "next", "label"]);
  const label = "café [12345678901234567890]";
  assert.deepEqual(schema.run({ net: "0.1", n: 1 }), { gross: "0.12", next: 2, label });
  assert.deepEqual(schema.run({ net: 5, n: 1 }, { only: ["tax"] }), { tax: "1" });
  assert.equal(schema.dump("final"), schema.dump(kumiko.stages[kumiko.stages.length - 1]));
  assert.match(schema.dump("ast"), /gross/);
  assert.ok(kumiko.targets.includes("js"));
  const emitted = await import("data:text/javascript," + encodeURIComponent(schema.emit("js")));
  assert.equal(emitted._gross({ net: "0.1" }), "0.12");
  schema.dispose();
  assert.throws(() => schema.run({}), TypeError);
});

test("no number is changed on the way", () => {
  const schema = kumiko.compile(SHOP, { modules });
  assert.equal(
    schema.runText('{"net":1,"n":9007199254740992}', { only: ["next"] }),
    '{"next":9007199254740993}',
  );
  assert.throws(() => schema.run({ net: 1, n: 2 ** 53 }), RangeError);
  assert.throws(() => schema.run({ net: NaN, n: 1 }), RangeError);
});

test("mistakes come with their places", () => {
  assert.deepEqual(kumiko.check(SHOP, { modules }), []);
  const [missing] = kumiko.check(SHOP, { name: "shop.kumi" });
  assert.deepEqual([missing.file, missing.line], ["shop.kumi", 2]);
  assert.throws(() => kumiko.compile("schema"), KumikoError);
  const schema = kumiko.compile(SHOP, { modules });
  assert.throws(() => schema.run({ net: "x", n: 1 }), {
    name: "KumikoError",
    message: /^input.json:1:\d+: .*net/,
  });
  assert.throws(() => schema.run({}, { only: ["nothing"] }), KumikoError);
  assert.throws(() => schema.dump("nothing"), KumikoError);
  assert.throws(() => schema.emit("nothing"), KumikoError);
});

test("it starts from bytes too", async () => {
  const other = await load(fs.readFileSync(path.join(folder, "core.wasm")));
  assert.deepEqual(other.compile("schema do input do end value :v, 7 / 2 end").run({}), { v: 3.5 });
  await assert.rejects(load(new Uint8Array(4)));
});
