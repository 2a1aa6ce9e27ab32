// How generated code is called, and what it looks like.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import * as run from "./harness.mjs";

const GRID = "array :rows do array :row do integer :cell end end";
const STREAMING = "codegen streaming: true";

test("names, keys and strings stay text", async () => {
  const texts = [
    '"',
    "'",
    "\\",
    "#{exit}",
    "#$0 #@a",
    "${exit}",
    "`",
    "$0 $w",
    "</script><!--",
    "\u2028\0\x7f\r\n",
    "*/",
    "__proto__",
    "plain(",
  ];
  const words = [
    "__proto__",
    "constructor",
    "class",
    "nil",
    "input",
    "out",
    "Object",
    "_FILE__",
    "end",
    "self",
    "length",
    "equal",
  ];
  const quoted = texts.map(
    (text) => `"${text.replace(/["\\#]/g, "\\$&").replace("\r", "\\r").replace("\0", "")}"`,
  );
  const schema = run.schemaFile(
    words.map((word) => `array :${word} do hash :${word} do decimal :${word} end end`).join("\n"),
    [
      ...words.map(
        (word) =>
          `value :${word}, [shift(input.${word}.${word}.${word} * 2, 1), input.${word}.${word}]`,
      ),
      `value :texts, { ${quoted.map((text) => `${text} => ${text}`).join(", ")} }`,
    ].join("\n"),
    STREAMING,
  );
  const input = `{${words.map((word) => `"${word}":[{"${word}":1.5},{"${word}":"2"}]`).join(",")}}`;
  const job = { schema, names: [...words, "texts"], inputs: [input] };
  const [wanted] = run.runInKumiko(job);
  assert.equal(wanted.texts["#{exit}"], "#{exit}");
  assert.deepEqual((await run.runInJavaScript(job))[0], wanted);
  assert.deepEqual(run.runInRuby([job])[0][0], wanted);
  assert.doesNotMatch(run.emit("js", schema), /<\/script|<!--/i);

  const target = {};
  (await run.javascript(schema)).___proto___stream(JSON.parse(input), target);
  assert.deepEqual(Object.entries(target), [["__proto__", wanted["__proto__"]]]);
  assert.equal(Object.getPrototypeOf(target), Object.prototype);
});

test("a run error names its declaration, its function as written, and the null's place", async () => {
  const inputs = `array :rows do array :row do float :cell, optional: true end end
    hash :fees, optional: true do decimal :flat end; string :text`;
  const json = '{"rows":[[1],[2,null]],"text":"1,250.75"}';
  const cases = [
    ["cell * 2", "`*` (multiply) cannot use null, which the input has at rows[1][1]"],
    ["fn(:avg, cell)", "`avg` cannot use null, which the input has at rows[1][1]"],
    ["fn(:sum, input.rows.row)", "`sum` cannot use null, which the input has at rows[1][1]"],
    ["fn(:sum_if, cell, true)", "`sum_if` cannot use null, which the input has at rows[1][1]"],
    ["fn(:to_int, cell)", "`to_int` cannot use null, which the input has at rows[1][1]"],
    ["to_decimal(1) * cell", "`*` (multiply) cannot use null, which the input has at rows[1][1]"],
    ["cross(cell) < 1", "`<` (lt) cannot use null, which the input has at rows[1][1]"],
    ["input.fees.flat + 1", "`+` (add) cannot use null, which the input has at fees.flat"],
    ["to_float(input.text)", '`to_float` cannot read the string "1,250.75"'],
  ];
  const jobs = cases.map(([expression]) => ({
    schema: run.schemaFile(inputs, `let :cell, input.rows.row.cell; let :bad, ${expression}; value :v, bad`),
    names: ["v"],
    inputs: [json],
  }));
  const fromRuby = run.runInRuby(jobs);
  for (const [i, job] of jobs.entries()) {
    const { message } = (await run.runInJavaScript(job))[0];
    assert.ok(message.startsWith("in `bad`: " + cases[i][1]), message);
    assert.ok(run.kumiko(["run", job.schema, "-"], json).stderr.includes(message), message);
    assert.equal(fromRuby[i][0], message);
  }
});

