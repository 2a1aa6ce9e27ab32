// The helpers of generated JavaScript; runtime_helpers.hpp says how they are picked out.
// `where` is the declaration that an error is to name.

/** @param {string} where @param {string} reason */
export function runError(where, reason, Kind = Error) {
  return new Kind("in `" + where + "`: " + reason);
}

/** @param {string} where @param {string} operation @param {string} [path] */
export function nullError(where, operation, path) {
  const origin = path === undefined ? "" : ", which the input has at " + path;
  return runError(where, "`" + operation + "` cannot use null" + origin);
}

/** @param {string} where */
export function overflow(where) {
  return runError(where, "the integer is beyond 2^53, so JavaScript would round it", RangeError);
}

// A result that may not be needed keeps its error as a value, to be thrown only if it is.
/** @param {() => unknown} calculate */
export function attempt(calculate) {
  try {
    return calculate();
  } catch (error) {
    return error;
  }
}

/** @param {any} value @returns {Error | null} */
export function errorIn(value) {
  if (value === null || typeof value !== "object") return null;
  if (value instanceof Error) return value;
  for (const member of Object.values(value)) {
    const error = errorIn(member);
    if (error !== null) return error;
  }
  return null;
}

// Adding 0 turns -0, which is no integer, into 0.
/** @param {any} value */
export function readInteger(value) {
  return Number.isSafeInteger(value) ? value + 0 : onlyNull(value);
}

/** @param {unknown} value */
export function onlyNull(value) {
  if (value === null) return null;
  const Kind = Number.isInteger(value) ? RangeError : TypeError;
  throw new Kind("the input has " + String(value) + " where an integer below 2^53 belongs");
}

/** @param {any} value */
export function readDecimal(value) {
  if (typeof value === "number" && Math.abs(value) >= 2 ** 53 && +value.toPrecision(15) !== value) {
    throw new RangeError("the decimal " + value + " may have been rounded; give it as a string");
  }
  return value === null ? null : toDecimal(value, "input");
}

// Copies a whole array or hash of the input, with its numbers as `shape` declares them.
/** @param {any} value @param {any} shape @returns {any} */
export function readWhole(value, shape) {
  if (value === null) return null;
  if (shape === "integer") return readInteger(value);
  if (shape === "float") return new Number(value);
  if (shape === "decimal") return readDecimal(value); // with decimals
  if (Array.isArray(shape)) return Array.from(value, (member) => readWhole(member, shape[0]));
  const copy = { ...value };
  for (const key of Object.keys(shape)) copy[key] = readWhole(value[key], shape[key]);
  return copy;
}

// A result as plain data.
/** @param {any} value @returns {any} */
export function plain(value) {
  if (value === null || typeof value !== "object") return value;
  if (value instanceof Number) return value.valueOf();
  if (value instanceof Decimal) return value.toString(); // with decimals
  if (Array.isArray(value)) return value.map(plain);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member)]));
}

// The result takes the sign of b.
/** @param {number} a @param {number} b */
export function integerModulo(a, b) {
  const rest = a % b;
  return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest + 0;
}

// The result takes the sign of b, even if it is zero.
/** @param {number} a @param {number} b */
export function floatModulo(a, b) {
  const rest = a % b;
  if (rest === 0) return b < 0 ? -0 : 0;
  return rest < 0 !== b < 0 ? rest + b : rest;
}

/** @param {number} base @param {number} exponent @param {string} where */
export function integerPower(base, exponent, where) {
  if (exponent < 0) throw runError(where, "an integer to a negative power is no integer");
  let result = 1;
  for (let left = exponent; left > 0; left = Math.floor(left / 2), base *= base) {
    if (left % 2 === 1) result *= base;
    if (!Number.isSafeInteger(result)) throw overflow(where);
  }
  return result + 0;
}

// As IEEE 754 has it, which differs from `**` for a base of 1 or -1.
/** @param {number} base @param {number} exponent */
export function floatPower(base, exponent) {
  if (base === 1 || (base === -1 && Math.abs(exponent) === Infinity)) return 1;
  return exponent === 2 ? base * base : base ** exponent;
}

// By code point. `<` goes by UTF-16 unit, and so puts emoji before U+FFFD.
/** @param {string} a @param {string} b */
export function compareStrings(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** @param {any} a @param {any} b @returns {boolean} */
export function equal(a, b) {
  if (a instanceof Number) return equal(a.valueOf(), b);
  if (b instanceof Number) return equal(a, b.valueOf());
  if (a instanceof Decimal || b instanceof Decimal) return compareNumbers(a, b) === 0; // with decimals
  if (a === null || b === null || typeof a !== "object" || typeof b !== "object") return a === b;
  const keys = Object.keys(a);
  if (Array.isArray(a) !== Array.isArray(b) || keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => Object.hasOwn(b, key) && equal(a[key], b[key]));
}

/** @param {string} text @param {number} times @param {string} where */
export function repeat(text, times, where) {
  if (times < 0) throw runError(where, "a string cannot be repeated a negative number of times");
  if (new TextEncoder().encode(text).length * times > 64 * 2 ** 20) {
    throw runError(where, "the string would be longer than 64 MiB");
  }
  return text.repeat(times);
}

/** @param {number | null} value */
export function floatText(value) {
  if (value === null) return "";
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size < 1e-4 || (size >= 1e15 && Number.isInteger(value))) {
    const [digits, exponent] = value.toExponential().split("e");
    const point = digits.includes(".") ? "" : ".0";
    return digits + point + "e" + exponent[0] + exponent.slice(1).padStart(2, "0");
  }
  return Number.isInteger(value) ? value + ".0" : String(value);
}

