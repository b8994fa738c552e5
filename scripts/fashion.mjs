// Remakes assets/fashion-mnist from the full set: node scripts/fashion.mjs FOLDER

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { fail, root } from "./shell.mjs";

/** The sample is the start of each file. */
const COUNTS = { train: 10_000, t10k: 2_000 };

const CLASSES = "T-shirt,Trouser,Pullover,Dress,Coat,Sandal,Shirt,Sneaker,Bag,Ankle boot".split(",");

const source = process.argv[2] ?? fail("Give the folder that holds Fashion-MNIST's four .gz files.");
const target = join(root, "assets", "fashion-mnist");
mkdirSync(target, { recursive: true });
for (const [part, count] of Object.entries(COUNTS)) {
  for (const name of [`${part}-images-idx3-ubyte.gz`, `${part}-labels-idx1-ubyte.gz`]) {
    const whole = gunzipSync(readFileSync(join(source, name)));
    const header = 4 + 4 * whole.readUInt8(3);
    const sampleSize = (whole.length - header) / whole.readUInt32BE(4);
    whole.writeUInt32BE(count, 4);
    writeFileSync(join(target, name), gzipSync(whole.subarray(0, header + count * sampleSize), { level: 9 }));
  }
}

const header = `{'descr': '|S10', 'fortran_order': False, 'shape': (${CLASSES.length},), }`.padEnd(117);
const names = CLASSES.map((name) => name.padEnd(10, "\0")).join("");
writeFileSync(join(target, "class-names.npy"), `\x93NUMPY\x01\0\x76\0${header}\n${names}`, "latin1");
