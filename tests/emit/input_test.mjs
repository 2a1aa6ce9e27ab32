// Generated code must read its input as `kumiko run` does, and refuse what that refuses.

import assert from "node:assert/strict";
import test from "node:test";
import { inspect } from "node:util";

import * as run from "./harness.mjs";

const STREAMING = "codegen streaming: true";

const DECLARATIONS = [
  "integer :f",
  "float :f",
  "decimal :f",
  "string :f",
  "boolean :f",
  "any :f",
  "hash :f",
  "integer :f, domain: 1..12",
  "integer :f, domain: 3...Float::INFINITY, default: 7",
  `integer :f, domain: [${Array.from({ length: 20 }, (_, i) => i + 4)}]`,
  "float :f, domain: 0.0...2.5, optional: true",
  "float :f, default: 2",
  "decimal :f, domain: 0.1..4, default: 0.25",
  "decimal :f, domain: [2.5, 10]",
  'string :f, domain: %w[s 10], default: "s", optional: true',
  "boolean :f, domain: [true], optional: true",
  "boolean :f, default: false",
  'any :f, domain: [4, "s"]',
  "any :f, domain: 0..3, default: 1.0",
  "array :f do float :x end",
  "array :f, optional: true do integer :x, default: 9 end",
  "array :f do decimal :x, optional: true end",
  "hash :f, optional: true",
  "hash :f do integer :k end",
  "hash :f do integer :length end",
  `hash :f, optional: true do
     decimal :m, default: 1; integer :k; array :l do any :x end; hash :h do string :toString end
   end`,
  "hash :f do float :k, optional: true; string :__proto__, default: 'p'; any :constructor, optional: true end",
];
const VALUES = String.raw`null 0 -0 4 4.0 2.5 12 13 -1e2 "" "s" "10" "2.50" "+1e-1" "1,0" ".5" "1\n" "1e10001"
  "false" true false [] [1,null] [2.5,"3"] [[1]] {} {"k":1} {"z":[{"y":2.5}],"k":null} {"k":"1"}
  {"k":2,"l":[null],"h":{"toString":"t"},"m":null} {"__proto__":"own","k":3} "\ud800"`.split(/\s+/);

