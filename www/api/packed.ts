// Files travel as modules that are imported on first use, so that they need neither a URL nor a file
// system. scripts/package.mjs answers the `?packed` imports with the site's own files.

import { unpack } from "../core/packing.js";

export type Packed = Record<string, () => Promise<{ default: string }>>;

export async function unpacked(files: Packed, name: string): Promise<Uint8Array<ArrayBuffer>> {
  const load = Object.entries(files).find(([path]) => path.endsWith(`/${name}`))?.[1];
  if (!load) throw new Error(`the package does not include ${name}`);
  const file = await unpack((await load()).default);
  return new Uint8Array(await file.arrayBuffer());
}
