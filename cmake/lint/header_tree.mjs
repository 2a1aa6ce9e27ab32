// Chooses what to precompile for tidy.mjs. The result is a tree: each precompiled header adds to
// its parent, and holds only what all of its sources include anyway. So it hides no missing #include.

/** @typedef {{ file: string, flags: string, includes: Set<string> }} Source */
/** @typedef {{ headers: string[], sources: Source[], parent?: Precompiled, depth: number }} Precompiled */

// Costs are in the time that a library's average header takes to read. Ours instantiate more templates.
const COST_OF_OWN_HEADER = 6;
const COST_OF_STARTING = 150;
const READINGS_TO_PRECOMPILE = 2;

/** @param {Source[]} sources */
const includedByAll = (sources) =>
  [...sources[0].includes].filter((header) => sources.every(({ includes }) => includes.has(header)));

/**
 * Greedily takes the header that saves most, and then does the same within its users, and the others.
 * @param {Source[]} sources
 * @param {Map<string, string>} candidates The headers that stand alone, and the names to include them by.
 * @param {(header: string) => boolean} isOwn
 * @returns {Precompiled[]} A parent comes before its children.
 */
export function headerTree(sources, candidates, isOwn) {
  /** @type {(header: string, among: Source[]) => Source[]} */
  const usersOf = (header, among) => among.filter(({ includes }) => includes.has(header));
  const choices = [...candidates.keys()].map((header) => ({
    header,
    brings: includedByAll(usersOf(header, sources)),
  }));
  /** @type {Precompiled[]} */
  const tree = [];

  /**
   * @param {Source[]} among
   * @param {Set<string>} known What the parent has read.
   * @param {Precompiled} [parent]
   */
  function grow(among, known, parent) {
    let best = { users: among, saving: 0 };
    for (const { header, brings } of choices) {
      const users = known.has(header) ? [] : usersOf(header, among);
      if (users.length <= READINGS_TO_PRECOMPILE) continue;
      const fresh = brings.filter((file) => !known.has(file));
      const cost = fresh.reduce((sum, file) => sum + (isOwn(file) ? COST_OF_OWN_HEADER : 1), 0);
      const saving = (users.length - READINGS_TO_PRECOMPILE) * cost - COST_OF_STARTING;
      if (saving > best.saving) best = { users, saving };
    }
    if (best.saving === 0) return;
    const shared = includedByAll(best.users);
    const headers = shared.filter((header) => !known.has(header)).flatMap((header) => candidates.get(header) ?? []);
    const node = { headers, sources: best.users, parent, depth: parent ? parent.depth + 1 : 0 };
    tree.push(node);
    grow(best.users, new Set(shared), node);
    grow(among.filter((source) => !best.users.includes(source)), known, parent);
  }

  grow(sources, new Set());
  return tree;
}
