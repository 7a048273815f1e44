// The 2D overlay of the picture: the time, the legend, the axes and a scale bar. It is drawn on a canvas, so that a
// saved picture includes it. Lengths here are in CSS pixels.

import { type Vector2, Vector3 } from "three";
import { quantity, roundDown, short, unitFor } from "../base/format";
import { AXIS_COLOUR, FONT, TEXT_COLOUR } from "../base/palette";
import type { Legend, Scale } from "../replay/colouring";
import type { OrbitCamera } from "./camera";

type Context = CanvasRenderingContext2D;

const MARGIN = 14;
const BAR_WIDTH = 170;
const MAX_SWATCHES = 12;

export interface Captions {
  time: string;
  legend: Legend | null;
  /** The ends of the line between the mouse and the held point of a dragged body. Empty if nothing is dragged. */
  dragLine: Vector2[];
}

function write(context: Context, text: string, x: number, y: number, align: CanvasTextAlign): void {
  Object.assign(context, {
    textAlign: align,
    strokeStyle: "#ffffffd0",
    lineWidth: 3,
    fillStyle: TEXT_COLOUR,
  });
  context.strokeText(text, x, y, 2 * BAR_WIDTH);
  context.fillText(text, x, y, 2 * BAR_WIDTH);
}

function line(context: Context, colour: string, ...points: [number, number][]): void {
  Object.assign(context, { strokeStyle: colour, lineWidth: 1.5 });
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  context.stroke();
}

/** Returns its heading. */
function drawScale(
  context: Context,
  { name, unit, range, colours, isOpen }: Scale,
  right: number,
): string {
  const [symbol, size] = unitFor(Math.max(...range.map(Math.abs)), unit);
  const [low, high, left] = [range[0] / size, range[1] / size, right - BAR_WIDTH];
  const gradient = context.createLinearGradient(left, 0, right, 0);
  for (const [k, colour] of colours.entries()) {
    gradient.addColorStop(k / (colours.length - 1), high > low ? colour : (colours[0] ?? colour));
  }
  context.fillStyle = gradient;
  context.fillRect(left, MARGIN + 18, BAR_WIDTH, 10);
  // Enough digits to tell the ends apart.
  const digits = 3 + Math.floor(Math.log10(Math.max(Math.abs(high) / (high - low || Infinity), 1)));
  const label = (value: number): string =>
    unit ? short(value, digits) : String(Math.round(value));
  write(context, label(low), left, MARGIN + 39, "left");
  if (high > low) {
    write(context, label((low + high) / 2), left + BAR_WIDTH / 2, MARGIN + 39, "center");
    write(context, `${isOpen ? "≥" : ""}${label(high)}`, right, MARGIN + 39, "right");
  }
  return symbol ? `${name} (${symbol})` : name;
}

function drawSwatches(context: Context, swatches: [string, string][], right: number): void {
  for (const [k, [label, colour]] of swatches.slice(0, MAX_SWATCHES).entries()) {
    const y = MARGIN + 26 + 18 * k;
    write(context, label, right - 18, y, "right");
    context.fillStyle = colour;
    context.fillRect(right - 12, y - 6, 12, 12);
  }
  const more = swatches.length - MAX_SWATCHES;
  if (more > 0) write(context, `and ${more} more`, right, MARGIN + 26 + 18 * MAX_SWATCHES, "right");
}

/** Returns its heading. */
function drawLegend(context: Context, legend: Legend, right: number): string {
  if ("swatches" in legend) drawSwatches(context, legend.swatches, right);
  const heading = "swatches" in legend ? legend.name : drawScale(context, legend, right);
  write(context, heading, right, MARGIN + 6, "right");
  return heading;
}

function drawAxes(context: Context, { camera }: OrbitCamera, x: number, y: number): void {
  for (const [axis, name] of ["x", "y", "z"].entries()) {
    const tip = new Vector3().setComponent(axis, 1).transformDirection(camera.matrixWorldInverse);
    if (Math.abs(tip.z) > 0.98) continue;
    line(context, AXIS_COLOUR, [x, y], [x + 22 * tip.x, y - 22 * tip.y]);
    const beyond = 22 + 8 / Math.hypot(tip.x, tip.y);
    write(context, name, x + beyond * tip.x, y - beyond * tip.y, "center");
  }
}

/** Draws the overlay, and returns its text for screen readers. */
export function drawOverlay(
  context: Context,
  size: Vector2,
  orbit: OrbitCamera,
  { time, legend, dragLine }: Captions,
): string {
  const [right, bottom] = [size.x - MARGIN, size.y - MARGIN];
  Object.assign(context, { font: `13px ${FONT}`, textBaseline: "middle", lineJoin: "round" });
  write(context, time, MARGIN, MARGIN + 6, "left");
  const heading = legend && drawLegend(context, legend, right);
  drawAxes(context, orbit, MARGIN + 26, bottom - 26);

  const length = roundDown((110 * orbit.span) / size.y);
  const left = right - (length * size.y) / orbit.span;
  line(
    context,
    TEXT_COLOUR,
    [left, bottom - 5],
    [left, bottom],
    [right, bottom],
    [right, bottom - 5],
  );
  write(context, quantity(length, "m"), (left + right) / 2, bottom - 12, "center");
  line(context, "#d55e00", ...dragLine.map(({ x, y }): [number, number] => [x, y]));
  return heading ? `${time}, coloured by ${heading}` : time;
}
