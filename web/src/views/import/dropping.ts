/** The files that were dropped, with the contents of any folders. */
import { ApiError } from "@/api";

export interface Given {
  path: string;
  file: File;
}

const MOST_FILES = 100_000;

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  const children: FileSystemEntry[] = [];
  for (let batch = await next(); batch.length; batch = await next()) children.push(...batch);
  return children;
}

async function gather(entry: FileSystemEntry, into: Given[]): Promise<void> {
  if (into.length >= MOST_FILES) throw new ApiError("too_large", "A folder may hold 100,000 files at most.");
  if (entry.isDirectory) {
    for (const child of await childrenOf(entry as FileSystemDirectoryEntry)) await gather(child, into);
  } else {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    into.push({ path: entry.fullPath.slice(1), file });
  }
}

export const picked = (files: File[]): Given[] => files.map((file) => ({ path: file.name, file }));

/** Call it during the drop event: the browser empties the transfer afterwards. */
export async function dropped(transfer: DataTransfer): Promise<Given[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return picked([...transfer.files]);
  const given: Given[] = [];
  for (const entry of entries) await gather(entry, given);
  return given;
}
