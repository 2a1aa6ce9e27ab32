/** @import { Program } from "./kumiko.js" */
import { canvas } from "./elements.js";

export function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

let knownPixelRatio = devicePixelRatio;

/** SDL reads the pixel ratio only on a resize, and a move to another monitor may not cause one. */
export function checkPixelRatio() {
  if (devicePixelRatio === knownPixelRatio) return;
  knownPixelRatio = devicePixelRatio;
  dispatchEvent(new UIEvent("resize"));
}

/** @param {() => void} wake */
function watchPixelRatio(wake) {
  const changed = () => {
    wake();
    watchPixelRatio(wake);
  };
  const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  query.addEventListener("change", changed, { once: true });
}

/**
 * Follows the window's size, its pixel ratio, the system's theme and the graphics context.
 * @param {Program} program
 * @param {() => void} wake
 */
export function connectDisplay(program, wake) {
  addEventListener("resize", wake);
  watchPixelRatio(wake);

  const darkSystem = matchMedia("(prefers-color-scheme: dark)");
  program.setSystemDark(darkSystem.matches);
  darkSystem.addEventListener("change", () => {
    program.setSystemDark(darkSystem.matches);
    wake();
  });

  // Cancelling the loss asks the browser to restore the context.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    program.dropGraphics();
    wake();
  });
}
