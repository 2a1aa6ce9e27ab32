/**
 * Half of a surrogate pair has no form in UTF-8, and would swallow the character after it.
 * @param {string} text
 */
export function wellFormed(text) {
  return text.replace(/\p{Surrogate}/gu, "\uFFFD");
}
