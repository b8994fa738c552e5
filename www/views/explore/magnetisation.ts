import { css, html, LitElement, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, query } from "lit/decorators.js";
import { token } from "../../ui/tokens";

/** ⟨Z⟩ of each qubit in each period, as a strip of colour for each qubit. */
@customElement("qr-magnetisation")
export class Magnetisation extends LitElement {
  static override styles = css`
    :host { display: block; min-width: 0; }
    .strips { position: relative; }
    canvas { display: block; width: 100%; height: 5.5em; image-rendering: pixelated; }
    .now { position: absolute; inset-block: -0.3em; outline: 1.5px solid var(--ink); }
    p { display: flex; justify-content: space-between; margin: 0.4em 0 0; color: var(--muted); font-size: 0.75em; }
  `;

  /** x, y and z for each qubit, frame after frame. */
  @property({ attribute: false }) bloch: Float32Array = new Float32Array();
  @property({ type: Number }) qubits = 1;
  @property({ type: Number }) frame = 0;
  @property() label = "";
  /** Only its changes matter: the colours are read again. */
  @property({ type: Boolean }) dark = false;
  @query("canvas") private canvas!: HTMLCanvasElement;

  private get frames(): number {
    return this.bloch.length / 3 / this.qubits;
  }

  private z(frame: number, qubit: number): number {
    return this.bloch[3 * (frame * this.qubits + qubit) + 2] ?? 0;
  }

  protected override render(): TemplateResult {
    const qubits = [...Array(this.qubits).keys()];
    const table = () => ({
      head: ["Period", ...qubits.map((qubit) => `Qubit ${qubit}`)],
      rows: Array.from({ length: this.frames }, (_, frame) => [
        frame,
        ...qubits.map((q) => this.z(frame, q).toFixed(2)),
      ]),
    });
    return html`
      <div class="strips">
        <canvas width=${this.frames} height=${this.qubits} role="img" aria-label=${this.label}></canvas>
        <div class="now" .style="left: ${(100 * this.frame) / this.frames}%; width: ${100 / this.frames}%"></div>
      </div>
      <p><span>0</span><span>Period</span><span>${this.frames - 1}</span></p>
      <qr-table label=${this.label} .data=${table}></qr-table>
    `;
  }

  protected override updated(changed: PropertyValues<this>): void {
    const pen = this.canvas.getContext("2d");
    if (!pen || !(changed.has("bloch") || changed.has("dark"))) return;
    const [up, down] = [token(this, "--series-0"), token(this, "--series-1")];
    pen.clearRect(0, 0, this.frames, this.qubits);
    for (let frame = 0; frame < this.frames; frame++) {
      for (let qubit = 0; qubit < this.qubits; qubit++) {
        const z = this.z(frame, qubit);
        [pen.fillStyle, pen.globalAlpha] = [z > 0 ? up : down, Math.min(Math.abs(z), 1)];
        pen.fillRect(frame, qubit, 1, 1);
      }
    }
  }
}
