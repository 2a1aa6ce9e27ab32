// Kumiko without the playground. kumiko.d.mts describes what this exports.

import createCore from "./core.mjs";

/** @import { Answer, Core, CoreSchema } from "./core.mjs" */
/** @import { CompileOptions, Diagnostic, Kumiko, Schema } from "./kumiko.d.mts" */

export class KumikoError extends Error {
  /** @param {string} message @param {Diagnostic[]} diagnostics */
  constructor(message, diagnostics) {
    super(message);
    this.name = "KumikoError";
    this.diagnostics = diagnostics;
  }
}

/** @param {Answer} answer */
function textOf({ text, report, diagnostics }) {
  if (report !== "") throw new KumikoError(report.trimEnd(), JSON.parse(diagnostics));
  return text;
}

/**
 * JSON.stringify would turn NaN and the infinities into null.
 * @param {object} input
 */
function toJson(input) {
  if (typeof input !== "object") throw new TypeError("the input must be an object; see runText");
  return JSON.stringify(input, (key, value) => {
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new RangeError(`the input has ${value} at "${key}", which JSON cannot hold`);
  });
}

/**
 * JSON.parse would round a long integer. A float is always written with a point.
 * @param {string} json
 */
function fromJson(json) {
  if (/[:,[]-?\d{16,}[,\]}]/.test(json)) {
    for (const [token] of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[\d.e+-]+/g)) {
      if (/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token))) {
        throw new RangeError(`the integer ${token} is beyond 2^53; runText gives it exactly`);
      }
    }
  }
  return JSON.parse(json);
}

/** @param {CoreSchema} schema @returns {Schema} */
function wrap(schema) {
  function live() {
    if (schema.isDeleted()) throw new TypeError("this schema has been disposed of");
    return schema;
  }
  /** @type {Schema["runText"]} */
  const runText = (input, { only = [] } = {}) => textOf(live().run(input, only));
  return {
    outputs: schema.outputs(),
    runText,
    run: (input, options) => fromJson(runText(toJson(input), options)),
    dump: (stage) => textOf(live().dump(stage)),
    emit: (target, { parallel = false, input } = {}) =>
      textOf(live().generate(target, parallel, input ?? null)),
    dispose() {
      if (!schema.isDeleted()) schema.delete();
    },
  };
}

/** @param {Core} core @param {string} text @param {CompileOptions} options */
function compile(core, text, { name = "schema.kumi", modules = {} } = {}) {
  const schema = new core.Schema();
  try {
    textOf(schema.compile(name, text, Object.keys(modules), Object.values(modules)));
  } catch (error) {
    schema.delete();
    throw error;
  }
  return wrap(schema);
}

async function readWasm() {
  const url = new URL("core.wasm", import.meta.url);
  if (url.protocol === "file:") {
    // Through a variable, so that bundlers for the browser leave it alone.
    const files = "node:fs/promises";
    return (await import(files)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

/** @param {BufferSource} [wasm] @returns {Promise<Kumiko>} */
export async function load(wasm) {
  const program = await WebAssembly.compile(wasm ?? (await readWasm()));
  /** @type {Core} */
  const core = await new Promise((resolve, reject) => {
    createCore({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(program, imports).then(receive).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
  return {
    stages: core.stages(),
    targets: core.targets(),
    compile: (text, options) => compile(core, text, options),
    check(text, options) {
      try {
        compile(core, text, options).dispose();
        return [];
      } catch (error) {
        if (error instanceof KumikoError) return error.diagnostics;
        throw error;
      }
    },
  };
}
