const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Half of a surrogate pair has no form in UTF-8, and becomes U+FFFD.
 * @param {string} text
 */
export const toBytes = (text) => encoder.encode(text);

/** @param {Uint8Array} bytes */
export const toText = (bytes) => decoder.decode(bytes);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
