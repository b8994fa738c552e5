// The network's picture, laid out and painted away from the page's thread.

import { transfer } from "comlink";
import { type Drawable, Layout, type Node } from "./layout";
import { type Camera, type Disc, HALO_OPACITY, Scene } from "./scene";

type Pen = OffscreenCanvasRenderingContext2D;

export type Shot = Camera & {
  /** Device pixels for each CSS pixel. */
  ratio: number;
  probabilities?: Float32Array;
  /** A place in the picture, or a node's index. */
  pointer?: [number, number] | number;
  /** Shows a layout only once it has settled. */
  still: boolean;
};

export type Focus = {
  index: number;
  degree: number;
  energy: number;
  neighbours: number[];
  x: number;
  y: number;
};

export type Frame = { bitmap?: ImageBitmap; focus?: Focus; moving: boolean };

/** Made on first use, as most workers never draw. */
let layout: Layout | undefined;
/** The edges and nodes as last painted. Halos and the focus go on a copy, so they cost little. */
let backdrop: { key: string; pen: Pen; milliseconds: number } | undefined;

function laidOut(): Layout {
  layout ??= new Layout();
  return layout;
}

function penFor({ width, height }: Camera, ratio: number): Pen {
  const canvas = new OffscreenCanvas(Math.ceil(width * ratio), Math.ceil(height * ratio));
  const pen = canvas.getContext("2d") as Pen;
  pen.scale(ratio, ratio);
  return pen;
}

function fill(pen: Pen, discs: Disc[], outlined: boolean): void {
  for (const { x, y, radius, colour } of discs) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
    if (outlined && radius > 3) pen.stroke();
  }
}

/** One stroke each: they darken where they cross, and a single vast path is far slower. */
function join(pen: Pen, scene: Scene, links: Layout["links"]): void {
  for (const { source, target } of links) {
    pen.beginPath();
    pen.moveTo(scene.x(source), scene.y(source));
    pen.lineTo(scene.x(target), scene.y(target));
    pen.stroke();
  }
}

function paintGraph(scene: Scene, ratio: number): Pen {
  const { colours, width, height } = scene.camera;
  const pen = penFor(scene.camera, ratio);
  pen.fillStyle = colours.ground;
  pen.fillRect(0, 0, width + 1, height + 1);
  Object.assign(pen, {
    strokeStyle: colours.edge,
    globalAlpha: scene.edgeOpacity,
    lineWidth: scene.edgeWidth,
  });
  join(pen, scene, laidOut().links);
  Object.assign(pen, { strokeStyle: colours.ground, globalAlpha: 1, lineWidth: 0.75 });
  fill(pen, scene.discs(), true);
  return pen;
}

function paintHalos(pen: Pen, scene: Scene, { probabilities }: Shot): void {
  pen.globalAlpha = HALO_OPACITY;
  fill(pen, scene.halos(probabilities), false);
}

/** Fades the rest, and picks out a node with its neighbours. */
function paintFocus(pen: Pen, scene: Scene, node: Node): Focus {
  const { colours, width, height } = scene.camera;
  const neighbours = laidOut().neighbours(node);
  Object.assign(pen, { fillStyle: colours.ground, globalAlpha: 0.6 });
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, { strokeStyle: colours.ink, globalAlpha: 1, lineWidth: 0.8 });
  join(
    pen,
    scene,
    neighbours.map((target) => ({ source: node, target })),
  );
  const own = scene.disc(node);
  fill(pen, [...neighbours.map((other) => scene.disc(other)), { ...own, radius: own.radius + 3 }], true);
  const { index, degree, energy } = node;
  return { index, degree, energy, neighbours: neighbours.map(({ index }) => index), x: own.x, y: own.y };
}

export const pictureApi = {
  showGraph(graph: Drawable, aspect: number): void {
    laidOut().show(graph, aspect);
    backdrop &&= { ...backdrop, key: "" };
  },

  /** Moves the layout on a little, and paints it. */
  paintFrame(shot: Shot): Frame {
    const layout = laidOut();
    const { pointer, probabilities, still, ...view } = shot;
    const moved = layout.moving;
    // A graph that is slow to paint takes more steps between paintings.
    const painting = backdrop?.milliseconds ?? 0;
    layout.advance(still ? Infinity : 3 + painting / 4, still ? 50 : Math.max(20, 2 * painting));
    if (still && layout.moving) return { moving: true };

    const [scene, key, began] = [new Scene(layout, shot), JSON.stringify(view), performance.now()];
    const base = moved || key !== backdrop?.key ? paintGraph(scene, shot.ratio) : backdrop.pen;
    const pen = penFor(shot, shot.ratio);
    pen.drawImage(base.canvas, 0, 0, base.canvas.width / shot.ratio, base.canvas.height / shot.ratio);
    if (base !== backdrop?.pen) backdrop = { key, pen: base, milliseconds: performance.now() - began };
    paintHalos(pen, scene, shot);
    const node = typeof pointer === "number" ? layout.nodes[pointer] : pointer && scene.nodeAt(...pointer);
    const focus = node && paintFocus(pen, scene, node);
    const bitmap = pen.canvas.transferToImageBitmap();
    return transfer({ bitmap, focus, moving: layout.moving }, [bitmap]);
  },

  picturePng(shot: Shot): Promise<Blob> {
    const scene = new Scene(laidOut(), shot);
    const pen = paintGraph(scene, shot.ratio);
    paintHalos(pen, scene, shot);
    return pen.canvas.convertToBlob();
  },

  pictureSvg(shot: Shot): Blob {
    const { width, height, colours } = shot;
    const scene = new Scene(laidOut(), shot);
    const at = (node: Node) => `${scene.x(node).toFixed(1)} ${scene.y(node).toFixed(1)}`;
    const circle = ({ x, y, radius, colour }: Disc) =>
      `<circle cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" r="${radius.toFixed(2)}" fill="${colour}"/>`;
    const lines = [
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}">`,
      `<rect width="${width}" height="${height}" fill="${colours.ground}"/>`,
      `<g stroke="${colours.edge}" stroke-opacity="${scene.edgeOpacity}" stroke-width="${scene.edgeWidth}">`,
      ...laidOut().links.map(({ source, target }) => `<path d="M${at(source)}L${at(target)}"/>`),
      "</g>",
      ...scene.discs().map(circle),
      `<g fill-opacity="${HALO_OPACITY}">`,
      ...scene.halos(shot.probabilities).map(circle),
      "</g></svg>",
    ];
    return new Blob([lines.join("\n")], { type: "image/svg+xml" });
  },
};
