/** @import { Program } from "./kumiko.js" */

/** Decides when the program draws and works. While nothing happens, it does neither. */
export class Scheduler {
  #program;
  #afterFrame;
  #frameIsDue = false;
  #workIsDue = false;
  /** @type {Error | null} */
  #failure = null;
  /** @type {{ resolve: () => void, reject: (reason: Error) => void }[]} */
  #waiting = [];
  // A message, unlike a timer, is not delayed, and still lets input in between two slices.
  #slices = new MessageChannel();

  /**
   * @param {Program} program
   * @param {() => void} afterFrame
   */
  constructor(program, afterFrame) {
    this.#program = program;
    this.#afterFrame = afterFrame;
    this.#slices.port1.onmessage = () => this.#work();
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#draw();
    });
  }

  /** Asks for a frame, because something may have changed. */
  wake() {
    if (this.#frameIsDue) return;
    this.#frameIsDue = true;
    // A hidden tab gets no animation frames, but a script may be waiting for it to settle.
    if (document.hidden) setTimeout(() => this.#draw());
    else requestAnimationFrame(() => this.#draw());
  }

  /** @returns {Promise<void>} Settled once a frame shows the finished work on the present text. */
  settled() {
    if (this.#failure) return Promise.reject(this.#failure);
    this.wake();
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {Error} failure Why the program cannot go on. */
  stop(failure) {
    this.#failure = failure;
    for (const { reject } of this.#waiting.splice(0)) reject(failure);
  }

  #draw() {
    if (this.#failure || !this.#frameIsDue) return;
    this.#frameIsDue = false;
    this.#program.draw();
    this.#afterFrame();
    if (!this.#program.isBusy()) for (const { resolve } of this.#waiting.splice(0)) resolve();
    this.#planNext();
  }

  #work() {
    this.#workIsDue = false;
    if (this.#failure) return;
    this.#program.work();
    this.#planNext();
  }

  #planNext() {
    if (this.#program.wantsFrame()) this.wake();
    if (this.#program.isBusy() && !this.#workIsDue) {
      this.#workIsDue = true;
      this.#slices.port2.postMessage(null);
    }
  }
}
