// An entry of its own, so that only bundles that ask for MNIST hold its 11 MB.

import { type Packed, unpacked } from "./packed.js";

const files = import.meta.glob("../../assets/mnist/*.gz", { query: "?packed" }) as Packed;

/** MNIST's four files, for `train`. By Y. LeCun and C. Cortes, from NIST data; CC BY-SA 3.0. */
export function mnist(): Promise<File[]> {
  const names = Object.keys(files).map((path) => path.replace(/.*\//, ""));
  return Promise.all(names.map(async (name) => new File([await unpacked(files, name)], name)));
}
