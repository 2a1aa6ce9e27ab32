// The browser's side of ui/model/persistence/storage.hpp, which describes each method.

/** @import { Program } from "./kumiko.js" */
import { readInput, transact } from "./database.js";
import { toText } from "./text.js";

const PREFIX = "kumiko.";

/**
 * Completes "Your work is not being saved: ...".
 * @param {unknown} error
 */
function reasonFor(error) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") {
    return "the browser's storage is full. Delete some earlier work in the File menu";
  }
  if (name === "SecurityError") return "the browser does not let this page store anything";
  if (name === "VersionError") return "a newer Kumiko has taken over the storage. Download your work, and reload";
  if (name === "TimeoutError") return "the browser's storage does not answer";
  return `the browser's storage failed${name && ` (${name})`}`;
}

/**
 * A browser may refuse even to look, as in a frame of another site.
 * @template T
 * @param {() => T} access
 * @returns {{ value?: T, failure?: string }}
 */
function attempt(access) {
  try {
    return { value: access() };
  } catch (error) {
    return { failure: reasonFor(error) };
  }
}

export class PageStorage {
  /** Null until the browser has answered. @type {boolean | null} */
  isPersistent = null;
  #hasAsked = false;
  /** Ends the names of this tab's locks, so that no request waits for another tab's. */
  #lockSuffix = ` ${Math.random()}`;
  /** @type {Map<string, (value?: unknown) => void>} */
  #releases = new Map();
  /** @type {Set<Promise<unknown>>} */
  #operations = new Set();
  /** @type {(operation: Promise<unknown>) => void} */
  #watch = () => {};
  /** The program starts its first transaction while it is being made. @type {(program: Program) => void} */
  #setProgram = () => {};
  /** @type {Promise<Program>} */
  #program = new Promise((resolve) => (this.#setProgram = resolve));

  /**
   * @param {Program} program
   * @returns {Promise<void>} Fulfilled once the program has a workspace to show.
   */
  async connect(program) {
    this.#setProgram(program);
    navigator.storage?.persisted().then((is) => is && this.#notePersistence(true), () => {});
    while (program.isStarting()) await Promise.race(this.#operations);
  }

  /** @param {(operation: Promise<unknown>) => void} watch Gets all that is, or will be, under way. */
  watchOperations(watch) {
    this.#watch = watch;
    this.#operations.forEach((operation) => watch(operation));
  }

  /** @param {(program: Program) => Promise<void> | void} task */
  #run(task) {
    const operation = this.#program.then(task).finally(() => this.#operations.delete(operation));
    this.#operations.add(operation);
    this.#watch(operation);
  }

  transact() {
    this.#run(async (program) => {
      const held = await this.#heldElsewhere();
      const failure = await transact((found) => program.decide({ ...found, held })).then(() => "", reasonFor);
      program.finishTransaction(failure);
    });
  }

  /** @param {string} key */
  fetchInput(key) {
    this.#run((program) =>
      readInput(key).then(
        (bytes) => program.finishFetch(key, bytes, ""),
        (error) => program.finishFetch(key, null, reasonFor(error)),
      ),
    );
  }

  localKeys() {
    const ours = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return attempt(() => ours().map((key) => key.slice(PREFIX.length)));
  }

  /** @param {string} key */
  readLocal(key) {
    return attempt(() => localStorage.getItem(PREFIX + key));
  }

  /**
   * @param {string} key
   * @param {Uint8Array} bytes
   */
  writeLocal(key, bytes) {
    return attempt(() => localStorage.setItem(PREFIX + key, toText(bytes)));
  }

  /** @param {string} key */
  removeLocal(key) {
    attempt(() => localStorage.removeItem(PREFIX + key));
  }

  /** @param {string} key */
  readSession(key) {
    return attempt(() => sessionStorage.getItem(PREFIX + key)).value ?? "";
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  writeSession(key, text) {
    attempt(() => sessionStorage.setItem(PREFIX + key, text));
  }

  // A page that is served over plain HTTP has neither `navigator.locks` nor `navigator.storage`.

  /** @param {string} name */
  hold(name) {
    const released = new Promise((release) => this.#releases.set(name, release));
    navigator.locks?.request(PREFIX + name + this.#lockSuffix, () => released).catch(() => {});
  }

  /** @param {string} name */
  release(name) {
    this.#releases.get(name)?.();
    this.#releases.delete(name);
  }

  async #heldElsewhere() {
    const locks = await navigator.locks?.query().catch(() => null);
    return (locks?.held ?? [])
      .map(({ name = "" }) => name)
      .filter((name) => name.startsWith(PREFIX) && !name.endsWith(this.#lockSuffix))
      .map((name) => name.slice(PREFIX.length, name.lastIndexOf(" ")));
  }

  askForPersistence() {
    if (this.#hasAsked || this.isPersistent) return;
    this.#hasAsked = true;
    // Firefox asks its user, who may never answer, so nothing waits for this.
    Promise.resolve(navigator.storage?.persist() ?? false)
      .catch(() => false)
      .then((isGranted) => this.#notePersistence(isGranted));
  }

  /** @param {boolean} isGranted */
  #notePersistence(isGranted) {
    this.isPersistent = isGranted;
    this.#run((program) => program.noteStorageAnswer());
  }
}
