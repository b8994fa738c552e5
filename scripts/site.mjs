// Builds dist/ from www/, pkg/ and assets/.

import { mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "vite";
import { asScript, assets, FULL_CORES, pack } from "./assets.mjs";
import { hash, read, root } from "./shell.mjs";

const IN_SINGLE_FILE = /^(models\/|results\/|mnist-sample\/)/;

/** Bytes of one core that are woven in before the other's. */
const PIECE = 8192;

/**
 * A server may be reading the folder, so a file appears whole or not at all.
 * @type {(path: string, content: string | Buffer) => void}
 */
function write(path, content) {
  const file = join(root, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.part`, content);
  renameSync(`${file}.part`, file);
}

/**
 * Nearly equal files as one: a piece of each in turn, after its length. The pieces lie within gzip's
 * window of 32 KB, so the second file costs little more than its differences.
 * @param {Buffer[]} files
 */
function weave(files) {
  const turns = Math.ceil(Math.max(...files.map((bytes) => bytes.length)) / PIECE);
  const pieces = Array.from({ length: turns }, (_, turn) =>
    files.map((bytes) => bytes.subarray(turn * PIECE, (turn + 1) * PIECE)),
  );
  return Buffer.concat(pieces.flat().flatMap((piece) => [Buffer.of(piece.length >> 8, piece.length), piece]));
}

/** @type {(files: [string, Buffer][], script: string) => string} */
function inlined(files, script) {
  const cores = files.filter(([path]) => FULL_CORES.includes(path));
  /** @type {[string, Buffer]} */
  const woven = [cores.map(([path]) => path).join(" "), weave(cores.map(([, bytes]) => bytes))];
  const blocks = [woven, ...files.filter(([path]) => IN_SINGLE_FILE.test(path))].map(
    ([path, bytes]) => `<script type="text/plain" data-asset="${path}">${pack(path, bytes)}</script>`,
  );
  // Inside a script, HTML gives a meaning to these three sequences.
  const safe = script.replace(/<(?=!--|\/?script)/gi, "\\x3c");
  const state = '<script id="saved-state" type="application/json"></script>';
  return [state, ...blocks, `<script>${safe}</script>`].join("\n");
}

/**
 * The code of www/main.ts with all that the two entries share, and the code of www/later.ts. They find
 * each other's exports in `QuantumReservoir.chunks`.
 */
async function bundle() {
  const built = await build({ root, logLevel: "warn", build: { write: false } });
  const outputs = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
  const chunks = outputs.filter((output) => output.type === "chunk");
  /** @param {string} name */
  const entry = (name) => chunks.filter((chunk) => chunk.isEntry && chunk.name === name);
  const shared = chunks.filter((chunk) => !chunk.isEntry).sort((a, b) => a.imports.length - b.imports.length);
  /** @param {typeof chunks} part */
  const joined = (part) =>
    part
      .map(({ code, fileName, name }) => {
        const exports = name === "main" ? "QuantumReservoir" : `QuantumReservoir.chunks["./${fileName}"]={}`;
        return `(function(exports,require){"use strict";${code}\n})(${exports},(name)=>QuantumReservoir.chunks[name]);`;
      })
      .join("\n");
  return { first: joined([...shared, ...entry("main")]), later: joined(entry("later")) };
}

/**
 * Writes the assets first and the pages last, and removes nothing, so that the folder works at every moment.
 * @param {string} [out] the folder to build, inside the checkout
 * @param {[path: string, bytes: Buffer][]} [files]
 * @returns {Promise<Record<string, string>>} each asset's address in the folder
 */
export async function buildSite(out = "dist", files = assets()) {
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @type {(path: string, content: string | Buffer, ending?: string) => void} */
  const add = (path, content, ending = "") => {
    addresses[path] = `assets/${hash(content)}/${path}${ending}`;
    write(`${out}/${addresses[path]}`, content);
  };
  for (const [path, bytes] of files) {
    // The notices of the datasets are for people to read.
    if (path.endsWith(".md")) add(path, bytes);
    else add(path, asScript(path, bytes), ".js");
  }

  const code = await bundle();
  // Either script may be run twice. The byte-order mark makes it UTF-8 whatever the host says.
  const later = `if(!customElements.get("qr-share")){${code.later}}`;
  add("later.js", `\ufeff${later}`);
  const globals = `var QuantumReservoir={chunks:{}};const ASSET_ADDRESSES=${JSON.stringify(addresses)};`;
  const script = `if(!customElements.get("quantum-reservoir")){${globals}${code.first}}`;
  write(`${out}/quantum-reservoir.js`, `\ufeff${script}`);
  write(`${out}/service-worker.js`, read("www", "service-worker.js"));

  /** @param {string} scripts */
  const page = (scripts) => String(read("index.html")).replace(/<script .*<\/script>/, () => scripts);
  write(`${out}/index.html`, page(`<script src="quantum-reservoir.js?v=${hash(script)}"></script>`));
  write(`${out}/quantum-reservoir.html`, page(inlined(files, `${script}\n${later}`)));
  return addresses;
}

/**
 * The folders in dist/ with the assets of earlier builds.
 * @param {Record<string, string>} addresses those of this build
 */
export function oldAssets(addresses) {
  const current = Object.values(addresses).map((address) => address.split("/")[1]);
  const old = readdirSync(join(root, "dist", "assets")).filter((folder) => !current.includes(folder));
  return old.map((folder) => join(root, "dist", "assets", folder));
}
