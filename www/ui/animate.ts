/** Calls `show` at each frame with the share of the time gone, or once with 1 under reduced motion. Returns a way to stop. */
export function animate(milliseconds: number, show: (share: number) => void): () => void {
  const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : milliseconds;
  const start = performance.now();
  const step = (): void => {
    const share = duration ? Math.min((performance.now() - start) / duration, 1) : 1;
    show(share);
    if (share < 1) frame = requestAnimationFrame(step);
  };
  let frame = requestAnimationFrame(step);
  return () => cancelAnimationFrame(frame);
}
