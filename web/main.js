/** @import { Program } from "./kumiko.js" */
import { createApi } from "./api.js";
import { connectClipboard } from "./clipboard.js";
import { hideCover, rescueText, showFailure } from "./cover.js";
import { checkPixelRatio, connectDisplay, hasWebGl2 } from "./display.js";
import { canvas, cover, keyboardField, statusLine } from "./elements.js";
import { connectKeyboard, followCaret } from "./keyboard.js";
import createModule from "./kumiko.js";
import { connectPointer } from "./pointer.js";
import { Scheduler } from "./scheduler.js";

/** @param {Program} program */
function afterFrame(program) {
  const view = program.view();
  followCaret(view);
  if (statusLine.textContent !== view.summary) statusLine.textContent = view.summary;
  if (!cover.hidden) hideCover();
  checkPixelRatio();
}

/**
 * C++ exceptions are handled inside the program. What gets out is a trap, or a full call stack.
 * @param {Program} program
 * @param {Scheduler} scheduler
 */
function watchForTraps(program, scheduler) {
  addEventListener("error", ({ error }) => {
    const isOurs =
      error instanceof WebAssembly.RuntimeError || String(error?.stack).includes("kumiko.wasm");
    if (!isOurs) return;
    scheduler.stop(error);
    rescueText(program, error);
  });
}

async function start() {
  if (!hasWebGl2()) {
    throw new Error("it needs WebGL 2, which this browser lacks or has switched off");
  }
  const module = await createModule({ canvas });
  const program = new module.Program(/Mac|iPhone|iPad/.test(navigator.platform));
  const scheduler = new Scheduler(program, () => afterFrame(program));
  const wake = () => scheduler.wake();

  watchForTraps(program, scheduler);
  connectDisplay(program, wake);
  connectKeyboard(program, wake);
  connectPointer(program, wake, connectClipboard(program, wake));
  addEventListener("beforeunload", (event) => {
    if (program.hasEdits()) event.preventDefault();
  });
  keyboardField.focus({ preventScroll: true });
  return { program, scheduler };
}

const api = createApi(start());
Object.assign(window, { kumiko: api });
api.ready.catch((error) => {
  // After a trap in the first frame, the cover already says more than this could.
  if (!canvas.hidden) showFailure(`Kumiko could not start: ${error?.message ?? error}.`);
});
