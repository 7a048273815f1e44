// Draws one line plot with uPlot. Its horizontal axis is time, or the coordinate of a profile.

import uPlot from "uplot";
import { el } from "../base/dom";
import { short, unitFor } from "../base/format";
import { AXIS_COLOUR, categoryColour, FONT, GRID_COLOUR, TEXT_COLOUR } from "../base/palette";

const HEIGHT = 200;

export interface Chart {
  title: string;
  /** What the vertical axis measures, and its SI unit. */
  axis: [name: string, unit: string];
  time: Float64Array;
  /** For a profile, the coordinate that `time` holds instead, and its SI unit. */
  along?: [name: string, unit: string];
  lines: [label: string, values: Float64Array][];
  /** A level that the lines should stay under. */
  limit?: [label: string, value: number];
  isLogarithmic?: boolean;
}

/** The replay's current time. Each plot marks it, and a click in a plot sets it. */
export class Playhead extends EventTarget {
  time: number | null = null;
  seek: (time: number) => void = () => {};

  move(time: number): void {
    this.time = time;
    this.dispatchEvent(new Event("move"));
  }
}

function largest(values: Float64Array): number {
  return values.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0);
}

function ticks(_: uPlot, splits: (number | null)[]): string[] {
  return splits.map((value) => (value === null ? "" : short(value, 7)));
}

function decades(_: uPlot, _axis: number, low: number, high: number): number[] {
  const [first, last] = [Math.ceil(Math.log10(low)), Math.floor(Math.log10(high))];
  const stride = Math.ceil((last - first + 1) / 5);
  return Array.from({ length: (last - first) / stride + 1 }, (_, k) => 10 ** (last - k * stride));
}

function axis(label: string): uPlot.Axis {
  const rule = { stroke: GRID_COLOUR, width: 1 };
  const font = `12px ${FONT}`;
  return {
    label,
    font,
    labelFont: font,
    labelSize: 18,
    stroke: AXIS_COLOUR,
    grid: rule,
    ticks: rule,
    values: ticks,
  };
}

function options(chart: Chart, timeUnit: string, unit: string): uPlot.Options {
  const value = (_: uPlot, number: number | null): string =>
    number === null ? "" : short(number, 4);
  const lines = chart.lines.map(([label], k) => ({ label, stroke: categoryColour(k), width: 1.5 }));
  const limit = chart.limit
    ? [{ label: chart.limit[0], stroke: TEXT_COLOUR, width: 1, dash: [5, 4] }]
    : [];
  const series = [...lines, ...limit].map((line) => ({ ...line, value, points: { show: false } }));
  const widest = (_: uPlot, labels: string[] | null): number =>
    20 + 7 * Math.max(3, ...(labels ?? []).map((label) => label.length));
  const vertical = {
    ...axis(unit ? `${chart.axis[0]} (${unit})` : chart.axis[0]),
    size: widest,
    ...(chart.isLogarithmic && { splits: decades, filter: (_: uPlot, splits: number[]) => splits }),
  };
  const fromZero: uPlot.Range.Function = (_, low, high) =>
    low === high && low === 0 ? [0, 1] : uPlot.rangeNum(Math.min(low, 0), high, 0.08, true);
  return {
    width: 300,
    height: HEIGHT,
    series: [
      {
        label: " ",
        value: (_, time) => (time === null ? "" : `${chart.along?.[0] ?? "t"} = ${short(time, 5)}`),
      },
      ...series,
    ],
    scales: {
      x: { time: false },
      y: chart.isLogarithmic ? { distr: 3 } : chart.limit ? { range: fromZero } : {},
    },
    axes: [{ ...axis(`${chart.along?.[0] ?? "time"} (${timeUnit})`), size: 30 }, vertical],
    cursor: { y: false },
    legend: { markers: { dash: (_, k) => (k > lines.length ? "dashed" : "solid") } },
  };
}

/** Draws a chart, and returns its element. The plot and its listeners are destroyed when `signal` aborts. */
export function draw(chart: Chart, playhead: Playhead, signal: AbortSignal): HTMLElement {
  const [timeUnit, second] = unitFor(largest(chart.time), chart.along?.[1] ?? "s");
  const columns = chart.lines.map(([, values]) => values);
  const [unit, size] = unitFor(Math.max(...columns.map(largest)), chart.axis[1]);
  if (chart.limit) columns.push(new Float64Array(chart.time.length).fill(chart.limit[1]));
  const shown = (value: number): number | null =>
    Number.isFinite(value) && (value > 0 || !chart.isLogarithmic) ? value / size : null;
  const data: uPlot.AlignedData = [
    Array.from(chart.time, (time) => time / second),
    ...columns.map((values) => Array.from(values, shown)),
  ];

  const figure = el("figure", {}, el("figcaption", {}, chart.title));
  const mark = el("div", { className: "playhead" });
  const place = (plot: uPlot): void => {
    const left = plot.valToPos((playhead.time ?? Number.NaN) / second, "x");
    mark.hidden = !(left >= 0 && left <= plot.bbox.width / uPlot.pxRatio + 1);
    mark.style.left = `${left}px`;
  };
  const plot = new uPlot(
    { ...options(chart, timeUnit, unit), hooks: { draw: [place] } },
    data,
    figure,
  );
  if (!chart.along) {
    plot.over.append(mark);
    plot.over.onclick = ({ offsetX }) => playhead.seek(plot.posToVal(offsetX, "x") * second);
    playhead.addEventListener("move", () => place(plot), { signal });
  }

  const watcher = new ResizeObserver(() =>
    plot.setSize({ width: figure.clientWidth, height: HEIGHT }),
  );
  watcher.observe(figure);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    plot.destroy();
  });
  return figure;
}
