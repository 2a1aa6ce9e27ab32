// The exported MLIR, compiled and run by LLVM, against recorded values.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  assertClose,
  attempt,
  HERE,
  KUMIKO,
  output,
  parseExactly,
  ROOT,
  runWithLlvm,
} from "./tools.mjs";

const SHARED = path.join(ROOT, "../shared");
const FORMS = [[], ["--parallel"]];

/**
 * A schema may be refused only for a type that its text shows.
 * @param {string} schema
 * @param {string} message
 */
function checkRefusal(schema, message) {
  assert.match(message, /:\d+:\d+: error: the MLIR export cannot hold /);
  const code = readFileSync(schema, "utf8").replace(/^\s*#.*/gm, "");
  const signs = [
    [/cannot hold a string/, /\bstring\b|to_string|["']|, :\w+\s*$/m],
    [/cannot hold a decimal/, /decimal|^\s*import /m],
    [/cannot hold (a value of type any|a whole hash)/, /\bany :|fetch|hash :\w+$/m],
  ];
  assert.ok(
    signs.some(([refusal, sign]) => refusal.test(message) && sign.test(code)),
    message,
  );
}

/**
 * @param {string} folder
 * @param {string[]} imports
 */
function checkCase(folder, imports) {
  const schema = path.join(folder, "schema.kumi");
  const wanted = parseExactly(readFileSync(path.join(folder, "expected.json"), "utf8"));
  const words = ["emit", "mlir", schema, "--input", path.join(folder, "input.json"), ...imports];
  for (const form of FORMS) {
    const emitted = attempt(KUMIKO, [...words, ...form]);
    if (emitted.status !== 0) {
      checkRefusal(schema, emitted.stderr);
      return false;
    }
    if (form.length === 0) assert.doesNotMatch(emitted.stdout, /scf\.parallel/);
    const done = runWithLlvm(emitted.stdout);
    assert.equal(done.status, 0, done.stderr);
    // Kumi records some outputs only, and records `let`s, which are no outputs.
    const got = parseExactly(done.stdout);
    const names = Object.keys(wanted).filter((name) => name in got || !isLet(schema, name));
    assert.ok(names.length > 0);
    for (const name of names) assertClose(got[name], wanted[name], 1e-9, name);
  }
  return true;
}

/**
 * @param {string} schema
 * @param {string} name
 */
function isLet(schema, name) {
  return new RegExp(`\\blet\\s+:${name}\\b`).test(readFileSync(schema, "utf8"));
}

/** @type {[string, string[]][]} */
const COLLECTIONS = [
  [path.join(ROOT, "golden"), []],
  [path.join(SHARED, "kumi/0.0.19"), []],
  [path.join(SHARED, "kumi/0.0.25"), []],
  [path.join(SHARED, "kumi/0.1.0"), ["-I", path.join(SHARED, "kumi/modules")]],
];
for (const [folder, imports] of COLLECTIONS) {
  const skip = !existsSync(folder) && "../shared is absent";
  test(`the numeric cases of ${path.relative(ROOT, folder)}`, { skip }, async (t) => {
    let ran = 0;
    for (const name of readdirSync(folder)) {
      if (!existsSync(path.join(folder, name, "expected.json"))) continue;
      await t.test(name, (one) => {
        if (checkCase(path.join(folder, name), imports)) ran += 1;
        else one.diagnostic(`${name} is not numeric, and is refused`);
      });
    }
    assert.ok(ran > 0);
  });
}

for (const file of readdirSync(path.join(HERE, "schemas")).filter((f) => f.endsWith(".kumi"))) {
  test(`${file} gives what the evaluator gives`, () => {
    const schema = path.join(HERE, "schemas", file);
    const input = schema.replace(/kumi$/, "json");
    const wanted = parseExactly(output(KUMIKO, ["run", schema, input]));
    for (const form of FORMS) {
      const module = output(KUMIKO, ["emit", "mlir", schema, "--input", input, ...form]);
      assertClose(parseExactly(runWithLlvm(module).stdout), wanted, 1e-15);
    }
  });
}

/** @param {string} declarations */
function schemaOf(declarations) {
  return `schema do
    input do
      integer :n
      array :xs do float :x end
      string :name
      hash :extra; float :gap, optional: true
    end
    ${declarations}
  end`;
}

test("parallel loops become scf.parallel, and sums stay in order", () => {
  const schema = schemaOf("value :shares, input.xs.x / fn(:sum, input.xs.x)");
  const module = output(KUMIKO, ["emit", "mlir", "-", "--parallel"], schema);
  assert.deepEqual(module.match(/scf\.(for|parallel)/g), ["scf.for", "scf.parallel"]);
  assert.doesNotMatch(module, /@main|llvm\./);
  output("mlir-opt-19", [], module);
});

// With n = 0, these are the ends of the integers' range, but no pass can know that.
const LARGEST = "(input.n + 9223372036854775807)";
const SMALLEST = "(input.n - 9223372036854775807 - 1)";

test("integers reach the ends of their range, and overflow counts only where it is needed", () => {
  const schema = schemaOf(`value :v, [${LARGEST} - 1 + 1, ${SMALLEST} * 1, (input.n - 2) ** 63,
    (input.n + 3037000499) ** 2, (input.n - 1) ** ${LARGEST}, fn(:abs, ${SMALLEST} + 1),
    fn(:sum, [${LARGEST}, -2, 2]), select(input.n == 0, 0, ${LARGEST} * 2)]`);
  const input = path.join(HERE, "schemas/nothing.json");
  const done = runWithLlvm(output(KUMIKO, ["emit", "mlir", "-", "--input", input], schema));
  const [low, high] = [-(2n ** 63n), 2n ** 63n - 1n];
  assert.deepEqual(parseExactly(done.stdout).v, [high, low, low, 3037000499n ** 2n, -1, high, high, 0]);
});

test("the schema alone decides which fields have a column of nulls", () => {
  const module = output(KUMIKO, ["emit", "mlir", "-"], schemaOf("value :v, [input.gap, input.n]"));
  assert.deepEqual(module.match(/%in\.[\w.]+(?=:)/g), ["%in.n", "%in.gap", "%in.gap.null"]);
});

test("arithmetic on positions and lengths needs no flag", () => {
  const schema = schemaOf("value :v, shift(input.xs.x, 1) + (fn(:count, input.xs.x) * 2 - 1)");
  assert.doesNotMatch(output(KUMIKO, ["emit", "mlir", "-"], schema), /failed|has_wrapped/);
});

test("a run error ends the run with no results", () => {
  const input = path.join(HERE, "schemas/nothing.json");
  for (const expression of [
    "7 % input.n",
    "2 ** (input.n - 1)",
    "fn(:max, input.xs.x) + 1",
    "fn(:clamp, 1, 5, input.n)",
    "to_integer(1 / input.n)",
    "to_integer(input.gap)",
    "to_float(input.gap)",
    "{ deep: [1, 7.5 % input.n] }",
    `${LARGEST} + 1`,
    `${SMALLEST} - 1`,
    `-${SMALLEST}`,
    `fn(:abs, ${SMALLEST})`,
    `${SMALLEST} * -1`,
    "(input.n + 4294967296) * 4294967296",
    "(input.n + 3037000500) ** 2",
    "(input.n + 2) ** 63",
    "(input.n - 3) ** 9000",
    `fn(:sum, [${LARGEST}, 1, -2])`,
    `(input.n % 2 + 1) * 4611686018427387904 * 2`,
  ]) {
    const schema = schemaOf(`value :fine, 1 value :broken, ${expression}`);
    const done = runWithLlvm(output(KUMIKO, ["emit", "mlir", "-", "--input", input], schema));
    assert.deepEqual([done.status, done.stdout], [1, ""], expression);
    assert.match(done.stderr, /`broken` has no answer/);
  }
});

test("other types are refused where they are used", () => {
  for (const [expression, thing] of [
    ["input.name", "a string"],
    ["to_decimal(input.n)", "a decimal"],
    ["input.extra", "a whole hash of the input"],
    ["select(input.n > 0, 1, true)", "a choice between values of different types or shapes"],
  ]) {
    const done = attempt(KUMIKO, ["emit", "mlir", "-"], schemaOf(`value :v, ${expression}`));
    assert.deepEqual([done.status, done.stdout], [1, ""]);
    assert.match(done.stderr, new RegExp(`:8:\\d+: error: the MLIR export cannot hold ${thing}`));
  }
});