/** The path in backticks that a message starts with. @param {string} message */
const subjectOf = (message) => /^`[^`]*`/.exec(message)?.[0];

/** The evaluator's result for each input, or the path that it refuses. @param {import("./harness.mjs").Job} job */
function verdictsOn({ schema, inputs }) {
  const words = ["run", schema, "-", "--lines", "--keep-going"];
  const { stdout, stderr } = run.kumiko(words, inputs.join("\n"));
  const messages = Array.from(stderr.matchAll(/: error: line \d+ of the input: (.*)/g), (found) => found[1]);
  const lines = stdout.trimEnd().split("\n");
  assert.equal(lines.length, inputs.length, stderr);
  return lines.map((line) => (line === "null" ? String(messages.shift()) : run.parseExactly(line)));
}

test("each kind of field takes and refuses what the evaluator does, wherever it stands", async () => {
  const members = ["", ...VALUES.map((value) => `"f":${value}`)];
  const jobs = DECLARATIONS.flatMap((field) => {
    const nested = `array :rows do hash :row do ${field} end end`;
    const inRows = members.map((member) => `{"rows":[{${member}}]}`);
    return [
      { field, inputs: members.map((member) => `{${member}}`), use: "input.f" },
      { field: nested, inputs: inRows, use: "input.rows.row.f" },
      { field: nested, inputs: inRows, use: "input.rows" },
      // Reading one member, the code may take a hash as it is.
      ...Array.from(field.matchAll(/^hash.* do \w+ :(\w+)|^array.* :(x)/g), (found) => ({
        field: nested,
        inputs: inRows,
        use: `input.rows.row.f.${found[1] ?? found[2]}`,
      })),
    ].map((job) => ({ ...job, schema: run.schemaFile(job.field, `value :v, ${job.use}`), names: ["v"] }));
  });
  // Ruby's JSON parser has its own ideas about half a surrogate pair, which comes last.
  const fromRuby = run.runInRuby(jobs.map((job) => ({ ...job, inputs: job.inputs.slice(0, -1) })));
  /** @type {string[]} */
  const faults = [];
  let refused = 0;
  for (const [k, job] of jobs.entries()) {
    const fromJavaScript = await run.runInJavaScript(job);
    for (const [i, wanted] of verdictsOn(job).entries()) {
      const [js, rb, input] = [fromJavaScript[i], fromRuby[k][i], job.inputs[i]];
      let isRight;
      if (typeof wanted === "string") {
        refused++;
        isRight =
          js instanceof TypeError &&
          (rb === undefined || [js.message, rb].every((own) => subjectOf(own) === subjectOf(wanted)));
      } else {
        // In an input of type any, JavaScript keeps the sign of -0, which may have been -0.0.
        const keepsSign = job.field.includes("any :f") && input.includes(":-0");
        isRight =
          (keepsSign || run.agrees(wanted, js, true)) &&
          // Ruby's parser reads -0 as the integer 0.
          (input.includes(":-0") || run.agrees(wanted, rb, false)) &&
          [js, rb].every((own) => keyOrder(own) === keyOrder(wanted));
      }
      const shown = inspect({ wanted, js: js.message ?? js, rb }, { depth: 9, breakLength: Infinity });
      if (!isRight) faults.push(`${job.field}, ${job.use} on ${input}: ${shown}`);
    }
  }
  assert.equal(faults.slice(0, 30).join("\n"), "");
  assert.ok(refused > 1000);
});

/** @param {any} value @returns {string} */
function keyOrder(value) {
  if (value === null || typeof value !== "object") return "";
  return `(${Object.entries(value).map(([key, member]) => key + keyOrder(member))})`;
}

const ORDER = run.schemaFile(
  `boolean :member; string :unread; array :gifts do integer :unread end
   array :items do hash :item do integer :qty, domain: 1..9; float :off, default: 0 end end`,
  `value :count, fn(:sum, input.items.item.qty - input.items.item.off)
   trait :member, input.member; value :gifts, fn(:size, input.gifts)`,
  STREAMING,
);

test("every JavaScript entry point checks every field that the schema reads, and no other", async () => {
  const module = await run.javascript(ORDER);
  const good = { member: true, unread: 1, gifts: ["x", null], items: [{ qty: 2, off: undefined }] };
  assert.deepEqual(module.run(good), { count: 2, member: true, gifts: 2 });
  /** @type {[unknown, RegExp][]} */
  const refusals = [
    [{ ...good, items: [{ qty: 1 }, { qty: "2" }] }, /^`items\[1\].qty` must be an integer, but is the string "2"/],
    [{ ...good, items: [{ qty: 10 }] }, /^`items\[0\].qty` is 10, which is outside its domain 1..9/],
    [{ ...good, items: [{ qty: 1, off: NaN }] }, /^`items\[0\].off` must be a number/],
    [{ ...good, items: [new Map([["qty", 1]])] }, /^`items\[0\]` must be an object/],
    [{ ...good, items: new Array(1) }, /^`items\[0\]` is null/],
    [{ ...good, member: null }, /^`member` is null.*`optional: true` or `default:`/],
    [{ ...good, gifts: undefined }, /^`gifts` is missing/],
    [JSON.stringify(good), /^the input must be an object/],
    [undefined, /^the input is null/],
  ];
  assert.equal(Object.keys(module).length, 7);
  for (const entry of Object.values(module)) {
    for (const [input, message] of refusals) {
      const target = {};
      assert.throws(() => entry(input, target), { name: "TypeError", message });
      assert.deepEqual(target, {});
    }
  }
});

test("every Ruby entry point checks, and a refused update changes nothing", () => {
  const printed = run.ruby(
    ORDER,
    `def refusal
       yield
       "accepted"
     rescue => error
       "#{error.class.name.split("::").last}: #{error.message}"
     end
     good = Ractor.make_shareable({ member: true, gifts: [], items: [{ qty: 2 }] })
     bad = good.merge(items: [{ qty: "two" }])
     order = M.from(good)
     puts [refusal { M.from(bad) }, refusal { order.update(items: bad[:items]) }, refusal { M._member(bad) },
           refusal { order._gifts(bad) }].uniq
     puts order[:count], order.update("items" => [{ "qty" => 3.0, off: 1r }])._count
     puts refusal { M.__kumi_executable__[:count] }, refusal { M.from([]) }
     puts refusal { M.from(good.merge("member" => false)) }, refusal { M.from(good.merge(member: :yes)) }`,
  );
  assert.deepEqual(printed.trimEnd().split("\n"), [
    'InputError: `items[0].qty` must be an integer, but is the string "two"',
    "2.0",
    "2.0",
    "InputError: the input is null",
    "InputError: the input must be an object, but is an array",
    "InputError: `member` is there twice, as a string and as a symbol",
    "InputError: `member` must be true or false, but is of the class Symbol",
  ]);
});

test("Ruby's results share nothing with its input, and its strings are UTF-8", () => {
  const schema = run.schemaFile(
    "array :xs do integer :x end; string :s; decimal :d, default: 0",
    "value :xs, input.xs; value :length, fn(:length, input.s); value :d, input.d",
  );
  const printed = run.ruby(
    schema,
    `data = { xs: [1], s: "é".b }
     order = M.from(data)
     data[:xs] << "2"
     order[:xs] << "3"
     p order[:xs], order[:length], M._length(xs: [], s: "é".encode("ISO-8859-1"))
     puts((M._length(xs: [], s: "\\xFF") rescue $!.message), (M._d(xs: [], s: "", d: 0.1 + 0.2) rescue $!.message))`,
  );
  assert.match(printed, /^\[1\]\n1\n1\n`s` is not valid UTF-8\n`d` .* may have been rounded/);
});

test("JavaScript refuses a number that it may have rounded, wherever it is read", async () => {
  const module = await run.javascript(
    run.schemaFile(
      "integer :n; float :x; decimal :d; any :a; hash :h; hash :g do integer :k end",
      "value :v, [input.n, input.x, input.d, input.a, input.h, input.g]",
    ),
  );
  const long = 2 ** 53;
  const good = { n: 1n, x: long, d: 2n ** 70n, a: 6.02e23, h: { k: 0.1 + 0.2 }, g: { k: 1 }, unread: long };
  assert.deepEqual(module._v(good), [1, long, String(2n ** 70n), 6.02e23, good.h, good.g]);
  /** @type {[string, object][]} */
  const changes = [
    ["n", { n: long }],
    ["n", { n: 2n ** 53n + 1n }],
    ["d", { d: 1e16 }],
    ["d", { d: 1234567.1234567892 }],
    ["a", { a: -long }],
    ["a", { a: 2 ** 80 }],
    ["a[0].id", { a: [{ id: long }] }],
    ['h["order id"]', { h: { "order id": long } }],
    ["g.k", { g: { k: long } }],
    ["g.other", { g: { k: 1, other: long } }],
  ];
  for (const [path, change] of changes) {
    assert.throws(
      () => module._v({ ...good, ...change }),
      (error) => error instanceof RangeError && subjectOf(error.message) === `\`${path}\``,
    );
  }
  /** @type {any} */
  const circle = {};
  circle.self = circle;
  assert.throws(() => module._v({ ...good, h: circle }), /nests more than 256 deep/);
  assert.throws(() => module._v({ ...good, a: new Date() }), /`a` must be plain data/);
});

test("in JavaScript a whole number is an integer, unless its field makes it a float", async () => {
  const module = await run.javascript(
    run.schemaFile(
      "any :a, default: 2.0; hash :h do float :x; integer :n end",
      `value :text, to_string(input.a); value :same, [input.a, input.a == 5, to_float(input.a)]
       value :known, [to_string(fn(:fetch, input.h, "x")), to_string(fn(:fetch, input.h, "n")), input.h.x + 1]`,
    ),
  );
  const h = { x: 5, n: 5 };
  assert.deepEqual([5, 5n, 5.5, null].map((a) => module._text({ a, h })), ["5", "5", "5.5", "2.0"]);
  assert.deepEqual(module._same({ a: 5, h }), [5, true, 5]);
  assert.deepEqual(module._known({ h }), ["5.0", "5", 6]);
});
