/** @import { Program } from "./kumiko.js" */
import { canvas } from "./elements.js";

export function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/**
 * Before each frame Dear ImGui asks for the graphics state, to put it back afterwards. Some answers
 * wait until the GPU has finished the last frame, which stalls the page. Nothing else draws here, so
 * the state is always what it was, and the first answer will do.
 */
function rememberGraphicsState() {
  const gl = canvas.getContext("webgl2");
  if (!gl) return;
  /** @type {number[]} */
  const slow = [
    gl.ACTIVE_TEXTURE,
    gl.VIEWPORT,
    gl.SCISSOR_BOX,
    gl.BLEND_SRC_RGB,
    gl.BLEND_DST_RGB,
    gl.BLEND_SRC_ALPHA,
    gl.BLEND_DST_ALPHA,
    gl.BLEND_EQUATION_RGB,
    gl.BLEND_EQUATION_ALPHA,
  ];
  const ask = gl.getParameter.bind(gl);
  const answers = new Map(slow.map((name) => [name, ask(name)]));
  gl.getParameter = (name) => answers.get(name) ?? ask(name);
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
  rememberGraphicsState();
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