// For a value of type any. A float that was calculated is a Number object, so that 4.0 is not 4.
/** @param {any} value @param {string} where */
export function toText(value, where) {
  if (value === null) return "";
  if (value instanceof Number) return floatText(value.valueOf());
  if (value instanceof Decimal) return value.toString(); // with decimals
  if (typeof value === "object") throw runError(where, "an array or hash cannot become a string");
  if (typeof value !== "number") return String(value);
  if (!Number.isInteger(value) || Object.is(value, -0) || Math.abs(value) > 2 ** 63) {
    return floatText(value);
  }
  if (!Number.isSafeInteger(value)) throw overflow(where);
  return String(value);
}

/** @param {any} value @param {string} where */
export function toInteger(value, where) {
  if (value instanceof Decimal) value = value.toString(); // with decimals
  if (typeof value === "string") {
    value = /^[ \t-\r]*([+-]?\d+(?:_\d+)*)/.exec(value)?.[1] ?? null;
  }
  const whole = Math.trunc(toFloat(value, where));
  if (Number.isNaN(whole)) throw runError(where, "NaN cannot become an integer");
  if (!Number.isSafeInteger(whole)) throw overflow(where);
  return whole + 0;
}

/** @param {any} value @param {string} where */
export function toFloat(value, where) {
  if (value === null) return 0;
  if (typeof value === "number" || value instanceof Number) return value.valueOf();
  if (value instanceof Decimal) return Number(value.toString()); // with decimals
  if (typeof value !== "string") throw runError(where, "only a string can become a number");
  const joined = value.replace(/(\d)_(?=\d)/g, "$1");
  return Number(/^[ \t-\r]*([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)/i.exec(joined)?.[1] ?? 0);
}

// The exact number digits * 10 ** exponent.
export class Decimal {
  /** @param {bigint} digits @param {number} exponent */
  constructor(digits, exponent) {
    this.digits = digits;
    this.exponent = exponent;
  }
  /** @param {number} exponent */
  digitsAt(exponent) {
    return this.digits * 10n ** BigInt(this.exponent - exponent);
  }
  toString() {
    if (this.exponent >= 0) return String(this.digitsAt(0));
    const sign = this.digits < 0n ? "-" : "";
    const text = String(this.digits).slice(sign.length).padStart(1 - this.exponent, "0");
    const fraction = text.slice(this.exponent).replace(/0+$/, "");
    return sign + text.slice(0, this.exponent) + (fraction === "" ? "" : "." + fraction);
  }
}

/** @param {bigint} digits @param {number} exponent @param {string} where */
export function limitedDecimal(digits, exponent, where) {
  if (digits === 0n) return new Decimal(0n, 0);
  if (Math.abs(exponent) < 100 && Math.abs(Number(digits)) < 1e100) {
    return new Decimal(digits, exponent);
  }
  for (; digits % 10n === 0n; exponent++) digits /= 10n;
  const count = String(digits < 0n ? -digits : digits).length;
  if (Math.max(count, count + exponent, -exponent) > 10000) {
    throw runError(where, "the decimal would have more than 10000 digits");
  }
  return new Decimal(digits, exponent);
}

/** @param {any} value @param {string} where */
export function toDecimal(value, where) {
  if (value instanceof Decimal) return value;
  const text = value instanceof Number || typeof value !== "object" ? String(value) : "that";
  const parts = /^[ \t-\r]*([+-]?\d+)(?:\.(\d+))?(?:e([+-]?\d+))?[ \t-\r]*$/i.exec(text);
  if (parts === null) throw runError(where, text.slice(0, 40) + " cannot become a decimal");
  const [, whole, fraction = "", exponent = "0"] = parts;
  return limitedDecimal(BigInt(whole + fraction), Number(exponent) - fraction.length, where);
}

// Below, at or above 0; NaN if the two have no order.
/** @param {any} a @param {any} b */
export function compareNumbers(a, b) {
  const [x, y] = [a, b].map((value) => {
    if (value instanceof Decimal) return value;
    if (typeof value !== "number" && !(value instanceof Number)) return NaN;
    return Number.isFinite(Number(value)) ? toDecimal(value, "") : Number(value);
  });
  if (typeof x === "number" || typeof y === "number") {
    return x === y ? 0 : (typeof x === "number" ? x : 0) - (typeof y === "number" ? y : 0);
  }
  const exponent = Math.min(x.exponent, y.exponent);
  return Number(x.digitsAt(exponent) - y.digitsAt(exponent));
}

/** @param {Decimal} a @param {Decimal} b @param {string} where */
export function decimalAdd(a, b, where) {
  const exponent = Math.min(a.exponent, b.exponent);
  return limitedDecimal(a.digitsAt(exponent) + b.digitsAt(exponent), exponent, where);
}

/** @param {Decimal} a @param {Decimal} b @param {string} where */
export function decimalSubtract(a, b, where) {
  return decimalAdd(a, new Decimal(-b.digits, b.exponent), where);
}

/** @param {Decimal} a @param {Decimal} b @param {string} where */
export function decimalMultiply(a, b, where) {
  return limitedDecimal(a.digits * b.digits, a.exponent + b.exponent, where);
}

/** @param {Decimal} value */
export function decimalAbs(value) {
  return value.digits < 0n ? new Decimal(-value.digits, value.exponent) : value;
}

// Rounds to 34 significant digits, ties to even.
/** @param {Decimal} a @param {Decimal} b @param {string} where */
export function decimalDivide(a, b, where) {
  if (b.digits === 0n) throw runError(where, "division of a decimal by zero");
  if (a.digits === 0n) return a;
  const divisor = decimalAbs(b).digits;
  const scale = 35 + String(divisor).length;
  const dividend = decimalAbs(a).digitsAt(a.exponent - scale);
  const spare = String(dividend / divisor).length - 34;
  const unit = divisor * 10n ** BigInt(spare);
  const twiceRest = 2n * (dividend % unit);
  let kept = dividend / unit;
  if (twiceRest > unit || (twiceRest === unit && kept % 2n === 1n)) kept++;
  if (a.digits < 0n !== b.digits < 0n) kept = -kept;
  return limitedDecimal(kept, a.exponent - b.exponent - scale + spare, where);
}

/** @param {Decimal} sum @param {Decimal} count @param {string} where */
export function decimalAverage(sum, count, where) {
  return count.digits === 0n ? null : decimalDivide(sum, count, where);
}

/** @param {Decimal} a @param {Decimal} b @param {string} where */
export function decimalModulo(a, b, where) {
  if (b.digits === 0n) throw runError(where, "modulo by zero");
  const exponent = Math.min(a.exponent, b.exponent);
  const divisor = b.digitsAt(exponent);
  return limitedDecimal(((a.digitsAt(exponent) % divisor) + divisor) % divisor, exponent, where);
}

/** @param {Decimal} base @param {number} exponent @param {string} where */
export function decimalPower(base, exponent, where) {
  let result = new Decimal(1n, 0);
  for (let left = Math.abs(exponent); left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) result = decimalMultiply(result, base, where);
    if (left > 1) base = decimalMultiply(base, base, where);
  }
  return exponent < 0 ? decimalDivide(new Decimal(1n, 0), result, where) : result;
}

