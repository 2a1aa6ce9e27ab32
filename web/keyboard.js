// The keyboard goes to a hidden text field, never to SDL. The browser then does what only it can:
// layouts, dead keys, input methods, a phone's keyboard and its own shortcuts.

/** @import { Program, View } from "./kumiko.js" */
import { keyboardField as field } from "./elements.js";
import { wellFormed } from "./text.js";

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
 * @param {() => void} wake
 */
export function connectKeyboard(program, wake) {
  let composing = false;

  function takeTypedText() {
    if (field.value !== "") program.type(wellFormed(field.value));
    field.value = "";
    wake();
  }

  field.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === PROCESSED_BY_INPUT_METHOD) return;
    const { shiftKey, ctrlKey, altKey, metaKey } = event;
    if (program.press(keyName(event), shiftKey, ctrlKey, altKey, metaKey)) {
      event.preventDefault();
      wake();
    }
  });

  field.addEventListener("beforeinput", (event) => {
    if (composing) return;
    // The field's own history holds nothing but stray keystrokes.
    if (event.inputType.startsWith("history")) event.preventDefault();
    const key = KEY_FOR_INPUT_TYPE[event.inputType];
    if (key === undefined) return;
    event.preventDefault();
    program.press(key, false, false, false, false);
    wake();
  });

  field.addEventListener("input", () => {
    if (!composing) takeTypedText();
  });
  field.addEventListener("compositionstart", () => {
    composing = true;
    field.classList.add("composing");
  });
  field.addEventListener("compositionend", () => {
    composing = false;
    field.classList.remove("composing");
    takeTypedText();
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
  field.style.left = `${Math.max(0, Math.min(view.caretLeft, innerWidth - 2))}px`;
  field.style.top = `${Math.max(0, Math.min(view.caretTop, innerHeight - view.caretHeight))}px`;
  field.style.height = `${view.caretHeight}px`;
  field.style.colorScheme = view.isDark ? "dark" : "light";
}
