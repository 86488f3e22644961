// Files that are chosen or dropped, with those in folders, and sending them together.

import { Refusal, sendTo } from "../shared/server.js";

const MOST_BYTES = 25_000_000; // that go together, which is safely under what the server takes
const LIKELY = /^[^.]+$|\.(json|md|markdown|txt|csv|tsv|xlsx|xml)$/i;

/**
 * A folder also holds pictures and settings.
 * @param {string} path
 */
export const isLikely = (path) =>
  LIKELY.test(path.slice(path.lastIndexOf("/") + 1)) && !path.split("/").some((part) => /^(\.|~\$)/.test(part));

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const read = /** @type {FileSystemFileEntry} */ (entry);
    return isLikely(entry.fullPath) ? [await new Promise((got, failed) => read.file(got, failed))] : [];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader(),
    files = [];
  while (true) {
    /** @type {FileSystemEntry[]} It gives a hundred at a time. */
    const some = await new Promise((got, failed) => reader.readEntries(got, failed));
    if (!some.length) return files;
    for (const each of some) if (!each.name.startsWith(".")) files.push(...(await filesIn(each)));
  }
}

/**
 * The loose files, and then each folder's. Call it during the event, after which the browser takes them back.
 * @param {DataTransfer} dropped
 * @returns {Promise<{folder: string, files: File[]}[]>}
 */
export async function droppedFiles(dropped) {
  const items = [...dropped.items].filter((item) => item.kind === "file");
  const folders = items.map((item) => item.webkitGetAsEntry()).map((entry) => (entry?.isDirectory ? entry : null));
  const loose = items.flatMap((item, index) => (folders[index] ? [] : (item.getAsFile() ?? [])));
  const found = loose.length ? [{ folder: "", files: loose }] : [];
  for (const entry of folders) if (entry) found.push({ folder: entry.name, files: await filesIn(entry) });
  return found;
}

/**
 * As few lots as the server will take.
 * @param {File[]} files
 */
export function inLots(files) {
  /** @type {File[][]} */
  const lots = [];
  let size = Infinity;
  for (const file of files) {
    if (size + file.size > MOST_BYTES) [lots[lots.length], size] = [[], 0];
    lots[lots.length - 1].push(file);
    size += file.size + file.name.length;
  }
  return lots;
}

/**
 * @param {File[]} files
 * @param {Query} options
 */
export async function sendFiles(files, options) {
  // Sending a file that has been moved or changed since it was chosen would look like a lost connection.
  for (const file of files)
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new Refusal(`${file.name} can't be read. Choose it again.`);
      });
  if (files.length === 1) return sendTo("library", files[0], { file: files[0].name, ...options });
  const sizes = JSON.stringify(files.map(({ name, size }) => [name, size]));
  return sendTo("library", new Blob([`${sizes}\n`, ...files]), { several: true, ...options });
}
