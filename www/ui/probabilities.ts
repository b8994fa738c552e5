import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { ket, number } from "./format";
import "./table";

/** Beyond this many bars, each shows the most extreme of the values that it covers, as overprinting would. */
const BARS = 256;

/** The 2^N outcomes' probabilities, or any other long row of values. Set its height with `--height`. */
@customElement("qr-probabilities")
export class Probabilities extends LitElement {
  static override styles = css`
    :host { display: block; min-width: 0; }
    svg { display: block; width: 100%; height: var(--height, 8em); border-bottom: 1px solid var(--edge); }
    path { fill: var(--accent); }
    rect { fill: var(--series-1); }
    p {
      display: flex; justify-content: space-between; margin: 0.2em 0 0; overflow: hidden;
      color: var(--muted); font-size: 0.75em; font-variant-numeric: tabular-nums; white-space: nowrap;
    }
  `;

  @property({ attribute: false }) values: ArrayLike<number> = [];
  /** The value at the top; by default the largest. */
  @property({ type: Number }) max = 0;
  @property() label = "Output probabilities";
  /** Numbers the values, where they are not those of qubits' basis states. */
  @property({ type: Boolean }) numbered = false;
  /** Leaves out the table. */
  @property({ type: Boolean }) bare = false;
  @state() private pointer?: number;

  private name(index: number): string {
    const qubits = Math.log2(this.values.length);
    return this.numbered || !Number.isInteger(qubits) ? `no. ${index}` : ket(index, qubits);
  }

  /** The index that each bar stands for. */
  private peaks(): number[] {
    const { values } = this;
    const bars = Math.min(values.length, BARS);
    return Array.from({ length: bars }, (_, bar) => {
      let peak = Math.floor((bar * values.length) / bars);
      for (let index = peak + 1; index < Math.floor(((bar + 1) * values.length) / bars); index++) {
        if (Math.abs(values[index] ?? 0) > Math.abs(values[peak] ?? 0)) peak = index;
      }
      return peak;
    });
  }

  protected override render(): TemplateResult {
    const peaks = this.peaks();
    const heights = peaks.map((index) => this.values[index] ?? 0);
    const [low, high] = [Math.min(0, ...heights), this.max || Math.max(0, ...heights)];
    const y = (value: number): number => Math.round((1000 * (high - value)) / (high - low || 1));
    const width = peaks.length > 64 ? 1 : 0.8;
    const outline = heights.map((value, bar) => `M${bar} ${y(0)}V${y(value)}h${width}V${y(0)}`).join("");
    const bar = Math.floor((this.pointer ?? -1) * peaks.length);
    const pointed = peaks[bar];
    const point = (event: PointerEvent): void => {
      const box = this.getBoundingClientRect();
      this.pointer = event.type === "pointerleave" ? undefined : (event.clientX - box.left) / box.width;
    };
    const table = () => ({
      head: ["Outcome", "Value"],
      rows: Array.from(this.values, (value, index): [number, number] => [index, value])
        .sort((a, b) => b[1] - a[1])
        .map(([index, value]) => [this.name(index), value]),
    });
    return html`
      <svg viewBox="0 0 ${peaks.length || 1} 1000" preserveAspectRatio="none" role="img" aria-label=${this.label}
        @pointermove=${point} @pointerleave=${point}>
        <path d=${outline} />
        <rect x=${bar} width=${pointed === undefined ? 0 : width} height="1000" opacity="0.5" />
      </svg>
      <p>${
        pointed === undefined
          ? html`<span>0</span><span>${number(Math.max(this.values.length - 1, 0))}</span>`
          : html`<span>${this.name(pointed)}</span><span>${number(this.values[pointed] ?? 0)}</span>`
      }</p>
      ${this.bare ? nothing : html`<qr-table label=${this.label} .data=${table}></qr-table>`}
    `;
  }
}
