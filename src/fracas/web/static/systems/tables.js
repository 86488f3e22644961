// Reading and writing a system's tables by path. A file may hold anything anywhere, so nothing is taken for granted.

/**
 * @typedef {(string | number)[]} Path
 * @typedef {Record<string, unknown>} Tables
 */

/**
 * @param {unknown} value
 * @returns {value is Tables}
 */
export const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {unknown} tables
 * @param {Path} path
 * @returns {unknown}
 */
export const at = (tables, path) =>
  path.reduce(
    (inner, key) => (typeof inner === "object" ? new Map(Object.entries(inner ?? {})).get(String(key)) : undefined),
    tables,
  );

/**
 * A copy with the value in its place. Undefined takes a key or an item away.
 * @param {unknown} tables
 * @param {Path} path
 * @param {unknown} value
 * @returns {unknown}
 */
export function withValue(tables, path, value) {
  if (path.length === 0) return value;
  const [key, ...rest] = path;
  const inner = withValue(at(tables, [key]), rest, value);
  if (typeof key === "number") {
    const items = listOf(tables);
    return [...items.slice(0, key), ...(inner === undefined ? [] : [inner]), ...items.slice(key + 1)];
  }
  const entries = Object.entries({ ...(isTable(tables) ? tables : {}), [key]: inner });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

/**
 * @param {unknown} value
 * @returns {unknown[]}
 */
export const listOf = (value) => (value === undefined ? [] : [value].flat());

/** @param {unknown} value */
export const keysOf = (value) => (isTable(value) ? Object.keys(value) : []);

/**
 * The path of each value that is not itself a table.
 * @param {unknown} value
 * @returns {string[][]}
 */
export const leavesOf = (value) =>
  isTable(value) ? Object.entries(value).flatMap(([key, each]) => leavesOf(each).map((path) => [key, ...path])) : [[]];

/**
 * As the server names it in a mistake: die.faces[0].text
 * @param {Path} path
 */
export function nameOf(path) {
  const parts = path.map((key, index) => {
    if (typeof key === "number") return `[${key}]`;
    return index ? `.${key}` : key;
  });
  return parts.join("");
}
