// Generated JavaScript and Ruby must give what is recorded, and what the evaluator gives.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { inspect } from "node:util";

import * as run from "./harness.mjs";

/** @param {any} value @returns {boolean} */
function holdsLongInteger(value) {
  if (typeof value === "bigint") return !Number.isSafeInteger(Number(value));
  return value !== null && typeof value === "object" && Object.values(value).some(holdsLongInteger);
}

test("the golden cases give their recorded results", async () => {
  const cases = fs.readdirSync(path.join(run.root, "golden")).flatMap((name) => {
    const file = (/** @type {string} */ part) => path.join(run.root, "golden", name, part);
    if (!fs.existsSync(file("input.json"))) return [];
    const wanted = run.parseExactly(fs.readFileSync(file("expected.json"), "utf8"));
    const inputs = [fs.readFileSync(file("input.json"), "utf8")];
    return [{ schema: file("schema.kumi"), names: Object.keys(wanted), inputs, wanted }];
  });
  assert.ok(cases.length > 30);
  const fromRuby = run.runInRuby(
    cases.map(({ schema, names, inputs }) => ({ schema, names, inputs })),
  );
  for (const [i, { wanted, ...job }] of cases.entries()) {
    assert.ok(run.agrees(wanted, fromRuby[i][0], false, 1e-9), `Ruby: ${job.schema}`);
    const [result] = await run.runInJavaScript(job);
    if (!(result instanceof RangeError)) {
      // The code is given what JSON.parse makes of the input, and there an `any` of 5.0 is 5.
      const [parsed] = run.runInKumiko({ ...job, inputs: [JSON.stringify(JSON.parse(job.inputs[0]))] });
      const agrees = [wanted, parsed].some((outputs) => run.agrees(outputs, result, true, 1e-9));
      assert.ok(agrees, `${job.schema}: ${inspect(result)}`);
    } else {
      assert.ok(holdsLongInteger([wanted, run.parseExactly(job.inputs[0])]), job.schema);
    }
  }
});

const list = (/** @type {string} */ text) => text.split(/ {2}|\n\s*/);

/** Each letter is an input, with values that are awkward for it. */
const FIELDS = {
  i: ["integer :i", list("0  -7  3  null  -0  4.0  94906267  9223372036854775807")],
  j: ["integer :j", list("0  -1  2  -3  64  null  94906267  -9223372036854775808")],
  x: ["float :x", list("0  -0.0  -2.5  1  -1  1e15  2.5e-5  1e308  123456789012345.6  null")],
  y: ["float :y", list("0  2  -0.5  3  1e-320  -1e308  null")],
  d: [
    "decimal :d",
    list('"0"  "-12.50"  0.1  3  "1e-30"  "123456789012345678901234567890123456.5"  null'),
  ],
  e: ["decimal :e", list('0  "3"  "-0.07"  "2e1"  "1e6000"  null')],
  r: [
    "decimal :r",
    list(`"7"  "-0.375"  "999999999999999999"  "1000000000000000003"  "1.005"  "3e-320"  "0"
      "0.${"142857".repeat(166)}1"  "${"9".repeat(1001)}"  "1${"0".repeat(33)}5${"0".repeat(970)}1e-5"`),
  ],
  s: [
    "string :s",
    list(String.raw`""  " 42 kg"  "-3.9"  "1_000.5e1_0x"  "-.5"  "1.e3"  "0x10"  "1__0"  "+7\n"  "-0"  "Infinity"
      "ΟΔΟΣ Straße İ"  "😀"  "\ufffd"  "\u00a01"  "1e400"  "1e99999999999"  "constructor"  null  "1,250.75"  " 1_0.2_5e+0_1\t"  "1."  "_1"  "0.99999999999999999999"
      "-1e-999"  "0e99999999999"  "2.5E2"  "9223372036854775807.9"  "1e.5"
      "9007199254740993.0000000000000000000000000000000000000000000000000000000000000000000001"`),
  ],
  t: ["string :t", list('""  "😀a"  "\\ufb01"  "k"  null')],
  p: ["boolean :p", list("true  false  null")],
  q: ["boolean :q", list("true  false  null")],
  a: ["any :a", list('2  2.5  "2"  false  null  [2]  {"k":[2,null]}  1e300  []  {}')],
  h: [
    "hash :h do float :k; decimal :m end",
    list('{"k":4,"m":"1.10","z":[1]}  {"k":null,"m":null}'),
  ],
  l: ["array :l do float :v end", list("[]  [1]  [0,-0.0,2.5]  [3,null,-1]")],
  n: ["array :n do integer :v end", list("[]  [0]  [2,0,-5]  [null,4]  [9007199254740991,1,-1]")],
  m: ["array :m do decimal :v end", list('[]  ["0.1",0.2,3]  [null,"1"]')],
  w: ["array :w do string :v end", list('[]  ["\\ufb01","😀",""]  [null,"a"]')],
  g: [
    "array :g do array :r do integer :v end end",
    list("[]  [[]]  [[1,0,3],[],[4],[0,6]]  [[null],[2,1]]"),
  ],
};

