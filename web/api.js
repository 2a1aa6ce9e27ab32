// window.kumiko, for embedding and for tests. docs/playground.md describes each member.

/** @import { Program } from "./kumiko.js" */
/** @import { Scheduler } from "./scheduler.js" */
import { makeLink } from "./link.js";
import { toBytes } from "./text.js";

/** @typedef {{ program: Program, scheduler: Scheduler }} Running */

/**
 * @param {string} name
 * @param {unknown} text
 */
function checkedText(name, text) {
  if (typeof text !== "string") throw new TypeError(`kumiko.${name} takes a string`);
  return text;
}

/**
 * Refuses an integer that JSON.parse would round. A float is always written with a point.
 * @param {string} json
 */
function parseResults(json) {
  for (const [token] of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[\d.e+-]{16,}/g)) {
    if (/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token))) {
      throw new RangeError(`the integer ${token} is beyond 2^53; outputsText gives it exactly`);
    }
  }
  return JSON.parse(json);
}

/** @param {Promise<Running>} starting */
export function createApi(starting) {
  /** @type {Running | null} */
  let running = null;
  /** Text that was set while the program was loading. @type {{ schema?: string, input?: string }} */
  const early = {};

  const ready = starting.then((started) => {
    running = started;
    if (early.schema !== undefined) started.program.setSchema(toBytes(early.schema));
    if (early.input !== undefined) started.program.setInput(toBytes(early.input));
    return started.scheduler.settled();
  });

  /** Ordinary work takes less than a frame, so a reader need not wait for one. */
  function upToDate() {
    if (running?.program.isBusy()) {
      running.program.work();
      running.scheduler.wake();
    }
    return running?.program;
  }

  function outputsText() {
    return upToDate()?.outputs() ?? null;
  }

  return Object.freeze({
    ready,
    settled: () => ready.then(() => running?.scheduler.settled()),

    /** @param {string} text */
    setSchema(text) {
      const schema = checkedText("setSchema", text);
      if (!running) early.schema = schema;
      running?.program.setSchema(toBytes(schema));
      running?.scheduler.wake();
    },
    /** @param {string} text */
    setInput(text) {
      const input = checkedText("setInput", text);
      if (!running) early.input = input;
      running?.program.setInput(toBytes(input));
      running?.scheduler.wake();
    },
    schema: () => running?.program.schema() ?? early.schema ?? "",
    input: () => running?.program.input() ?? early.input ?? "",

    outputsText,
    /** @returns {Record<string, unknown> | null} */
    outputs: () => parseResults(outputsText() ?? "null"),
    /** @returns {Record<string, unknown>[]} */
    diagnostics: () => JSON.parse(upToDate()?.diagnostics() ?? "[]"),
    /** @param {string} stage */
    dump(stage) {
      const name = checkedText("dump", stage);
      if (running?.program.hasStage(name) === false) {
        throw new RangeError(`there is no stage named ${JSON.stringify(name)}`);
      }
      return upToDate()?.dump(name) ?? null;
    },

    steps: () => running?.program.steps() ?? 0,
    async shareUrl() {
      await ready;
      const workspace = (await starting).program.workspace();
      if (workspace === null) throw new Error("The workspace's input has not been read.");
      return makeLink(toBytes(workspace));
    },
    /** @param {string} control */
    locate: (control) => running?.program.locate(checkedText("locate", control)) ?? null,
  });
}
