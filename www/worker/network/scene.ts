// How a layout looks: the sizes and colours that the canvas and the SVG file share.

import { scaleSqrt } from "d3-scale";
import type { Layout, Node } from "./layout";

/** `nodes` runs from the lowest degree to the highest. */
export type Colours = { ground: string; edge: string; ink: string; glow: string; nodes: string[] };

/** A box in CSS pixels, and the visitor's zoom `k` and pan within it. */
export type Camera = { width: number; height: number; k: number; x: number; y: number; colours: Colours };

export type Disc = { x: number; y: number; radius: number; colour: string };

/** Colours span at least this degree, so that a graph without hubs shows none. */
const HUB = 24;

export class Scene {
  /** Pixels for each unit of the layout. */
  readonly scale: number;
  /** Edges fade as they crowd. */
  readonly edgeOpacity: number;
  readonly edgeWidth: number;
  /** The radius of a node without edges. */
  private readonly dot: number;
  private readonly growth: number;
  private readonly shade: (degree: number) => string;

  constructor(
    private readonly layout: Layout,
    readonly camera: Camera,
  ) {
    const { width, height, k, colours } = camera;
    const { nodes, links, reach } = layout;
    const margin = 0.07 * Math.min(width, height);
    this.scale = k * Math.min((width / 2 - margin) / reach.x, (height / 2 - margin) / reach.y);
    const room = Math.min(Math.sqrt((width * height) / nodes.length), 60);
    const most = nodes.reduce((most, { degree }) => Math.max(most, degree), HUB);
    const mean = nodes.reduce((sum, { degree }) => sum + degree, 0) / nodes.length;
    this.dot = 0.06 * room * Math.sqrt(k);
    this.growth = Math.min(0.6, 1.6 / Math.sqrt(mean));
    this.edgeWidth = links.length < 1500 ? 1.25 : links.length < 10_000 ? 0.8 : 0.5;
    const length = links.reduce(
      (sum, { source: a, target: b }) => sum + Math.abs(a.x - b.x) + Math.abs(a.y - b.y),
      0,
    );
    const coverage = (length * this.scale * this.edgeWidth) / (width * height * k * k);
    this.edgeOpacity = Math.min(0.8, 0.19 / Math.sqrt(coverage));
    const stops = colours.nodes.map((_, stop) => 1 + (most - 1) * (stop / (colours.nodes.length - 1)) ** 2);
    this.shade = scaleSqrt(stops, colours.nodes).clamp(true);
  }

  x(node: Node): number {
    return this.camera.x + (this.camera.k * this.camera.width) / 2 + this.scale * node.x;
  }

  y(node: Node): number {
    return this.camera.y + (this.camera.k * this.camera.height) / 2 + this.scale * node.y;
  }

  nodeAt(x: number, y: number): Node | undefined {
    const origin = { x: 0, y: 0 } as Node;
    return this.layout.nearest(
      (x - this.x(origin)) / this.scale,
      (y - this.y(origin)) / this.scale,
      16 / this.scale,
    );
  }

  disc(node: Node): Disc {
    const radius = this.dot * (1 + this.growth * Math.sqrt(node.degree));
    return { x: this.x(node), y: this.y(node), radius, colour: this.shade(node.degree) };
  }

  /** Hubs come last, and so lie on top. */
  discs(): Disc[] {
    return [...this.layout.nodes].sort((a, b) => a.degree - b.degree).map((node) => this.disc(node));
  }

  /** A halo for each node. The cube root keeps a state that is spread over thousands in sight. */
  halos(probabilities: Float32Array | undefined): Disc[] {
    const { width, height, k, colours } = this.camera;
    if (probabilities?.length !== this.layout.nodes.length) return [];
    const whole = 0.05 * Math.sqrt(width * height * k);
    const halo = (node: Node) => {
      const radius = whole * Math.cbrt(probabilities[node.index] ?? 0);
      return { x: this.x(node), y: this.y(node), radius, colour: colours.glow };
    };
    return this.layout.nodes.map(halo).filter(({ radius }) => radius > this.dot);
  }
}

export const HALO_OPACITY = 0.7;