const EXPRESSIONS =
  list(`$i + $j  $i - $j  $i * $j  $i / $j  $i % $j  $i ** $j  fn(:abs, $j)  -$i  ~$i ** -2
  1.0 / ($i * $j)  1.0 / ($i % $j)  fn(:clamp, $i, $j, 2)  fn(:clamp, $x, $y / $y, $y)  $i < $x  $i == $x
  $x + $i  $x / $y  $x % $y  $x % ($y / 0)  ~$x ** $y  ~$x ** ($y / 0)  ~($x / 0) ** $y  fn(:sqrt, $x)
  ~fn(:log, $x)  ~fn(:exp, $y)  ~fn(:tanh, $i)  ~fn(:sin, $y / 0)  $i < 9223372036854775807
  $x * 10000000000000001  $d < 10000000000000001  select($p, 1, 9007199254740993)
  $d + $e  $d - $x  $d * $e  $e * $e  $d / $e  $i / $d  $d % $e  $d ** ($j % 5 - 2)  fn(:abs, $d)  $d * 0.07
  $d < $x / $y  $d == $x  $e >= $i  fn(:clamp, $d, $e, 5)  select($p, $d, $x / 0)  select($p, $i, $e)
  $d / $r  $d / $r * $r  1 / $r + $e / 3  $r * $r - $r  ($d / 3) % ($r / 7)  $r + 0  to_float($d / $r)  to_integer($d / $r)
  $d / $r < 1 / 3  $r / 3 == $d / 9  to_string($e / $r)  (1 + $r / 12) ** 360  $r ** 332  ($r / 3) ** -41  ($d / 7) ** 21
  $r ** 1000000000  fn(:sum, [1 / $r, $d / 999999937, $e / 999999929])  $d * (1 - 0.07)  $d * ($x / 30)  fn(:sqrt, $r / 3)
  select($p, $d, $x / 0) > 1  $d * fn(:min, [$x / $y, 2])  fn(:clamp, $d, -Float::INFINITY, $x / 0)  -fn(:max, [$d, $x / 0]) < 0
  [select($p, $d, $x / 0)]  to_float(select($p, $d, $x / 0))  fn(:abs, select($p, $d, Float::INFINITY)) > 0
  to_string(select($p, $d, $x / 0))  to_integer(select($p, $d, $x / 0))  to_decimal(select($p, $d, $x / 0)) > 0
  [select($p, $d, Float::INFINITY)] == [$x / 0]  fn(:sum, [select($p, $d, $x / 0)]) > 0
  to_string($x)  to_string($x / $y)  to_string($d)  to_string($p)  to_string($a)  fn(:concat, $i, $t)
  to_integer($s)  to_integer($x / $y)  to_integer($d)  to_integer($a)  to_integer($i)  to_float($s)
  to_float($d)  to_float($a)  to_float($i)  to_decimal($s)  to_decimal($x / $y)  to_decimal($a)
  $s < $t  $s == $t  fn(:upcase, $s)  fn(:downcase, $s)  fn(:length, $s)  $t * ($j % 4 - 1)
  $p & $q  $p | $q  fn(:not, $p)  $p & 1 % $j == 0  $p | 1 % $j == 0  $p == $q  $a == $i  $a == [$d - 1]
  select($j == 0, 0, $i % $j)  select($p, $i % $j + 1, 0.5)  select($p, $i % $j, $d)  select($p, [1 % $j], [$d])
  [$i, $x, $d]  [$i, $x][$j]  [$i, $x, $d][$j]  [1 % $j, 2][$i]  fn(:size, [1 % $j])  [$x / $y] == [$x / $y]
  [1 % $j] == [0]  select($p, [[1 % $j]] == [0], true)  { k: 1 % $j, k: $d }  fn(:fetch, { k: $x, z: 1 % $j }, $t)
  to_string(fn(:fetch, { k: $x }, $t))  to_string(select($p, $x, "a"))  [to_string($a), [$x][$j] + 1, { k: $x }]
  fn(:max, [$x, $y, $i])  fn(:min, [$x / $y, 0])  fn(:min, [$x / 0, $d, 1])  fn(:max, [$s, $t])  fn(:sum, [$i, $j, $x])
  fn(:max, select($p, [$i, $x], [1 % $j]))  select($q, fn(:sum, select($p, [$i, $d], [1 % $j])), 0)
  fn(:any, [$p, $q])  fn(:all, [$p, 1 % $j == 0])  fn(:join, [$t, $s])  select($p, fn(:sum, [$j, $j, $j]), 0)
  $h  fn(:fetch, $h, $s)  to_string(fn(:fetch, $h, $t))  $h == { k: 4, m: 1.1, z: [1] }  $l  $m  $g  $l[$j]  $m[$j]  $g[$j][0]
  fn(:sum, $l)  fn(:min, $l)  fn(:max, $m)  fn(:sum, $n)  fn(:join, $w)  fn(:min, $w)  fn(:mean, $m)  fn(:count, $n)
  fn(:sum, $n.v)  fn(:min, $l.v)  fn(:max, $l.v / $l.v)  fn(:max, $w.v)  fn(:join, $w.v)  fn(:mean, $m.v)  fn(:mean, $l.v)
  fn(:count, 1 % $n.v)  fn(:sum_if, 6 % $n.v, $n.v != 0)  fn(:any, 6 % $n.v == 0)  select($p, fn(:sum, 6 % $n.v), 0)
  select($p, fn(:max, $m.v / $d), 0)  $n.v + 1 % $j  $l.v - fn(:sum, $l.v)  fn(:sum, cross($n.v) * $n.v)  $l.v * outer($m.v)
  shift(6 % $n.v, 1)  shift($m.v * 2, -1)  roll([$n.v, 1 % $n.v], 4)  shift($g.r.v, 1, axis_offset: 1)
  shift(6 % $g.r.v, -1, axis_offset: 1, policy: :clamp)  roll(shift($g.r.v + 1, 1), 1, axis_offset: 1)`);

