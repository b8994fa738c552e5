// Where values and ticks fall in a chart of a given size.

import { scaleBand, scaleLinear, scaleLog } from "d3-scale";
import { type Axis, type Point, type Series, write } from "./spec";

export type Tick = { at: number; text: string };

type Scale = { place: (value: number | string) => number; ticks: Tick[] };

export type Frame = {
  left: number;
  right: number;
  top: number;
  bottom: number;
  x: Scale;
  y: Scale;
  /** The room for all the bars at one x. */
  slot: number;
  /** Whether the x labels are too long to stand side by side. */
  slanted: boolean;
  height: number;
};

/** The rough width of a character in a tick's label. */
const LETTER = 6.8;

const longest = (texts: string[]): number => LETTER * Math.max(1, ...texts.map((text) => text.length));

const fits = (axis: Axis, value: number | string | undefined): value is number =>
  typeof value === "number" && Number.isFinite(value) && (!axis.log || value > 0);

export const drawable = (x: Axis, y: Axis, point: Point): boolean =>
  (typeof point.x === "string" || fits(x, point.x)) && fits(y, point.y);

/** Of a logarithmic axis's ticks, those that start with 1, 2 or 5, or with 1 alone if they would crowd. */
function roundOnes(ticks: number[], count: number): number[] {
  const starting = (digits: RegExp): number[] => ticks.filter((tick) => digits.test(tick.toExponential(1)));
  const choices = [ticks, starting(/^[125]\.0/), starting(/^1\.0/)];
  const usable = choices.filter((choice) => choice.length > 1);
  return usable.find((choice) => choice.length <= 2 * count) ?? usable.at(-1) ?? ticks;
}

function numeric(axis: Axis, values: number[], range: [number, number], count: number, nice: boolean): Scale {
  const some = values.length ? values : [axis.log ? 1 : 0, axis.log ? 10 : 1];
  let low = axis.min ?? some.reduce((a, b) => Math.min(a, b));
  let high = axis.max ?? some.reduce((a, b) => Math.max(a, b));
  if (high <= low) {
    const step = (value: number, way: number): number =>
      axis.log ? value * 2 ** way : value + way * (Math.abs(value) / 20 || 1);
    [low, high] = [axis.min ?? step(high, -1), axis.max ?? step(low, 1)];
  }
  const scale = (axis.log ? scaleLog() : scaleLinear()).domain([low, high]).range(range);
  if (nice && !axis.log) {
    const [from = low, to = high] = scale.nice(count).domain();
    scale.domain([axis.min ?? from, axis.max ?? to]);
  }
  // Points at the ends of a logarithmic axis get a little room.
  if (nice && axis.log) scale.domain([axis.min ?? low / 1.3, axis.max ?? high * 1.3]);
  // Counts, such as epochs, get no fractional ticks.
  const whole = !axis.log && high > 1 && values.every(Number.isInteger);
  const found = axis.log ? roundOnes(scale.ticks(Math.max(count, 10)), count) : scale.ticks(count);
  const ticks = axis.ticks ?? found.filter((tick) => !whole || Number.isInteger(tick));
  return {
    place: (value) => scale(axis.log ? Math.max(Number(value), low / 1000) : Number(value)),
    ticks: ticks.map((tick) => ({ at: scale(tick), text: write(axis, tick) })),
  };
}

export function frame(series: readonly Series[], x: Axis, y: Axis, width: number, height: number): Frame {
  const points = series.flatMap((one) => one.points.filter((point) => drawable(x, y, point)));
  const bars = series.some(({ mark }) => mark === "bars");
  const heights = [...points.flatMap((p) => [p.y, p.low, p.high]), bars ? 0 : undefined];
  const [top, bottom, right] = [26, height - 42, width - 14];
  const rows = Math.max(2, (bottom - top) / 48);
  const yScale = numeric(
    y,
    heights.filter((value) => fits(y, value)),
    [bottom, top],
    rows,
    true,
  );
  const left = longest(yScale.ticks.map(({ text }) => text)) + 10;
  const common = { left, right, top, bottom, y: yScale };

  const xs = [...new Set(points.map((point) => point.x))];
  if (xs.some((value) => typeof value === "string")) {
    const names = xs.map(String);
    const band = scaleBand(names, [left, right]);
    const place = (value: number | string): number => (band(String(value)) ?? 0) + band.step() / 2;
    const slanted = longest(names) > band.step();
    const ticks = names.map((text) => ({ at: place(text), text }));
    const extra = slanted ? longest(names) * 0.7 : 0;
    return { ...common, x: { place, ticks }, slot: band.step() * 0.7, slanted, height: height + extra };
  }
  const slot = Math.min(60, (0.8 * (right - left)) / Math.max(xs.length, 1));
  const inset = bars ? slot / 2 + 2 : 6;
  const xScale = numeric(x, xs as number[], [left + inset, right - inset], Math.max(2, width / 100), false);
  return { ...common, x: xScale, slot, slanted: false, height };
}