test("JavaScript refuses an integer that it would round", async () => {
  const module = await run.javascript(
    run.schemaFile(
      "integer :n; boolean :p; decimal :d",
      `value :next, input.n + 1; value :same, input.n; value :power, 3 ** input.n
       value :price, input.d
       value :literal, 9007199254740993; value :guarded, select(input.p, input.n * input.n, 0)`,
    ),
  );
  const largest = Number.MAX_SAFE_INTEGER;
  const usual = { n: 1, p: false, d: 1 };
  assert.equal(module._next({ ...usual, n: largest - 1 }), largest);
  assert.equal(module._power({ ...usual, n: 33 }), 5559060566555523);
  assert.equal(module._guarded({ ...usual, n: largest }), 0);
  assert.throws(() => module._next({ ...usual, n: largest }), RangeError);
  assert.throws(() => module._same({ ...usual, n: largest + 1 }), RangeError);
  assert.throws(() => module._power({ ...usual, n: 34 }), RangeError);
  assert.equal(module._price({ ...usual, d: 1e21 }), "1000000000000000000000");
  assert.throws(() => module._price({ ...usual, d: 2 ** 63 }), RangeError);
  assert.throws(() => module._literal(usual), RangeError);
  assert.throws(() => module._guarded({ ...usual, n: largest, p: true }), RangeError);
});

test("a stream fills the target's own arrays", async () => {
  const declarations = "value :next, input.rows.row.cell + 1\nvalue :size, fn(:size, input.rows)";
  assert.deepEqual(Object.keys(await run.javascript(run.schemaFile(GRID, declarations))), [
    "_next",
    "_size",
    "run",
  ]);
  const module = await run.javascript(run.schemaFile(GRID, declarations, STREAMING));
  /** @type {any} */
  const target = {};
  const rows = module._next_stream({ rows: [[1, 2], [3], []] }, target);
  const firstRow = rows[0];
  assert.equal(rows, target.next);
  assert.deepEqual(rows, [[2, 3], [4], []]);
  assert.equal(module._next_stream({ rows: [[5], [6, 7]] }, target), rows);
  assert.equal(rows[0], firstRow);
  assert.equal(module._size_stream({ rows: [[]] }, target), 1);
  assert.deepEqual(target, { next: [[6], [7, 8]], size: 1 });

  const input = { rows: [[1]] };
  assert.throws(() => module._next_stream(input, input), TypeError);
  assert.throws(() => module._next_stream({ rows }, target), TypeError);
  assert.throws(() => module._next_stream({ rows: [[0], firstRow] }, target), TypeError);
  assert.throws(() => module._next_stream(input, { next: [firstRow, firstRow] }), TypeError);
  assert.throws(() => module._next_stream(input), TypeError);
  assert.deepEqual([input, target], [{ rows: [[1]] }, { next: [[6], [7, 8]], size: 1 }]);
});

test("a name that a stream would take is refused", () => {
  const done = run.kumiko([
    "emit",
    "js",
    run.schemaFile("", "value :a, 1\nvalue :a_stream, 2", STREAMING),
  ]);
  assert.deepEqual([done.status, done.stdout], [1, ""]);
  assert.match(done.stderr, /:4:\d+: error: `a_stream` and the streaming form of `a`/);
});

test("Ruby has Kumi's calling conventions", () => {
  const schema = run.schemaFile(
    "boolean :on; decimal :price; hash :box do float :kg end",
    "trait :on, input.on\nlet :hidden, 1\nvalue :price, input.price * 3\nvalue :box, input.box",
  );
  const printed = run.ruby(
    schema,
    `data = { on: false, "price" => BigDecimal("0.1"), box: { kg: 2 } }.freeze
     first, second = M.from(data), M.from(data)
     BigDecimal.limit(2)
     puts M.name.match?(/\\AKumi::Compiled::KUMI_\\h{64}\\z/), first[:on], M._on(data)
     puts first[:box].to_a.inspect, first[:price].class, first.update(price: "1.111")[:price].to_s("F")
     puts second._price.to_s("F"), M.__kumi_executable__.update(data).update("on" => true)[:on]
     puts((first[:hidden] rescue $!.class), (M._on({}) rescue $!.class.superclass))`,
  );
  const wanted = [
    "true",
    "false",
    "false",
    '[["kg", 2.0]]',
    "BigDecimal",
    "3.333",
    "0.3",
    "true",
    "KeyError",
    "KeyError",
  ];
  assert.deepEqual(printed.trimEnd().split("\n"), wanted);
});

test("`--module` names the Ruby module", () => {
  const schema = run.schemaFile("integer :n", "value :v, input.n + 1");
  const named = (/** @type {string} */ name) => run.kumiko(["emit", "ruby", schema, "--module", name]);
  const code = ["Prices", "Shop::Prices", "New::Deep::Prices"].map((name) => named(name).stdout);
  const use = "p Prices._v(n: 1), Shop::Prices.from(n: 2)[:v], New::Deep::Prices._v(n: 3), defined?(Kumi)";
  const script = `class Shop; Hash = nil; end\n${code.join("")}${use}`;
  assert.equal(run.output("ruby", [run.temporaryFile(script, ".rb")]), "2\n3\n4\nnil\n");
  for (const name of ["", "shop", "A::", "::A", "A:B", "A:::B", "A; exit", "A\nB", "END", "Math"]) {
    const done = named(name);
    assert.deepEqual([done.status, done.stdout], [2, ""], name);
    assert.match(done.stderr, /cannot name the module/);
  }
  assert.equal(run.kumiko(["emit", "js", schema, "--module", "A"]).status, 2);
});