/** A schema for an expression, with every combination of values for its inputs. @param {string} text */
function jobFor(text) {
  const letters = /** @type {(keyof FIELDS)[]} */ ([...new Set(text.match(/(?<=\$)\w/g))]);
  let members = [/** @type {string[]} */ ([])];
  for (const letter of letters) {
    const values = /** @type {string[]} */ (FIELDS[letter][1]);
    members = members.flatMap((others) =>
      values.map((value) => [...others, `"${letter}":${value}`]),
    );
  }
  const expression = text.replace("~", "").replaceAll("$", "input.");
  return {
    schema: run.schemaFile(
      letters
        .map((letter) => String(FIELDS[letter][0]))
        .join("; ")
        .replace(/(integer|float|decimal|string|boolean) :\w/g, "$&, optional: true"),
      `value :v, ${expression}`,
    ),
    names: ["v"],
    inputs: members.map((list) => `{${list.join(",")}}`),
  };
}

test("each function agrees with the evaluator on awkward values", async () => {
  const jobs = EXPRESSIONS.map(jobFor);
  const fromRuby = run.runInRuby(jobs);
  /** @type {string[]} */
  const faults = [];
  for (const [k, job] of jobs.entries()) {
    // A `~` marks a function whose last digit each platform may choose.
    const tolerance = EXPRESSIONS[k].startsWith("~") ? 1e-14 : 0;
    const fromJavaScript = await run.runInJavaScript(job);
    for (const [i, wanted] of run.runInKumiko(job).entries()) {
      const [js, rb, input] = [fromJavaScript[i], fromRuby[k][i], job.inputs[i]];
      const mayBeBeyond =
        holdsLongInteger([wanted, run.parseExactly(input)]) || /9007199|94906267|9223372/.test(input);
      const jsIsRight =
        (wanted === null && /^in `v`: /.test(js.message)) ||
        (js instanceof RangeError && mayBeBeyond) ||
        run.agrees(wanted, js, true, tolerance);
      const rubyIsRight =
        wanted === null ? /^in `v`: /.test(rb) : run.agrees(wanted, rb, false, tolerance);
      if (jsIsRight && rubyIsRight) continue;
      const shown = inspect(
        { wanted, js: js.message ?? js, rb },
        { depth: 9, breakLength: Infinity },
      );
      faults.push(`${EXPRESSIONS[k]} on ${input}: ${shown}`.slice(0, 400));
    }
  }
  assert.equal(faults.slice(0, 40).join("\n"), "");
});
