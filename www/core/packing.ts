// Bytes as text, for files that travel inside a page or a script: gzip, then base 85. Links and saved
// state use base64.

import { breathe } from "./breathe.js";

export function toBase64(bytes: ArrayLike<number>): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** 85 characters, of which none means anything inside a script element or a string. See scripts/assets.mjs. */
const DIGITS: Uint8Array = Uint8Array.from({ length: 87 }, (_, index) => 37 + index).filter(
  (code) => !"<\\".includes(String.fromCharCode(code)),
);

const VALUES: Uint8Array = Uint8Array.from({ length: 256 }, (_, code) => DIGITS.indexOf(code));

/** Five digits make four bytes. */
function fromBase85(digits: Uint8Array): Uint8Array<ArrayBuffer> {
  const count = Math.floor(digits.length / 5);
  const words = new DataView(new ArrayBuffer(4 * count));
  const value = (at: number): number => VALUES[digits[at] as number] as number;
  for (let word = 0, at = 0; word < count; word++, at += 5) {
    const high = ((value(at) * 85 + value(at + 1)) * 85 + value(at + 2)) * 85 + value(at + 3);
    words.setInt32(4 * word, Math.imul(high, 85) + value(at + 4));
  }
  return new Uint8Array(words.buffer);
}

const QUOTE = 34;

/** Is given buffers that are no longer needed. */
type Free = (views: Uint8Array[]) => void;

/** Decodes what stands between the first two double quotes, chunk by chunk. */
function quotedBase85(into: WritableStream<BufferSource>, free: Free): WritableStream<Uint8Array> {
  const writer = into.getWriter();
  let quotes = 0;
  let leftOver: Uint8Array = new Uint8Array();
  return new WritableStream({
    async write(chunk) {
      // From a fast host the next chunk is always there, and they would all make one long task.
      await breathe();
      for (let start = 0; start < chunk.length && quotes < 2; ) {
        const quote = chunk.indexOf(QUOTE, start);
        const end = quote < 0 ? chunk.length : quote;
        if (quotes === 1) {
          const digits = new Uint8Array(leftOver.length + end - start);
          digits.set(leftOver);
          digits.set(chunk.subarray(start, end), leftOver.length);
          leftOver = digits.slice(digits.length - (digits.length % 5));
          const bytes = fromBase85(digits);
          await writer.write(bytes);
          free([digits, bytes]);
        }
        if (quote >= 0) quotes++;
        start = end + 1;
      }
      free([chunk]);
    },
    close: () => writer.close(),
    abort: (reason) => writer.abort(reason),
  });
}

/** The file in a script, as the script arrives. The checksum of gzip refuses anything else. */
export async function unpackScript(script: ReadableStream<Uint8Array>, free: Free = () => {}): Promise<Blob> {
  const gzip = new DecompressionStream("gzip");
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  await Promise.all([
    script.pipeTo(quotedBase85(gzip.writable, free)),
    gzip.readable.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) })),
  ]);
  const file = new Blob(chunks);
  free(chunks);
  return file;
}

export const unpack = (text: string): Promise<Blob> => unpackScript(new Blob(['"', text]).stream());

/** The pieces of one of `count` files that `weave` in scripts/site.mjs has joined. */
export function unweave(woven: Uint8Array<ArrayBuffer>, count: number, file: number): BlobPart[] {
  const [view, pieces] = [new DataView(woven.buffer), [] as BlobPart[]];
  for (let at = 0, turn = 0; at < woven.length; turn++) {
    const end = at + 2 + view.getUint16(at);
    if (turn % count === file) pieces.push(woven.subarray(at + 2, end));
    at = end;
  }
  return pieces;
}
