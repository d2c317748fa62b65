// Turns a folder into few files to send: a form takes only so many, and one import should hold them all.

const BLOCK = 512; // bytes, in a tar file
const LONGEST_NAME = 100;

const encoder = new TextEncoder();

/** Each file in a drop, as {path, file}, from any depth of folder. */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.length) return [...transfer.files].map((file) => ({ path: file.name, file }));
  return (await Promise.all(entries.map(filesIn))).flat();
}

async function filesIn(entry) {
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) }];
  const reader = entry.createReader();
  const found = [];
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) found.push(...some);
  return (await Promise.all(found.map(filesIn))).flat();
}

function tarHeader(path, size) {
  let name = [...path];
  while (encoder.encode(name.join("")).length > LONGEST_NAME) name = name.slice(1);
  const header = new Uint8Array(BLOCK);
  const write = (text, at) => header.set(encoder.encode(text), at);
  write(name.join(""), 0);
  write(size.toString(8).padStart(11, "0"), 124);
  write("        0", 148); // The checksum counts as spaces; then the type, a plain file.
  write("ustar\x0000", 257);
  write(`${header.reduce((sum, byte) => sum + byte).toString(8).padStart(6, "0")}\0`, 148);
  return header;
}

/** One tar file named after the folder, and beside it any zip files, which cannot be read from inside another. */
export function bundle(found) {
  const shown = found.filter(({ path }) => !/(^|\/)\./.test(path)).sort((one, other) => one.path.localeCompare(other.path));
  const isZip = ({ path }) => /\.zip$/i.test(path);
  const loose = shown.filter((one) => !isZip(one));
  const folders = new Set(loose.map(({ path }) => path.split("/")[0]));
  const parts = loose.flatMap(({ path, file }) => [
    tarHeader(folders.size === 1 ? path.slice(path.indexOf("/") + 1) : path, file.size),
    file,
    new Uint8Array(-file.size & (BLOCK - 1)),
  ]);
  const name = folders.size === 1 ? [...folders][0] : `${loose.length} files`;
  const tar = loose.length ? [new File([...parts, new Uint8Array(2 * BLOCK)], name)] : [];
  return [...tar, ...shown.filter(isZip).map(({ file }) => file)];
}
