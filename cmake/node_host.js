// Linked in front of the programs that run under Node. It closes the gaps between Emscripten's
// raw file system and what a native command does. The block keeps these names to ourselves.
{
  const files = require("node:fs");
  const pause = new Int32Array(new SharedArrayBuffer(4));
  const internalFaultStatus = 3;

  /**
   * @typedef {(descriptor: number, bytes: Int8Array, offset: number, length: number,
   *   position: number | null) => number} Transfer
   */

  /**
   * Makes a read or write work on pipes, which have no position and may not be ready.
   * @param {Transfer} transfer
   * @returns {Transfer}
   */
  const blocking = (transfer) => (descriptor, bytes, offset, length, position) => {
    for (;;) {
      try {
        return transfer(descriptor, bytes, offset, length, position);
      } catch (error) {
        const { code } = /** @type {NodeJS.ErrnoException} */ (error);
        if (code === "EAGAIN") Atomics.wait(pause, 0, 0, 1);
        else if (code === "ESPIPE" && typeof position === "number") position = null;
        else throw error;
      }
    }
  };
  Object.assign(files, {
    readSync: blocking(files.readSync),
    writeSync: blocking(files.writeSync),
  });

  Module.preRun = [() => Object.assign(ENV, process.env)];

  // Emscripten takes all three standard streams for terminals. Few runs ask, and the module that
  // knows is slow to load.
  Module.onRuntimeInitialized = () => {
    for (const descriptor of [0, 1, 2]) {
      Object.defineProperty(FS.streams[descriptor], "tty", { get: () => require("node:tty").isatty(descriptor) });
    }
  };

  // A command runs a fraction of the program, so V8 is to check each function only when it is first
  // called. And V8 optimises a function after a fraction of a millisecond, which suits a page that
  // stays open. A command would end before that has paid, so it waits about as long as that takes.
  require("node:v8").setFlagsFromString("--wasm-lazy-validation --wasm-tiering-budget=15000000");

  // Node's own status for a crash is 1, which would blame the user's files.
  process.on("uncaughtException", (error) => {
    console.error(`internal error: ${error.stack ?? error}`);
    process.exit(internalFaultStatus);
  });
}
