// The site's files, found beside the script wherever it is hosted.

const base = document.currentScript instanceof HTMLScriptElement ? document.currentScript.src : location.href;

/** The bytes of `assets/<path>`. Content types are ignored, as hosts get them wrong. */
export async function asset(path: string): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const response = await fetch(new URL(`assets/${path}`, base));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new Error(`cannot download ${path}: ${error instanceof Error ? error.message : error}`);
  }
}
