import { dataLimits, type Import } from "../../pkg/core.js";

/** `test` marks a file that the user gave as test data. */
export type DataFile = { path: string; file: Blob; test?: boolean };

export async function gather(files: DataFile[], into: Import): Promise<void> {
  const { bytes } = dataLimits();
  if (files.reduce((sum, { file }) => sum + file.size, 0) > bytes) {
    throw new Error(`the data files are larger than the limit of ${bytes / 1e6} MB`);
  }
  for (const { path, file, test = false } of [...files].sort(byPath)) {
    into.addFile(path, new Uint8Array(await file.arrayBuffer()), test);
  }
}

/** Name by name down the path, as `qrc` walks a folder, so that a seed gives the same split in both. */
function byPath(a: DataFile, b: DataFile): number {
  const key = ({ path }: DataFile): string => path.replaceAll("/", "\0");
  return key(a) < key(b) ? -1 : 1;
}
