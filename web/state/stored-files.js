// Files inside stored values, as plain bytes and back. A backup needs that, and so does Safari in a private window.

/** @param {any} value */
const hasParts = (value) => Array.isArray(value) || value?.constructor === Object;

/** @param {any} value @param {any[]} parts In place of its own. */
const rebuilt = (value, parts) =>
  Array.isArray(value) ? parts : Object.fromEntries(Object.keys(value).map((key, index) => [key, parts[index]]));

/** @param {any} value @returns {Promise<any>} */
export async function withoutFiles(value) {
  if (hasParts(value)) return rebuilt(value, await Promise.all(Object.values(value).map(withoutFiles)));
  if (!(value instanceof Blob)) return value;
  return { $file: new Uint8Array(await value.arrayBuffer()), type: value.type, name: /** @type {File} */ (value).name };
}

/** @param {any} value @returns {any} */
export function withFiles(value) {
  if (value?.$file) return new File([value.$file], value.name ?? "", { type: value.type });
  return hasParts(value) ? rebuilt(value, Object.values(value).map(withFiles)) : value;
}

/**
 * Writes a value; if its files are refused, as bytes. Where files are taken, a list is read without reading them.
 * @template Value
 * @param {Value} value
 * @param {(value: Value) => Promise<unknown>} write
 */
export async function writeEitherWay(value, write) {
  try {
    await write(value);
  } catch {
    await write(await withoutFiles(value));
  }
}
