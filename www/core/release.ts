/**
 * Frees buffers now, by posting them to nobody. The collector may wait until a run has passed its peak, and
 * after `buffer.transfer(0)` Chromium keeps the bytes of any buffer that one of its own APIs has seen.
 */
export function release(views: ArrayBufferView[]): void {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, [...new Set(views.map((view) => view.buffer))]);
  port1.close();
  port2.close();
}
