// The circuit diagram: the encoding, then one period.

import { css, html, nothing, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import type { Circuit, Gate } from "../../../pkg/core.js";
import { number } from "../../ui/format";
import type { Table } from "../../ui/table";

/** A CNOT, an Rz on its target and the same CNOT again: together, a rotation about ZZ. */
type Bond = { gate: "zz"; control: number; qubit: number; angle: number };
type Shown = Gate | Bond;

const ROW = 28;
const TOP = 26;
const LEFT = 50;
const WIDTHS = { u3: 98, rx: 32, ry: 32, rz: 32, cx: 18, zz: 13 };
const NAMES = { u3: "U", rx: "Rx", ry: "Ry", rz: "Rz", cx: "CNOT", zz: "ZZ" };

export const diagramStyles = css`
  .circuit { display: block; width: 100%; }
  .circuit text { fill: var(--ink); font-size: 12px; font-variant-numeric: tabular-nums; }
  .circuit .aside { fill: var(--muted); }
  .circuit .wire { fill: none; stroke: var(--edge); }
  .circuit .period { fill: var(--sunken); }
  .circuit g rect { fill: var(--surface); stroke: var(--ink); stroke-width: 1.25; }
  .circuit .u3 rect { stroke: var(--series-2); }
  .circuit :is(.rx, .ry) rect { stroke: var(--series-1); }
  .circuit .rz rect { stroke: var(--accent); }
  .circuit :is(.zz, .cx) { fill: var(--accent); stroke: var(--accent); stroke-width: 1.5; }
  .circuit .target { fill: var(--surface); }
  .circuit .dial { fill: none; stroke: var(--ink); }
`;

function withBonds(gates: Gate[]): Shown[] {
  const shown: Shown[] = [];
  for (const gate of gates) {
    const [first, middle] = [shown.at(-2), shown.at(-1)];
    const closes =
      gate.gate === "cx" &&
      first?.gate === "cx" &&
      first.control === gate.control &&
      first.qubit === gate.qubit;
    if (closes && middle?.gate === "rz" && middle.qubit === gate.qubit) {
      shown.splice(-2, 2, { ...gate, gate: "zz", angle: middle.angle });
    } else shown.push(gate);
  }
  return shown;
}

const qubitsOf = (gate: Shown): number[] => ("control" in gate ? [gate.control, gate.qubit] : [gate.qubit]);

const anglesOf = (gate: Shown): number[] =>
  gate.gate === "u3" ? [gate.theta, gate.phi] : "angle" in gate ? [gate.angle] : [];

const y = (qubit: number): number => TOP + (qubit + 0.5) * ROW;

/** Each gate as far left as the wires that it crosses allow. */
function place(gates: Shown[], qubits: number, start: number): { drawn: SVGTemplateResult[]; end: number } {
  const free = new Array<number>(qubits).fill(start);
  const drawn = gates.map((gate) => {
    const [low, high] = [Math.min(...qubitsOf(gate)), Math.max(...qubitsOf(gate)) + 1];
    const [left, width] = [Math.max(...free.slice(low, high)), WIDTHS[gate.gate]];
    free.fill(left + width, low, high);
    const angles = anglesOf(gate).map(number).join(", ");
    return svg`<g class=${gate.gate} transform="translate(${left + width / 2} ${y(gate.qubit)})">
      <title>${NAMES[gate.gate]}${angles && `(${angles})`} on ${qubitsOf(gate).join(" and ")}</title>
      ${symbol(gate)}
    </g>`;
  });
  return { drawn, end: Math.max(...free) };
}

function symbol(gate: Shown): SVGTemplateResult {
  if ("control" in gate) {
    const reach = (gate.control - gate.qubit) * ROW;
    const target = svg`<circle class="target" r="6" /><path d="M-6 0H6M0 -6V6" />`;
    return svg`<path d="M0 0V${reach}" /><circle cy=${reach} r="3" />
      ${gate.gate === "cx" ? target : svg`<circle r="3" />`}`;
  }
  const width = WIDTHS[gate.gate] - 6;
  const label = gate.gate === "u3" ? `U(${gate.theta.toFixed(2)}, ${gate.phi.toFixed(2)})` : NAMES[gate.gate];
  return svg`<rect x=${-width / 2} y="-10" width=${width} height="20" rx="4" />
    <text y="4" text-anchor="middle">${label}</text>`;
}

/** `native` shows every CNOT. */
export function diagram(circuit: Circuit, native: boolean): TemplateResult {
  const { qubits, periods } = circuit;
  const encoding = place(circuit.encoding, qubits, LEFT);
  const start = encoding.end + 8;
  const period = place(native ? circuit.period : withBonds(circuit.period), qubits, start + 6);
  const end = Math.max(period.end + 6, start + 130);
  const [meter, width, height] = [end + 30, end + 60, y(qubits) - 8];
  const wire = (_: unknown, qubit: number) => svg`
    <text class="aside" x=${LEFT - 8} y=${y(qubit) + 4} text-anchor="end">q${qubit} |0⟩</text>
    <path class="wire" d="M${LEFT - 4} ${y(qubit)}H${meter}" />
    <g transform="translate(${meter} ${y(qubit)})">
      <rect x="-13" y="-10" width="26" height="20" rx="4" /><path class="dial" d="M-8 5A8 8 0 0 1 8 5M0 5L6 -6" />
    </g>`;
  const heading = (x: number, text: string) => svg`<text x=${x} y="14" text-anchor="middle">${text}</text>`;
  const label = `Circuit on ${qubits} qubits: an encoding gate on each, then ${circuit.period.length} gates repeated ${periods} times, then measurement`;
  return html`<svg class="circuit" viewBox="0 0 ${width} ${height}" role="img" aria-label=${label}
    .style=${`min-width: ${width * 0.85}px; max-width: ${width * 1.3}px`}>
    <rect class="period" x=${start} y=${TOP - 4} width=${end - start} height=${qubits * ROW + 8} rx="8" />
    ${heading((LEFT + encoding.end) / 2, "Encode")}
    ${heading(start + 60, `One period, × ${number(periods)}`)}
    ${heading(meter, "Measure")}
    ${Array.from({ length: qubits }, wire)}${encoding.drawn}${periods > 0 ? period.drawn : nothing}
  </svg>`;
}

export const gateTable = ({ encoding, period }: Circuit): Table => ({
  head: ["Gate", "Qubits", "Angles (radians)"],
  rows: [...encoding, ...period].map((gate) => [
    NAMES[gate.gate],
    qubitsOf(gate).join(", "),
    anglesOf(gate).map(number).join(", "),
  ]),
});
