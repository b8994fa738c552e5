// The form in which the site's files travel. These tests need no browser.

import { expect, test } from "@playwright/test";
import { asScript } from "../../scripts/assets.mjs";
import { unpackScript } from "../../www/core/packing";

function inChunks(text: string, size: number): ReadableStream<Uint8Array> {
  const bytes = Buffer.from(text);
  return new ReadableStream({
    start(output) {
      for (let at = 0; at < bytes.length; at += size) output.enqueue(bytes.subarray(at, at + size));
      output.close();
    },
  });
}

const content = (length: number): Buffer => Buffer.from(Array.from({ length }, (_, at) => 255 - 37 * at));

test("a file is unpacked whatever its length, and wherever the chunks end", async () => {
  for (const length of [0, 1, 2, 3, 300]) {
    for (const size of [1, 3, 7, 1000]) {
      for (const path of ["model", "data.gz"]) {
        const file = await unpackScript(inChunks(asScript(path, content(length)), size));
        expect(Buffer.from(await file.arrayBuffer())).toEqual(content(length));
      }
    }
  }
});

test("a page, half a script and a changed script are refused", async () => {
  const script = asScript("data.gz", content(300));
  const changed = script.slice(0, 200) + script.slice(205, 210) + script.slice(205);
  for (const text of ['<html lang="en">', script.slice(0, 200), changed]) {
    await expect(unpackScript(inChunks(text, 64))).rejects.toThrow();
  }
});