/** @param {Decimal} value @param {Decimal} low @param {Decimal} high @param {string} where */
export function decimalClamp(value, low, high, where) {
  if (compareNumbers(low, high) > 0) {
    throw runError(where, "`clamp` got a lower bound above its upper bound");
  }
  if (compareNumbers(value, low) < 0) return low;
  return compareNumbers(value, high) > 0 ? high : value;
}

// Makes sure that target[name], which is `depth` arrays deep, can be written over.
/** @param {object} input @param {any} target @param {string} name @param {number} depth */
export function prepareTarget(input, target, name, depth) {
  if (target === null || typeof target !== "object") throw new TypeError("the target is no object");
  const isNew = !Object.hasOwn(target, name);
  const written = new Set([target]);
  /** @param {unknown} rows @param {number} levels */
  function collect(rows, levels) {
    if (!Array.isArray(rows)) return;
    if (written.has(rows)) throw new TypeError("the target holds one array twice");
    written.add(rows);
    if (levels > 1) for (const row of rows) collect(row, levels - 1);
  }
  /** @param {object} part */
  function inspect(part) {
    if (written.has(part)) throw new TypeError("the target aliases the input");
    for (const member of Array.isArray(part) ? part : Object.values(part)) {
      if (typeof member === "object" && member !== null) inspect(member);
    }
  }
  if (!isNew && depth > 0) collect(target[name], depth);
  inspect(input);
  // Assigning would not do for the name __proto__.
  const open = { writable: true, enumerable: true, configurable: true };
  if (isNew) Object.defineProperty(target, name, open);
}

/** @param {any} parent @param {string | number} key @param {number} length */
export function reusedArray(parent, key, length) {
  if (!Array.isArray(parent[key])) parent[key] = [];
  if (parent[key].length !== length) parent[key].length = length;
  return parent[key];
}
