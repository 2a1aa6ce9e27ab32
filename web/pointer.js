// SDL reads the mouse, the wheel and touches. This adds what it leaves out.

/** @import { Program } from "./kumiko.js" */
import { canvas, keyboardField as field } from "./elements.js";

/**
 * @param {Program} program
 * @param {() => void} wake
 * @param {boolean} isMac
 */
export function connectPointer(program, wake, isMac) {
  // Capturing listeners run before SDL's, and the others after them.
  const before = { capture: true };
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

  canvas.addEventListener("pointerdown", (event) => {
    // A selection or a divider can be dragged past the window's edge.
    if (event.pointerType === "mouse") canvas.setPointerCapture(event.pointerId);
    // What an input method has composed belongs where the caret was.
    if (field.classList.contains("composing")) field.blur();
  });
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    field.inputMode = "text";
    field.focus({ preventScroll: true });
  });

  // A browser lets a page copy, or raise the keyboard, only while it handles the click.
  for (const type of ["mousedown", "mouseup", "touchstart", "touchend"]) {
    addEventListener(type, () => {
      program.catchUp();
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
