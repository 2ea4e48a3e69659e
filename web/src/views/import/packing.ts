/** Opens archives without reading them whole, and packs the files worth reading into pieces that Lambda accepts. */
import {
  BlobReader,
  BlobWriter,
  configure,
  type FileEntry,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { ApiError, type Schemas } from "@/api";
import { choose, shownName } from "./choosing";
import type { Given } from "./dropping";

// Lambda takes 6 MB, after base64 has added a third. The other two keep a piece quick to read.
const PIECE = { packed: 3_500_000, unpacked: 12_000_000, files: 400 };
const MOST_FILE_BYTES = 64_000_000;
const MOST_INNER_ZIP_BYTES = 1_000_000_000;
const MOST_BYTES = 8_000_000_000;
const MOST_FILES = 100_000;
const MOST_NESTING = 3;

configure({ useWebWorkers: false });

export interface Source {
  path: string;
  size: number;
  open(): Promise<Blob>;
}

export interface Unpacked {
  sources: Source[];
  skipped: Schemas["Skipped"][];
}

const refusal = (path: string, cause: string) => new ApiError("bad_file", `${shownName(path)}: ${cause}`);
const damaged = (path: string) => refusal(path, "The zip file is damaged or cut short. Download or export it again.");

async function startsWith(blob: Blob, ...bytes: number[]): Promise<boolean> {
  const start = new Uint8Array(await blob.slice(0, bytes.length).arrayBuffer());
  return bytes.every((byte, index) => start[index] === byte);
}

/** Stops at the size that the archive stated, which a zip bomb understates. */
async function extract(entry: FileEntry, archive: string): Promise<Blob> {
  if (entry.encrypted) throw refusal(archive, "The zip file is protected by a password. Unpack it first.");
  const chunks: BlobPart[] = [];
  let size = 0;
  function write(chunk: Uint8Array<ArrayBuffer>): void {
    size += chunk.length;
    if (size > entry.uncompressedSize) throw damaged(archive);
    chunks.push(chunk);
  }
  await entry.getData(new WritableStream({ write }), { checkSignature: true }).catch(() => {
    throw damaged(archive);
  });
  return new Blob(chunks);
}

async function contents(zip: Blob, path: string): Promise<Source[]> {
  const entries = await new ZipReader(new BlobReader(zip)).getEntries().catch(() => {
    throw damaged(path);
  });
  if (entries.some(({ filename }) => filename === "[Content_Types].xml" || filename === "mimetype")) {
    throw refusal(path, "This is a spreadsheet or a document. Save it as CSV, or use the file as it was exported.");
  }
  return entries
    .filter((entry) => !entry.directory)
    .map((entry) => ({
      path: entry.filename.replaceAll("\\", "/").replace(/^\.\//, ""),
      size: entry.uncompressedSize,
      open: () => extract(entry, path),
    }));
}

export async function unpack(given: Given[], signal: AbortSignal): Promise<Unpacked> {
  const found: Unpacked = { sources: [], skipped: [] };
  const skip = ({ path }: Source, reason: string) => found.skipped.push({ file: shownName(path), row: null, reason });
  let bytes = 0;

  async function addChosen(all: Source[], depth: number): Promise<void> {
    const { wanted, passedOver } = choose(all);
    for (const source of passedOver) skip(source, "Not a kind of file that holds records.");
    for (const source of wanted) await add(source, /\.zip$/i.test(source.path), depth);
  }

  async function add(source: Source, isZip: boolean, depth: number): Promise<void> {
    signal.throwIfAborted();
    bytes += depth || !isZip ? source.size : 0;
    if (bytes > MOST_BYTES || found.sources.length >= MOST_FILES) {
      throw new ApiError("too_large", "One import may hold 100,000 files and 8 GB at most.");
    }
    if (!isZip) {
      if (source.size > MOST_FILE_BYTES) skip(source, "One file may be 64 MB at most.");
      else found.sources.push(source);
    } else if (depth >= MOST_NESTING) throw refusal(source.path, "Archives may be nested 3 deep at most.");
    else if (depth && source.size > MOST_INNER_ZIP_BYTES) throw refusal(source.path, "Unpack the outer zip first.");
    else await addChosen(await contents(await source.open(), source.path), depth + 1);
  }

  const sources = given.map(({ path, file }) => ({ path, size: file.size, open: async () => file }));
  // A file given by itself is told by its content, whatever its name.
  for (const source of sources.filter(({ path }) => !path.includes("/"))) {
    await add(source, await startsWith(await source.open(), 0x50, 0x4b), 0);
  }
  await addChosen(
    sources.filter(({ path }) => path.includes("/")),
    0,
  );
  return found;
}

async function gzipped(blob: Blob): Promise<{ packed: Blob; unpacked: number }> {
  // Track files shrink to about a tenth.
  if (await startsWith(blob, 0x1f, 0x8b)) return { packed: blob, unpacked: blob.size * 10 };
  const packed = await new Response(blob.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return { packed, unpacked: blob.size };
}

async function zipped(files: { name: string; packed: Blob }[]): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter("application/zip"), { level: 0 });
  // A folder for each keeps like names apart.
  for (const [index, { name, packed }] of files.entries()) await writer.add(`${index}/${name}`, new BlobReader(packed));
  return writer.close();
}

/** Each piece, with how many of the sources have gone into the pieces so far. */
export async function* pieces(sources: Source[]): AsyncGenerator<{ piece: Blob; done: number }> {
  let files: { name: string; packed: Blob; unpacked: number }[] = [];
  for (const [index, source] of sources.entries()) {
    const file = { name: shownName(source.path), ...(await gzipped(await source.open())) };
    const packed = files.reduce((sum, each) => sum + each.packed.size, file.packed.size);
    const unpacked = files.reduce((sum, each) => sum + each.unpacked, file.unpacked);
    if (files.length && (packed > PIECE.packed || unpacked > PIECE.unpacked || files.length >= PIECE.files)) {
      yield { piece: await zipped(files), done: index };
      files = [];
    }
    files.push(file);
  }
  if (files.length) yield { piece: await zipped(files), done: sources.length };
}
