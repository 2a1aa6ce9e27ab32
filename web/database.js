// The library's records and long inputs, in IndexedDB. docs/formats.md lists the keys.

const STORE = "library";
/** In milliseconds. A tab that is frozen in a transaction keeps all others waiting. */
const PATIENCE = 10_000;

/**
 * @typedef {object} Found The database as a transaction finds it.
 * @property {{ key: string, text: string | null }[]} records Without a text, reading it failed.
 * @property {string[]} inputs
 *
 * @typedef {object} Changes
 * @property {string} inputKey
 * @property {Uint8Array<ArrayBuffer> | null} input
 * @property {string} recordKey Empty if no record is written.
 * @property {string} record
 * @property {string[]} removals
 */

const timeout = () => new DOMException("no answer", "TimeoutError");

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("kumiko", 2);
    opening.onupgradeneeded = ({ oldVersion }) => {
      // Version 1 held only inputs. Renaming its store is atomic, and needs no room for a copy.
      if (oldVersion === 0) opening.result.createObjectStore(STORE);
      else if (opening.transaction) opening.transaction.objectStore("inputs").name = STORE;
    };
    const timer = setTimeout(() => {
      reject(timeout());
      opening.onsuccess = () => opening.result.close();
    }, PATIENCE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      clearTimeout(timer);
      resolve(opening.result);
    };
  });
}

/**
 * Each transaction has a connection of its own, so one that the browser has broken is never used
 * again, and none stands in the way of a later release's upgrade.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore, keys: string[]) => Promise<T>} use
 * @returns {Promise<T>} Fulfilled only once the transaction has committed.
 */
async function withStore(mode, use) {
  const database = await open();
  try {
    const transaction = database.transaction(STORE, mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? timeout());
    });
    const store = transaction.objectStore(STORE);
    const timer = setTimeout(() => abort(transaction), PATIENCE);
    const used = (async () => {
      try {
        const keys = await resultOf(store.getAllKeys());
        clearTimeout(timer);
        return await use(store, keys.map(String));
      } catch (error) {
        abort(transaction);
        throw error;
      }
    })();
    const [result, end] = await Promise.allSettled([used, ended]);
    if (result.status === "rejected" && result.reason?.name !== "AbortError") throw result.reason;
    if (end.status === "rejected") throw end.reason;
    return used;
  } finally {
    database.close();
  }
}

/** @param {IDBTransaction} transaction */
function abort(transaction) {
  try {
    transaction.abort();
  } catch {
    // It has ended already.
  }
}

/**
 * A failed request leaves its transaction running.
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = (event) => {
      event.preventDefault();
      reject(request.error);
    };
  });
}

/**
 * Reads the records and commits what `decide` makes of them, all in one transaction.
 * @param {(found: Found) => Changes} decide
 */
export function transact(decide) {
  return withStore("readwrite", async (store, keys) => {
    /** @param {string} key */
    const readRecord = async (key) => ({ key, text: await resultOf(store.get(key)).then(String, () => null) });
    const records = await Promise.all(keys.filter((key) => key.startsWith("workspace.")).map(readRecord));
    const changes = decide({ records, inputs: keys.filter((key) => key.startsWith("input.")) });
    for (const key of changes.removals) store.delete(key);
    // WebKit's private windows refuse a Blob, but take an ArrayBuffer.
    if (changes.input) store.put(changes.input.buffer, changes.inputKey);
    if (changes.recordKey) store.put(changes.record, changes.recordKey);
    store.transaction.commit();
  });
}

/**
 * @param {string} key
 * @returns {Promise<Uint8Array<ArrayBuffer> | null>} Null only if the database says it has none.
 */
export async function readInput(key) {
  /** @type {ArrayBuffer | Blob | null} */
  const stored = await withStore("readonly", async (store, keys) =>
    keys.includes(key) ? resultOf(store.get(key)) : null,
  );
  // Version 1 stored Blobs.
  return stored && new Uint8Array(stored instanceof Blob ? await stored.arrayBuffer() : stored);
}
