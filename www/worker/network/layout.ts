// Where the nodes are. Each graph starts from the places of the one before, so the picture morphs.

import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";

/** `ends` holds both nodes of each edge in turn. */
export type Drawable = { degrees: Uint32Array; energies: Float64Array; ends: Uint32Array };

export type Node = { index: number; x: number; y: number; degree: number; energy: number };
export type Link = { source: Node; target: Node };

/** How hard a new graph stirs the old places, and the stirring at which they count as settled. */
const STIR = 0.5;
const SETTLED = 0.01;

export class Layout {
  nodes: Node[] = [];
  links: Link[] = [];
  /** Half the width and height of the box around the origin that holds every node. */
  reach = { x: 1, y: 1 };
  private readonly springs = forceLink<Node, Link>().distance(({ source, target }) => {
    return 6 + 3 * Math.sqrt(source.degree + target.degree);
  });
  private readonly across = forceX<Node>();
  private readonly simulation = forceSimulation<Node>()
    .stop()
    .alphaDecay(0.025)
    .force("springs", this.springs)
    .force("repulsion", forceManyBody<Node>().strength(-24).theta(1.1))
    .force("across", this.across)
    .force("down", forceY<Node>().strength(0.1));

  get moving(): boolean {
    return this.simulation.alpha() > SETTLED;
  }

  /** `aspect` is the picture's width over its height, which the cloud of nodes comes to match. */
  show({ degrees, energies, ends }: Drawable, aspect: number): void {
    const fresh = degrees.length !== this.nodes.length;
    if (fresh) this.nodes = ring(energies);
    for (const node of this.nodes) {
      Object.assign(node, { degree: degrees[node.index], energy: energies[node.index] });
    }
    const end = (at: number) => this.nodes[ends[at] as number] as Node;
    this.links = Array.from({ length: ends.length / 2 }, (_, i) => ({
      source: end(2 * i),
      target: end(2 * i + 1),
    }));
    this.across.strength(0.1 / aspect);
    this.springs.links([]);
    this.simulation.nodes(this.nodes).alpha(fresh ? 1 : Math.max(STIR, this.simulation.alpha()));
    this.springs.links(this.links);
  }

  /** At least one step, and at most `steps` or as many as fit in `milliseconds`. */
  advance(steps: number, milliseconds: number): void {
    const end = performance.now() + milliseconds;
    for (let step = 0; step < steps && (step === 0 || performance.now() < end) && this.moving; step++) {
      this.simulation.tick();
    }
    const furthest = (axis: "x" | "y") =>
      this.nodes.reduce((most, node) => Math.max(most, Math.abs(node[axis])), 20);
    this.reach = { x: furthest("x"), y: furthest("y") };
  }

  nearest(x: number, y: number, within: number): Node | undefined {
    return this.simulation.find(x, y, within);
  }

  neighbours(node: Node): Node[] {
    const touching = this.links.filter(({ source, target }) => source === node || target === node);
    return touching.map(({ source, target }) => (source === node ? target : source));
  }
}

/** Edges join states of like energy, so a ring in order of energy starts them untangled. */
function ring(energies: Float64Array): Node[] {
  const nodes = Array.from(energies, (energy, index) => ({ index, energy, degree: 0, x: 0, y: 0 }));
  const ranked = [...nodes].sort((a, b) => a.energy - b.energy);
  ranked.forEach((node, rank) => {
    const angle = (2 * Math.PI * rank) / nodes.length;
    // Multiples of the golden ratio fill the ring's width evenly.
    const radius = Math.sqrt(nodes.length) * (6 + 8 * ((rank * 0.618034) % 1));
    [node.x, node.y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  return nodes;
}
