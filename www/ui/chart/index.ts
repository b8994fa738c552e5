import { css, html, LitElement, nothing, svg, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { download } from "../files";
import { onResize } from "../resize";
import { shared } from "../styles";
import { standAlone } from "../svg";
import "../table";
import { drawable, type Frame, frame } from "./frame";
import { axes, marks, rule, swatch } from "./marks";
import { type Axis, colourOf, type Point, type Rule, type Series, tableOf, withRange, write } from "./spec";

export type { Axis, Point, Rule, Series };

/** Lines, points and bars on two axes, with a legend, a read-out, a table and an SVG file. */
@customElement("qr-chart")
export class Chart extends LitElement {
  static override styles = [
    shared,
    css`
      :host { position: relative; }
      .plot { display: block; width: 100%; overflow: visible; }
      text { fill: var(--muted); font-size: 12px; font-variant-numeric: tabular-nums; }
      .title { font-weight: 600; }
      .gridline { stroke: var(--line); }
      .axis { stroke: var(--edge); }
      .legend { gap: 0.1em 1em; margin: 0 0 0.4em; padding: 0; font-size: 0.85em; list-style: none; }
      .legend svg { margin-right: 0.35em; }
      .foot { position: relative; }
      .foot button { position: absolute; top: 0; right: 0; min-height: 24px; padding-block: 0; font-weight: 400; }
      .tip {
        position: absolute; z-index: 1; max-width: 50%; padding: 0.35em 0.6em; font-size: 0.8em;
        box-shadow: 0 2px 10px #0002; pointer-events: none;
      }
    `,
  ];

  /** What the chart shows: its accessible name and the name of its file. */
  @property() label = "";
  @property({ attribute: false }) series: readonly Series[] = [];
  @property({ attribute: false }) x: Axis = { label: "" };
  @property({ attribute: false }) y: Axis = { label: "" };
  @property({ attribute: false }) rules: readonly Rule[] = [];
  @property({ type: Number }) height = 260;
  @state() private width = 480;
  /** On a projector the type is larger, and the whole chart grows with it. */
  @state() private zoom = 1;
  @state() private pointed?: { series: Series; point: Point };
  @query(".plot") private plot!: SVGSVGElement;
  private frame!: Frame;
  private drawn: Series[] = [];

  constructor() {
    super();
    onResize(this, () => {
      if (this.clientWidth === 0) return;
      this.zoom = Math.max(1, Number.parseFloat(getComputedStyle(this).fontSize) / 16);
      this.width = Math.round(this.clientWidth / this.zoom);
    });
  }

  /** The chart with its legend, as a stand-alone file. */
  toSvg(): string {
    const signs = [...this.renderRoot.querySelectorAll(".legend svg")];
    const legend = signs.map((sign): [Element, string] => [
      sign,
      sign.parentElement?.textContent?.trim() ?? "",
    ]);
    return standAlone(this.plot, this.label, legend);
  }

  protected override willUpdate(changed: Map<PropertyKey, unknown>): void {
    if (changed.size === 1 && changed.has("pointed")) return;
    const { x, y } = this;
    this.drawn = this.series.map((one) => ({ ...one, points: one.points.filter((p) => drawable(x, y, p)) }));
    this.frame = frame(this.drawn, x, y, this.width, this.height);
  }

  private readonly point = (event: PointerEvent): void => {
    const box = this.plot.getBoundingClientRect();
    const [x, y] = [(event.clientX - box.left) / this.zoom, (event.clientY - box.top) / this.zoom];
    let nearest = event.type === "pointerleave" ? 0 : 60;
    this.pointed = undefined;
    for (const series of this.drawn) {
      for (const point of series.points) {
        const distance = Math.hypot(this.frame.x.place(point.x) - x, (this.frame.y.place(point.y) - y) / 2);
        if (distance < nearest) [nearest, this.pointed] = [distance, { series, point }];
      }
    }
  };

  protected override render(): TemplateResult {
    const name = this.label.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-") || "chart";
    return html`
      ${this.series.length > 1 ? this.legend() : nothing}
      <svg class="plot" viewBox="0 0 ${this.width} ${this.frame.height}" height=${this.frame.height * this.zoom}
        role="img" aria-label=${this.label} @pointermove=${this.point} @pointerleave=${this.point}>
        ${guard([this.frame], () => this.picture())} ${this.ring()}
      </svg>
      ${this.tip()}
      <div class="foot">
        <qr-table label=${this.label} .data=${() => tableOf(this.series, this.x, this.y)}></qr-table>
        <button class="quiet small" aria-label="Save SVG of ${this.label}"
          @click=${() => download(`${name}.svg`, this.toSvg(), "image/svg+xml")}>Save SVG</button>
      </div>
    `;
  }

  private legend(): TemplateResult {
    return html`<ul class="legend row">${this.series.map((one, index) =>
      one.legend === false
        ? nothing
        : html`<li><svg width="22" height="12" aria-hidden="true">${swatch(one, colourOf(one, index))}</svg>${one.name}</li>`,
    )}</ul>`;
  }

  private picture(): TemplateResult {
    const { left, right, top, bottom } = this.frame;
    const bars = this.drawn.filter(({ mark }) => mark === "bars");
    return svg`
      ${axes(this.frame, this.x, this.y)}
      <clipPath id="clip"><path d="M${left} ${top - 5}H${right + 5}V${bottom + 5}H${left}z" /></clipPath>
      <g clip-path="url(#clip)">
        ${this.rules.map((one) => rule(this.frame, one))}
        ${this.drawn.map((one, index) => marks(this.frame, one, colourOf(one, index), bars.indexOf(one), bars.length))}
      </g>`;
  }

  private ring(): TemplateResult | typeof nothing {
    if (!this.pointed || this.pointed.series.mark === "bars") return nothing;
    const { x, y } = this.pointed.point;
    return svg`<circle cx=${this.frame.x.place(x)} cy=${this.frame.y.place(y)} r="6" fill="none" stroke="var(--ink)" />`;
  }

  private tip(): TemplateResult | typeof nothing {
    if (!this.pointed) return nothing;
    const { series, point } = this.pointed;
    const across = (100 * this.frame.x.place(point.x)) / this.width;
    const side = across < 50 ? `left: ${across + 3}%` : `right: ${103 - across}%`;
    const down = this.plot.getBoundingClientRect().top - this.getBoundingClientRect().top;
    return html`<div class="tip card" .style="${side}; top: ${down + this.zoom * this.frame.y.place(point.y)}px">
      <b>${series.name}</b><br />${this.x.label}: ${write(this.x, point.x)}<br />${withRange(this.y, point)}
    </div>`;
  }
}
