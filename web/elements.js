/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html has no ${type.name} #${id}`);
  return found;
}

export const canvas = element("canvas", HTMLCanvasElement);
export const keyboardField = element("keyboard", HTMLTextAreaElement);
export const statusLine = element("status", HTMLElement);
export const saveStatus = element("save-status", HTMLElement);
export const announcement = element("announcement", HTMLElement);
export const caretLine = element("caret-line", HTMLElement);
export const spokenSchema = element("spoken-schema", HTMLElement);
export const spokenInput = element("spoken-input", HTMLElement);
export const spokenProblems = element("spoken-problems", HTMLElement);
export const spokenResults = element("spoken-results", HTMLElement);
export const spokenStages = element("spoken-stages", HTMLElement);
export const spokenInspector = element("spoken-inspector", HTMLElement);
export const filePicker = element("picker", HTMLInputElement);
export const loadingBar = element("loading", HTMLProgressElement);
export const cover = element("cover", HTMLElement);
export const coverMessage = element("message", HTMLElement);
export const rescued = element("rescued", HTMLElement);
export const rescuedSchema = element("rescued-schema", HTMLTextAreaElement);
export const rescuedInput = element("rescued-input", HTMLTextAreaElement);
