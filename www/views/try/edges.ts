import { html, svg, type TemplateResult } from "lit";

const DIRECTIONS = 8;

/** Edges are drawn in this many steps of brightness, a path for each. */
const SHADES = 5;

/** The front end's grid. Each line lies along an edge, and is as bright as the edge is strong. */
export function edges(label: string, values: number[] = []): TemplateResult {
  const side = Math.sqrt(values.length / DIRECTIONS) || 1;
  const strongest = Math.max(...values, 1e-6);
  const paths = Array.from({ length: SHADES + 1 }, () => "");
  for (const [index, value] of values.entries()) {
    // The front end evens out strong and weak edges, which would hide the shape from the eye.
    const shade = Math.round(SHADES * (Math.max(value, 0) / strongest) ** 4);
    const cell = Math.floor(index / DIRECTIONS);
    const turn = (2 * Math.PI * index) / DIRECTIONS;
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    // An edge faces the ink, so a stroke's two sides stand apart.
    const [x, y] = [(cell % side) + 0.5 - 0.15 * cos, Math.floor(cell / side) + 0.5 - 0.15 * sin];
    const end = (reach: number): string => `${(x + reach * sin).toFixed(2)} ${(y - reach * cos).toFixed(2)}`;
    paths[shade] += `M${end(0.38)}L${end(-0.38)}`;
  }
  return html`<svg class="edges" viewBox="-0.4 -0.4 ${side + 0.8} ${side + 0.8}" role="img" aria-label=${label}>
    ${paths.slice(1).map((path, shade) => svg`<path d=${path} stroke-opacity=${((shade + 1) / SHADES) ** 1.3} />`)}
  </svg>`;
}
