// Each op of the subset, against mlir-opt and mlir-cpu-runner.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { callsOf, numbersByKumiko, numbersByLlvm } from "./driver.mjs";
import { assertClose, HERE, KUMIKO, output, parseExactly, ROOT } from "./tools.mjs";

const LOWERINGS = ["--convert-linalg-to-loops", "-convert-linalg-to-parallel-loops"];

/** @param {string[]} parts */
const read = (...parts) => readFileSync(path.join(HERE, ...parts), "utf8");
/** @type {(module: string, ...flags: string[]) => string} */
const kumiko = (module, ...flags) => output(KUMIKO, ["mlir", "-", ...flags], module);
/** @type {(module: string, ...flags: string[]) => string} */
const opt = (module, ...flags) => output("mlir-opt-19", flags, module);
/** @param {string} module */
const loopsIn = (module) => module.match(/scf\.(for|parallel)\b|linalg\.\w+/g);

/** Every predicate, on operands that are less, equal, greater, and unordered or of unlike sign. */
function comparisons() {
  const table = [
    [
      "cmpf",
      "f32",
      ["1.0", "2.0", "0x7FC00000"],
      "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true",
    ],
    ["cmpi", "i8", ["1", "2", "-3"], "eq ne slt sle sgt sge ult ule ugt uge"],
  ];
  return table
    .map(([op, type, numbers, predicates]) => {
      const tests = String(predicates)
        .split(" ")
        .flatMap((name) =>
          ["%a, %b", "%b, %a", "%a, %a", "%a, %c"].map((pair) => `${name}, ${pair}`),
        );
      const types = tests.map(() => "i1").join(", ");
      return `func.func @${op}() -> (${types}) {
        ${[..."abc"].map((name, i) => `%${name} = arith.constant ${numbers[i]} : ${type}`).join("\n")}
        ${tests.map((operands, i) => `%${i} = arith.${op} ${operands} : ${type}`).join("\n")}
        return ${tests.map((_, i) => `%${i}`)} : ${types}
      }\n`;
    })
    .join("");
}

const PROGRAMS = new Map(
  readdirSync(path.join(HERE, "programs")).map((file) => [file, read("programs", file)]),
);
PROGRAMS.set("comparisons", comparisons());

for (const [name, module] of PROGRAMS) {
  const generic = opt(module, "--mlir-print-op-generic");

  test(`${name} is printed as the same program, in the spelling it had`, () => {
    assert.equal(opt(kumiko(module)), opt(module));
    assert.doesNotMatch(kumiko(module), /"\w+\.\w+"\(/);
    assert.equal(opt(kumiko(generic), "--mlir-print-op-generic"), generic);
    assert.doesNotMatch(kumiko(generic, LOWERINGS[1]), /^ *(%\S+ = )?[a-z]/m);
  });

  test(`${name} gives LLVM's numbers, before and after lowering`, () => {
    const calls = callsOf(module);
    const wanted = numbersByLlvm(module, calls);
    assertClose(numbersByKumiko(module, calls), wanted, 1e-15);
    if (module.includes("@__transform_main")) {
      assertClose(numbersByKumiko(generic, calls, ["--transform-interpreter"]), wanted, 1e-15);
    }
    for (const flag of module.includes("linalg.") ? LOWERINGS : []) {
      const lowered = kumiko(module, flag);
      assert.deepEqual(loopsIn(lowered), loopsIn(opt(module, flag)));
      assert.deepEqual(loopsIn(opt(kumiko(generic, flag))), loopsIn(opt(lowered)));
      assertClose(numbersByLlvm(lowered, calls), wanted, 1e-15);
      assertClose(numbersByKumiko(module, calls, [flag]), wanted, 1e-15);
    }
  });
}

test("the ops of 2021 give the numbers of their twins of today", () => {
  const [then, now] = [read("2021/then.mlir"), read("2021/now.mlir")];
  const calls = callsOf(now);
  const wanted = numbersByLlvm(now, calls);
  for (const text of [then, kumiko(then), ...LOWERINGS.map((flag) => kumiko(then, flag))]) {
    assert.doesNotMatch(text, /func\.func|arith\.|strided</);
    assertClose(numbersByKumiko(text, calls), wanted, 0);
  }
});

const EXPORTS = ["numbers", "shapes"].map((name) => {
  const files = [`${name}.kumi`, `${name}.json`].map((file) => path.join(HERE, "schemas", file));
  const module = output(KUMIKO, ["emit", "mlir", files[0], "--parallel", "--input", files[1]]);
  return { files, module };
});

test("an exported schema is read back, and runs to the schema's results", () => {
  for (const { files, module } of EXPORTS) {
    assert.equal(opt(kumiko(module)), opt(module));
    for (const text of [module, opt(module)]) {
      const printed = kumiko(text, "--run", path.join(HERE, "schemas/no_arguments.json"));
      assertClose(parseExactly(printed), parseExactly(output(KUMIKO, ["run", ...files])), 0);
    }
  }
});

test("no op of the table lacks a test, or a mention in the manual", () => {
  const table = readFileSync(path.join(ROOT, "core/mlir/ir/ops.cpp"), "utf8");
  const manual = readFileSync(path.join(ROOT, "docs/mlir.md"), "utf8");
  const others = [read("2021/then.mlir"), ...EXPORTS.map(({ module }) => module)];
  const tested = [...PROGRAMS.values()]
    .map((text) => opt(text, "--mlir-print-op-generic"))
    .concat(others)
    .join();
  const names = [...table.matchAll(/"(([a-z]+)\.([\w.]+))"/g)];
  assert.ok(names.length > 100);
  for (const [, name, dialect, rest] of names) {
    assert.match(tested, new RegExp(`\\b${name}\\b`), `${name} is not tested`);
    assert.match(
      manual,
      new RegExp(`^\\| \`${dialect}\` .*[\` ]${rest}[\` ]`, "m"),
      `${name} is not listed`,
    );
  }
});
