// Where the page keeps workspaces; docs/formats.md lists the keys. Local storage is written at once,
// so the text is safe before it is evaluated. Large inputs would not fit there, and go to IndexedDB.

const PREFIX = "kumiko.";
const LAST_SHOWN = `${PREFIX}shown`;
const INPUTS = "inputs";

/**
 * A browser may refuse even to look, as in a frame of another site.
 * @template T
 * @param {() => T} look
 * @param {T} otherwise
 */
function attempt(look, otherwise) {
  try {
    return look();
  } catch {
    return otherwise;
  }
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>} Settled when the transaction has ended.
 */
function withInputs(mode, ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("kumiko", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(INPUTS);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(INPUTS, mode);
        const request = ask(transaction.objectStore(INPUTS));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}

export class PageStorage {
  /** Large inputs that are on their way to IndexedDB, or did not get there. @type {Map<string, Blob>} */
  #unsaved = new Map();
  /** @type {(message: string) => void} */
  onFailure = () => {};

  keys() {
    const all = attempt(() => Object.keys(localStorage), []);
    return all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  /** @param {string} key */
  read(key) {
    return attempt(() => localStorage.getItem(PREFIX + key), null);
  }

  /**
   * @param {string} key
   * @param {string} text
   * @returns {string | null} Why it failed.
   */
  write(key, text) {
    try {
      localStorage.setItem(PREFIX + key, text);
      return null;
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError"
        ? "the browser's storage is full. Delete some earlier work in the File menu"
        : "the browser does not let this page store anything";
    }
  }

  /** @param {string} key */
  remove(key) {
    attempt(() => localStorage.removeItem(PREFIX + key), undefined);
  }

  /**
   * @param {string} key
   * @param {Uint8Array<ArrayBuffer>} bytes A view of the program's memory.
   */
  writeLarge(key, bytes) {
    const blob = new Blob([bytes]);
    this.#unsaved.set(key, blob);
    withInputs("readwrite", (store) => store.put(blob, key)).then(
      () => this.#unsaved.delete(key),
      () => this.onFailure("The browser has no room for this input, so it will be gone after a reload."),
    );
  }

  /** @param {string} key */
  async readLarge(key) {
    try {
      const blob = this.#unsaved.get(key) ?? (await withInputs("readonly", (store) => store.get(key)));
      return new Uint8Array(await blob.arrayBuffer());
    } catch {
      return null;
    }
  }

  /** @param {string} key */
  removeLarge(key) {
    this.#unsaved.delete(key);
    withInputs("readwrite", (store) => store.delete(key)).catch(() => {});
  }

  hasUnsavedInput() {
    return this.#unsaved.size > 0;
  }

  lastShown() {
    return attempt(() => sessionStorage.getItem(LAST_SHOWN), null);
  }

  /** @param {string} id */
  setLastShown(id) {
    attempt(() => sessionStorage.setItem(LAST_SHOWN, id), undefined);
  }
}
