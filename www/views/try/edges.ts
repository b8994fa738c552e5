import { html, type TemplateResult } from "lit";

const DIRECTIONS = 8;

/** The front end's grid. Each line lies along an edge, and is as long as the edge is strong. */
export function edges(label: string, values: number[] = []): TemplateResult {
  const side = Math.sqrt(values.length / DIRECTIONS) || 1;
  const strongest = Math.max(...values, 1e-6);
  const line = (value: number, index: number): string => {
    // The front end ends with a square root, which this undoes.
    const half = 0.6 * (Math.max(value, 0) / strongest) ** 2;
    if (half < 0.05) return "";
    const cell = Math.floor(index / DIRECTIONS);
    const turn = (2 * Math.PI * index) / DIRECTIONS;
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    // An edge faces the ink, so a stroke's two sides stand apart.
    const [x, y] = [(cell % side) + 0.5 - 0.2 * cos, Math.floor(cell / side) + 0.5 - 0.2 * sin];
    const end = (sign: number): string =>
      `${(x + sign * half * sin).toFixed(2)} ${(y - sign * half * cos).toFixed(2)}`;
    return `M${end(1)}L${end(-1)}`;
  };
  return html`<svg class="edges" viewBox="-0.4 -0.4 ${side + 0.8} ${side + 0.8}" role="img" aria-label=${label}>
    <path d=${values.map(line).join("")} />
  </svg>`;
}
