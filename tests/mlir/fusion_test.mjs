// Sibling fusion against mlir-opt's own, and the check on memory against what the programs compute.
import assert from "node:assert/strict";
import { test } from "node:test";
import { callsOf, numbersByKumiko } from "./driver.mjs";
import { attempt, KUMIKO, output } from "./tools.mjs";

const FLAG = "--transform-interpreter";
const DOWN = "%first into %second";
const UP = "%second into %first";

/**
 * @param {string} body Has two ops with the attribute `fuse`.
 * @param {string} order
 */
function program(body, order) {
  return `func.func @main(%a: memref<12xi32>, %b: memref<12xi32>, %t: tensor<4xi32>, %n: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  ${body}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for", "scf.forall", "scf.parallel"]} attributes {fuse} in %root : (!transform.any_op) -> !transform.any_op
    %first, %second = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fused = transform.loop.fuse_sibling ${order} : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.print %fused {name = "fused"} : !transform.any_op
    transform.yield
  }
}`;
}

/** @param {string} body */
const loop = (body, bounds = "%c1 to %c5 step %c1") =>
  `scf.for %i = ${bounds} { ${body} } {fuse}\n`;
/** @type {(name: string, from: string, by: string) => string} */
const sum = (name, from, by) =>
  `%${name} = scf.for %i = %c0 to %c5 step %c1 iter_args(%x = ${from}) -> (i32) {
    %y = arith.addi %x, ${by} : i32
    scf.yield %y : i32
  } {fuse}\n`;
/** @type {(name: string, turns: string, attributes?: string) => string} */
const tiles = (name, turns, attributes = "") =>
  `%${name} = scf.forall (%i) in (${turns}) shared_outs(%o = %t) -> (tensor<4xi32>) {
    %${name}_part = tensor.extract_slice %t[0] [1] [1] : tensor<4xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %${name}_part into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  } {fuse${attributes}}\n`;
const PARALLEL = "scf.parallel (%i) = (%c0) to (%c5) step (%c1) { scf.reduce } {fuse}\n";
const BETWEEN = "%m = arith.muli %n, %n : i32\n";

const BY_MLIRS_RULES = {
  "independent sums": sum("p", "%n", "%n") + sum("q", "%n", "%x"),
  "an initial value defined between": sum("p", "%n", "%n") + BETWEEN + sum("q", "%m", "%n"),
  "a value defined between": sum("p", "%n", "%n") + BETWEEN + sum("q", "%n", "%m"),
  "a result used between":
    sum("p", "%n", "%n") + BETWEEN.replace("%n", "%p") + sum("q", "%n", "%n"),
  "a result used inside": sum("p", "%n", "%n") + sum("q", "%n", "%p"),
  "other steps": loop("") + loop("", "%c1 to %c5 step %c2"),
  "an equal constant": `%five = arith.constant 5 : index ${loop("")}${loop("", "%c1 to %five step %c1")}`,
  "different blocks": `${loop("")} scf.for %k = %c0 to %c1 step %c1 { ${loop("")} }`,
  "equal literals": tiles("p", "4") + tiles("q", "4"),
  "a literal and a value": tiles("p", "2") + tiles("q", "%c2"),
  "one mapping":
    tiles("p", "%c2", ", mapping = [#gpu.thread<x>]") +
    tiles("q", "%c2", ", mapping = [#gpu.thread<x>]"),
  "two mappings": tiles("p", "4", ", mapping = [#gpu.thread<x>]") + tiles("q", "4"),
  "for and forall": loop("") + tiles("q", "4"),
  "parallel loops": PARALLEL + PARALLEL,
};

/**
 * mlir-opt prints what `transform.print` asks for before the module.
 * @param {string} text
 */
