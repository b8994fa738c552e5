// A drawing on the page as an SVG file that needs no style sheet.

import { token } from "./tokens";

const NAMESPACE = "http://www.w3.org/2000/svg";
const STYLES = ["fill", "stroke", "stroke-width", "stroke-linecap", "opacity"];
const TEXT_STYLES = [...STYLES, "font-size", "font-weight"];
const ROW = 18;

function make(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): Element {
  const element = document.createElementNS(NAMESPACE, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** A copy with its computed styles as attributes, and without Lit's comments. */
function freeze(node: Node): (Node | string)[] {
  if (node instanceof Text) return [node.data.trim()];
  if (!(node instanceof Element)) return [];
  const copy = node.cloneNode() as Element;
  const style = getComputedStyle(node);
  copy.removeAttribute("class");
  for (const name of node.tagName === "text" ? TEXT_STYLES : STYLES) {
    copy.setAttribute(name, style.getPropertyValue(name));
  }
  copy.append(...[...node.childNodes].flatMap(freeze));
  return [copy];
}

/** `legend` goes below the drawing, each entry a small SVG and its name. */
export function standAlone(drawing: SVGSVGElement, title: string, legend: [Element, string][] = []): string {
  const { x, y, width, height } = drawing.viewBox.baseVal;
  const content = (svg: Element) => [...svg.childNodes].flatMap(freeze);
  const entries = legend.map(([sign, name], row) =>
    make(
      "g",
      { transform: `translate(${x + 8} ${y + height + 6 + row * ROW})` },
      ...content(sign),
      make("text", { x: 28, y: 10, "font-size": 12, fill: token(drawing, "--ink") }, name),
    ),
  );
  const box = { x: x - 8, y: y - 8, width: width + 16, height: height + 16 + legend.length * ROW };
  const size = { width: box.width, height: box.height, viewBox: Object.values(box).join(" ") };
  const file = make(
    "svg",
    { ...size, "font-family": "Helvetica, Arial, sans-serif" },
    make("title", {}, title),
    make("rect", { ...box, fill: token(drawing, "--surface") }),
    ...content(drawing),
    ...entries,
  );
  return new XMLSerializer().serializeToString(file);
}