test("Ruby loads beside the gem's own constants", () => {
  const gem = "module Kumi; Float = Hash = Math = Array = nil; module Compiled; end; end\n";
  const code = run.emit(
    "ruby",
    run.schemaFile("array :xs do float :x end", "value :v, fn(:sqrt, input.xs.x)"),
  );
  const use = "p Kumi::Compiled.const_get(Kumi::Compiled.constants.first)._v(xs: [4, -1])";
  assert.equal(run.output("ruby", ["-e", gem + code + use]), "[2.0, NaN]\n");
});

test("helpers and checks appear only where they are needed", () => {
  const simple = run.schemaFile(
    "array :xs, index: :k do string :x end",
    'value :v, select(input.xs.x == "a", index(:k) * 2 + 1, fn(:count, input.xs.x) % 3)',
  );
  const [javascript, checks] = run.emit("js", simple).split("export function run");
  assert.doesNotMatch(javascript, /throw|Error|forEach/);
  assert.doesNotMatch(checks, /runError/);
  assert.doesNotMatch(run.emit("ruby", simple), /require|run_error/);
  const floats = run.schemaFile("float :x; any :a", "value :v, [input.x % 2, to_string(input.a)]");
  assert.doesNotMatch(run.emit("js", floats), /decimal/i);
  assert.doesNotMatch(run.emit("ruby", floats), /decimal|Rational/i);
});

test("a long chain of shared declarations is calculated once", async () => {
  const steps = Array.from(
    { length: 200 },
    (_, k) => `let :s${k + 1}, (roll(s${k}, 1) + roll(s${k}, -1)) % 1000`,
  );
  const schema = run.schemaFile(
    "array :xs do integer :x end",
    `let :s0, input.xs.x\n${steps.join("\n")}\nvalue :v, s200`,
  );
  const job = { schema, names: ["v"], inputs: ['{"xs":[1,2,3,4,50]}'] };
  const [wanted] = run.runInKumiko(job);
  assert.ok(run.agrees(wanted, (await run.runInJavaScript(job))[0], true));
  assert.deepEqual(run.runInRuby([job])[0][0], wanted);
});

test("the code grows in step with a chain of outputs", () => {
  const [short, long] = [300, 600].map((length) => {
    const steps = Array.from({ length }, (_, k) => `value :s${k + 1}, roll(s${k}, 1) + 1`);
    const declarations = `let :s0, input.xs.x\n${steps.join("\n")}`;
    return run.emit("js", run.schemaFile("array :xs do integer :x end", declarations)).length;
  });
  assert.ok(long < 2.3 * short, `${short} and ${long} bytes`);
});

test("TypeScript accepts the golden cases by their declarations, and refuses a misuse", () => {
  const golden = path.join(run.root, "golden");
  const users = fs.readdirSync(golden).map((name) => {
    const file = (/** @type {string} */ part) => path.join(golden, name, part);
    const types = run.temporaryFile(run.emit("dts", file("schema.kumi")), ".d.mts");
    const results = fs.existsSync(file("expected.json"))
      ? JSON.parse(fs.readFileSync(file("expected.json"), "utf8"))
      : {};
    const uses = Object.entries(results).map(([output, value], k) => {
      const literal = JSON.stringify(value).replace(/"(NaN|-?Infinity)"/g, "$1 as any");
      return `export const v${k}: ReturnType<typeof schema._${output}> = ${literal};`;
    });
    return run.temporaryFile(
      [`import * as schema from "${types.replace(".d.mts", ".mjs")}";`, ...uses].join("\n"),
      ".mts",
    );
  });
  const types = run.emit(
    "dts",
    run.schemaFile(`${GRID}; string :unused; float :gap, optional: true`, "value :v, fn(:max, input.rows.row.cell); value :gap, input.gap", STREAMING),
  );
  const misuse = `import { _v, _v_stream, run } from "${run.temporaryFile(types, ".d.mts").replace(".d.mts", ".mjs")}";
    export const right: (number | null)[] = _v_stream({ rows: [[1]], gap: null }, {});
    export const all: { v: (number | null)[]; gap: number | null } = run({ rows: [] });
    // @ts-expect-error
    run({ rows: [[null]] });
    // @ts-expect-error
    export const neverNull: number[] = _v({ rows: [] });
    // @ts-expect-error
    _v({ rows: [["1"]] });`;
  const options = [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--lib",
    "es2022",
    "--typeRoots",
    "none",
  ];
  run.output(path.join(run.root, "node_modules/.bin/tsc"), [
    ...options,
    ...users,
    run.temporaryFile(misuse, ".mts"),
  ]);
});
