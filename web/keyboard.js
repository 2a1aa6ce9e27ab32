// The keyboard goes to a hidden text field, never to SDL. The browser then does what only it can:
// layouts, dead keys, input methods, a phone's keyboard and its own shortcuts.

/** @import { Program, View } from "./kumiko.js" */
import { keyboardField as field } from "./elements.js";
import { toBytes } from "./text.js";

/** The key code of a key that an input method has taken. */
const PROCESSED_BY_INPUT_METHOD = 229;

/**
 * Edits that a phone's keyboard announces without a key event, as the keys that make them.
 * @type {Record<string, string | undefined>}
 */
const KEY_FOR_INPUT_TYPE = {
  deleteContentBackward: "Backspace",
  deleteContentForward: "Delete",
  insertLineBreak: "Enter",
  insertParagraph: "Enter",
};

/**
 * On a layout without Latin letters, shortcuts go by the key's position.
 * @param {KeyboardEvent} event
 */
function keyName({ key, code }) {
  if (key.length > 1) return key;
  return (key > "~" && code.startsWith("Key") ? code.slice(-1) : key).toLowerCase();
}

/**
 * @param {Program} program
 * @param {(editTime?: number) => void} wake
 */
export function connectKeyboard(program, wake) {
  let composing = false;

  /** @type {number | undefined} */
  let keyTime;

  /** @param {Event} event */
  function takeTypedText(event) {
    if (field.value !== "") program.type(toBytes(field.value));
    field.value = "";
    wake(keyTime ?? event.timeStamp);
    keyTime = undefined;
  }

  field.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === PROCESSED_BY_INPUT_METHOD) return;
    const { shiftKey, ctrlKey, altKey, metaKey } = event;
    keyTime = event.timeStamp;
    if (program.press(keyName(event), shiftKey, ctrlKey, altKey, metaKey)) {
      event.preventDefault();
      wake(keyTime);
    }
  });
  field.addEventListener("keyup", () => (keyTime = undefined));

  field.addEventListener("beforeinput", (event) => {
    if (composing) return;
    // The field's own history holds nothing but stray keystrokes.
    if (event.inputType.startsWith("history")) event.preventDefault();
    const key = KEY_FOR_INPUT_TYPE[event.inputType];
    if (key === undefined) return;
    event.preventDefault();
    program.press(key, false, false, false, false);
    wake(event.timeStamp);
  });

  field.addEventListener("input", (event) => {
    if (!composing) takeTypedText(event);
  });
  field.addEventListener("compositionstart", () => {
    composing = true;
    field.classList.add("composing");
  });
  field.addEventListener("compositionend", (event) => {
    composing = false;
    field.classList.remove("composing");
    takeTypedText(event);
  });

  for (const type of ["focus", "blur"]) {
    field.addEventListener(type, () => {
      program.setHasKeyboard(type === "focus");
      wake();
    });
  }
}

/**
 * Keeps the field at the caret, where an input method will open its window.
 * @param {View} view
 */
export function followCaret(view) {
  field.ariaLabel = view.focusTitle;
  field.style.left = `${Math.max(0, Math.min(view.caret.x, innerWidth - 2))}px`;
  field.style.top = `${Math.max(0, Math.min(view.caret.y, innerHeight - view.caret.height))}px`;
  field.style.height = `${view.caret.height}px`;
  field.style.colorScheme = view.isDark ? "dark" : "light";
}
