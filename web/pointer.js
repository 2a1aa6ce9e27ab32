// SDL reads the mouse, the wheel and touches. This adds what it leaves out.

/** @import { Program } from "./kumiko.js" */
import { canvas, keyboardField as field } from "./elements.js";

// Capturing listeners run before SDL's, and the others after them.
const before = { capture: true };

/**
 * Lets a selection or a divider be dragged past the window's edge. Once SDL has seen the mouse
 * leave, ImGui never hears of the release, so during a drag SDL is shown the nearest point inside.
 * Pointer capture is no help: WebKit then reports that the mouse has left at every release.
 */
function keepDragsInside() {
  /** @type {Set<number>} */
  const heldButtons = new Set();
  const send = (/** @type {string} */ type, /** @type {MouseEventInit} */ details) =>
    canvas.dispatchEvent(new MouseEvent(type, { bubbles: true, ...details }));
  const inside = (/** @type {number} */ at, /** @type {number} */ size) => Math.max(0, Math.min(at, size - 2));

  /** @param {MouseEvent} event */
  function follow(event) {
    if (!event.isTrusted || heldButtons.size === 0) return;
    if (event.buttons === 0) {
      // The release went elsewhere: to a context menu, another window, or the page around a frame.
      for (const button of heldButtons) send("mouseup", { button });
      return;
    }
    event.stopPropagation();
    send("mousemove", {
      clientX: inside(event.clientX, canvas.clientWidth),
      clientY: inside(event.clientY, canvas.clientHeight),
    });
  }

  canvas.addEventListener("mousedown", ({ button }) => heldButtons.add(button));
  addEventListener("mouseup", ({ button }) => heldButtons.delete(button), before);
  for (const type of /** @type {const} */ (["mousemove", "mouseenter", "mouseleave"])) {
    addEventListener(type, follow, before);
  }
}

/**
 * @param {Program} program
 * @param {() => void} wake
 * @param {boolean} isMac
 */
export function connectPointer(program, wake, isMac) {
  keepDragsInside();
  const noteModifiers = (/** @type {MouseEvent} */ event) =>
    program.setModifiers(event.shiftKey, isMac ? event.metaKey : event.ctrlKey);
  addEventListener("mousedown", noteModifiers, before);
  addEventListener(
    "wheel",
    (event) => {
      noteModifiers(event);
      // This is the browser's zoom, which SDL would cancel.
      if (event.ctrlKey || event.metaKey) event.stopPropagation();
    },
    before,
  );

  canvas.addEventListener("pointerdown", () => {
    // What an input method has composed belongs where the caret was.
    if (field.classList.contains("composing")) field.blur();
  });
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    field.inputMode = "text";
    field.focus({ preventScroll: true });
  });

  // The program has menus of its own.
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  // A browser lets a page copy, or raise the keyboard, only while it handles the click.
  for (const type of ["mousedown", "mouseup", "touchstart", "touchend"]) {
    addEventListener(type, () => {
      program.catchUp();
      // The text that a menu copies is written by the first slice of work.
      if (program.isBusy()) program.work();
      wake();
    });
  }
  addEventListener("touchend", (event) => {
    if (event.target !== canvas) return;
    const inputMode = program.view().pressedInEditor ? "text" : "none";
    // A phone looks at the mode again only when the field gains the focus.
    if (field.inputMode !== inputMode) field.blur();
    field.inputMode = inputMode;
    field.focus({ preventScroll: true });
  });

  for (const type of ["mousemove", "mouseleave", "wheel", "touchmove", "touchcancel"]) {
    canvas.addEventListener(type, wake, { passive: true });
  }
}
