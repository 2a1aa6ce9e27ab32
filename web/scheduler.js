/** @import { Program, Request } from "./kumiko.js" */

/** The name under which the time from an edit to its results is given to the browser's profiler. */
const UPDATE_MEASURE = "kumiko: update";

/**
 * An update that may well end within this many milliseconds is made in one go, and drawn once.
 * After a key, a browser may run nothing else until its next frame, so slices would only wait.
 */
const SHORT_UPDATE = 60;

/** Decides when the program draws and works. While nothing happens, it does neither. */
export class Scheduler {
  #program;
  #afterFrame;
  #serve;
  #frameIsDue = false;
  #sliceIsDue = false;
  #timer = 0;
  /** Files and links on their way in, requests being served, and operations of storage. */
  #errands = 0;
  /** @type {number | undefined} */
  #editTime;
  /** Milliseconds of work on the update at hand, and on the last one that was finished. */
  #workSoFar = 0;
  #lastWork = 0;
  /** @type {Error | null} */
  #failure = null;
  /** @type {{ resolve: () => void, reject: (reason: Error) => void }[]} */
  #waiting = [];
  // A message, unlike a timer, is not delayed, and still lets input in between two slices.
  #slices = new MessageChannel();

  /**
   * @param {Program} program
   * @param {() => void} afterFrame
   * @param {(request: Request) => Promise<void>} serve
   */
  constructor(program, afterFrame, serve) {
    this.#program = program;
    this.#afterFrame = afterFrame;
    this.#serve = serve;
    this.#slices.port1.onmessage = () => {
      this.#sliceIsDue = false;
      this.#work();
    };
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden || this.#failure) return;
      program.pause();
      this.#draw();
    });
  }

  /**
   * Asks for a frame, because something may have changed.
   * @param {number} [editTime] When the key was pressed, if it may have been an edit.
   */
  wake(editTime) {
    if (this.#failure) return;
    this.#requestFrame();
    if (editTime === undefined || !this.#program.isBusy()) return this.#planNext();
    this.#editTime = editTime;
    this.#workSoFar = 0;
    do this.#work();
    while (this.#expectsResultsSoon());
  }

  /** @param {Promise<unknown>} errand The page has not settled until it has. */
  waitFor(errand) {
    ++this.#errands;
    errand.finally(() => {
      --this.#errands;
      this.wake();
    });
  }

  /** @returns {Promise<void>} Settled once a frame shows the finished work on the present text, and storage has answered. */
  settled() {
    if (this.#failure) return Promise.reject(this.#failure);
    this.#program.flush();
    this.wake();
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {Error} failure Why the program cannot go on. */
  stop(failure) {
    this.#failure = failure;
    for (const { reject } of this.#waiting.splice(0)) reject(failure);
  }

  #requestFrame() {
    if (this.#frameIsDue) return;
    this.#frameIsDue = true;
    // A hidden tab gets no animation frames, but a script may be waiting for it to settle.
    if (document.hidden) setTimeout(() => this.#draw());
    else requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    if (this.#failure || !this.#frameIsDue) return;
    this.#frameIsDue = false;
    this.#program.draw();
    this.#afterFrame();
    this.#planNext();
    if (this.#program.isBusy() || this.#errands > 0) return;
    for (const { resolve } of this.#waiting.splice(0)) resolve();
  }

  #expectsResultsSoon() {
    if (this.#failure || this.#editTime === undefined || this.#program.timeUntilWork() !== 0) return false;
    // Work in slices competes with drawing, so the last update may have seemed twice as long.
    return !this.#program.hasBulkWork() && Math.max(this.#workSoFar, this.#lastWork / 2) < SHORT_UPDATE;
  }

  #work() {
    if (this.#failure) return;
    const start = performance.now();
    const wasBusy = this.#program.isBusy();
    this.#program.work();
    if (wasBusy) this.#workSoFar += performance.now() - start;
    this.#planNext();
  }

  #planNext() {
    for (const request of this.#program.takeRequests()) this.waitFor(this.#serve(request));
    if (this.#editTime !== undefined && !this.#program.isBusy()) {
      performance.clearMeasures(UPDATE_MEASURE);
      performance.measure(UPDATE_MEASURE, { start: this.#editTime });
      this.#editTime = undefined;
    }
    if (this.#workSoFar > 0 && !this.#program.isBusy()) [this.#lastWork, this.#workSoFar] = [this.#workSoFar, 0];
    if (this.#program.wantsFrame()) this.#requestFrame();
    clearTimeout(this.#timer);
    const wait = this.#program.timeUntilWork();
    if (wait > 0) this.#timer = setTimeout(() => this.#work(), Math.ceil(wait));
    if (wait === 0 && !this.#sliceIsDue) {
      this.#sliceIsDue = true;
      this.#slices.port2.postMessage(null);
    }
  }
}