const moduleIn = (text) =>
  output("mlir-opt-19", [], text.slice(text.search(/^(module|#map|func)/m)));

for (const [name, body] of Object.entries(BY_MLIRS_RULES)) {
  test(`${name}: the verdict and the loop are MLIR's`, () => {
    for (const order of [DOWN, UP]) {
      const theirs = attempt("mlir-opt-19", [FLAG], program(body, order));
      const ours = attempt(KUMIKO, ["mlir", "-", FLAG], program(body, order));
      assert.equal(ours.status, theirs.status, ours.stderr + theirs.stderr);
      if (ours.status === 0) {
        assert.equal(moduleIn(ours.stdout), moduleIn(theirs.stdout));
        assert.match(ours.stderr, /^\[\[\[ IR printer: fused \]\]\]\n.* = scf\.for/);
      } else {
        const [, line, message] = /:(\d+):\d+: error: (.*)/.exec(theirs.stderr) ?? [];
        assert.match(ours.stderr, new RegExp(`:${line}:\\d+: error: ${message}`));
      }
    }
  });
}

/** @type {(memref: string, subscript: string) => string} */
const bump = (memref, subscript) =>
  `%p = affine.apply affine_map<(i) -> (${subscript})>(%i)
  %old = memref.load ${memref}[%p] : memref<12xi32>
  %turn = arith.index_cast %i : index to i32
  %new = arith.addi %old, %turn : i32
  memref.store %new, ${memref}[%p] : memref<12xi32>\n`;
/** @param {string} subscript */
const copy = (subscript) =>
  `%q = affine.apply affine_map<(i) -> (${subscript})>(%i)
  %v = memref.load %a[%q] : memref<12xi32>
  memref.store %v, %b[%i] : memref<12xi32>\n`;
/** @param {number} size */
const tile = (size) => `memref<${size}xi32, strided<[1], offset: ?>>`;
/** @param {number} size */
const fill = (size) =>
  `%at = arith.muli %i, %c2 : index
  %tile = memref.subview %a[%at] [${size}] [1] : memref<12xi32> to ${tile(size)}
  %turn = arith.index_cast %i : index to i32
  linalg.fill ins(%turn : i32) outs(%tile : ${tile(size)})\n`;
const ODD = "%c1 to %c5 step %c2";

// Whether the loops may be fused downwards, and upwards.
const BY_MEMORY = {
  "the same element": [loop(bump("%a", "i")) + loop(copy("i")), true, false],
  "an earlier element": [loop(bump("%a", "i")) + loop(copy("i - 1")), true, true],
  "a later element": [loop(bump("%a", "i")) + loop(copy("i + 1")), false, false],
  "a later element, backwards": [loop(bump("%a", "6 - i")) + loop(copy("5 - i")), false, false],
  "an element read before it is written": [
    loop(copy("i - 1")) + loop(bump("%a", "i")),
    false,
    false,
  ],
  "odd and even elements": [loop(bump("%a", "i * 2")) + loop(copy("i * 2 + 3")), true, true],
  "elements that the step skips": [
    loop(bump("%a", "i"), ODD) + loop(copy("i + 1"), ODD),
    true,
    true,
  ],
  "one element in every turn": [loop(bump("%a", "0")) + loop(copy("0")), false, false],
  "two fixed elements": [loop(bump("%a", "0")) + loop(copy("1")), true, true],
  "only reads": [loop("%v = memref.load %a[%c2] : memref<12xi32>") + loop(copy("i")), true, true],
  "a tile": [loop(fill(2)) + loop(copy("i * 2 + 1")), true, false],
  "the next tile": [loop(fill(3)) + loop(copy("i * 2 + 2")), false, false],
  "a store between": [
    `${loop(copy("i"))} memref.store %n, %a[%c2] : memref<12xi32> ${loop("")}`,
    false,
    true,
  ],
  "another view": [
    `%view = memref.subview %a[%c1] [8] [1] : memref<12xi32> to ${tile(8)}
    ${loop(copy("i"))} ${loop(`memref.store %n, %view[%i] : ${tile(8)}`)}`,
    false,
    false,
  ],
};

for (const [name, [body, ...verdicts]] of Object.entries(BY_MEMORY)) {
  test(`${name}: fusion is refused just where MLIR's changes the result`, () => {
    [DOWN, UP].forEach((order, i) => {
      const module = program(String(body), order);
      // The examples would be zeros, which hide a wrong order.
      const [call] = callsOf(module);
      call.values[0] = call.values[0].map(
        (/** @type {number} */ _, /** @type {number} */ k) => 100 + k,
      );
      const before = numbersByKumiko(module, [call]);
      const byMlir = numbersByKumiko(moduleIn(output("mlir-opt-19", [FLAG], module)), [call]);
      if (verdicts[i]) {
        assert.deepEqual(numbersByKumiko(module, [call], [FLAG]), before);
      } else {
        assert.notDeepEqual(byMlir, before, order);
        const refused = attempt(KUMIKO, ["mlir", "-", FLAG], module);
        assert.match(refused.stderr, /:\d+:\d+: error: fusing these loops could change the result/);
      }
    });
  });
}
