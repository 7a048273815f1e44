// What is written over the picture: the time, the legend, the axes and a scale. It is drawn on a canvas,
// so that a saved picture has it too. Lengths here are CSS pixels.

import { type Vector2, Vector3 } from "three";
import { quantity, roundDown, short, unitFor } from "../base/format";
import { FAINT, FONT, INK } from "../base/palette";
import type { Legend, Scale } from "../replay/colouring";
import type { Eye } from "./camera";

type Pen = CanvasRenderingContext2D;

const MARGIN = 14;
const BAR = 170;
const MAX_SWATCHES = 12;

export interface Captions {
  time: string;
  legend: Legend | null;
  /** From the held point of a dragged body to the mouse, or empty. */
  leash: Vector2[];
}

function write(pen: Pen, text: string, x: number, y: number, align: CanvasTextAlign): void {
  Object.assign(pen, { textAlign: align, strokeStyle: "#ffffffd0", lineWidth: 3, fillStyle: INK });
  pen.strokeText(text, x, y, 2 * BAR);
  pen.fillText(text, x, y, 2 * BAR);
}

function line(pen: Pen, colour: string, ...points: [number, number][]): void {
  Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 });
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.stroke();
}

/** Returns its heading. */
function drawScale(pen: Pen, { name, unit, range, colours, isOpen }: Scale, right: number): string {
  const [symbol, size] = unitFor(Math.max(...range.map(Math.abs)), unit);
  const [low, high, left] = [range[0] / size, range[1] / size, right - BAR];
  const gradient = pen.createLinearGradient(left, 0, right, 0);
  for (const [k, colour] of colours.entries()) {
    gradient.addColorStop(k / (colours.length - 1), high > low ? colour : (colours[0] ?? colour));
  }
  pen.fillStyle = gradient;
  pen.fillRect(left, MARGIN + 18, BAR, 10);
  // Enough digits to tell the ends apart.
  const digits = 3 + Math.floor(Math.log10(Math.max(Math.abs(high) / (high - low || Infinity), 1)));
  const label = (value: number): string =>
    unit ? short(value, digits) : String(Math.round(value));
  write(pen, label(low), left, MARGIN + 39, "left");
  if (high > low) {
    write(pen, label((low + high) / 2), left + BAR / 2, MARGIN + 39, "center");
    write(pen, `${isOpen ? "≥" : ""}${label(high)}`, right, MARGIN + 39, "right");
  }
  return symbol ? `${name} (${symbol})` : name;
}

function drawSwatches(pen: Pen, swatches: [string, string][], right: number): void {
  for (const [k, [label, colour]] of swatches.slice(0, MAX_SWATCHES).entries()) {
    const y = MARGIN + 26 + 18 * k;
    write(pen, label, right - 18, y, "right");
    pen.fillStyle = colour;
    pen.fillRect(right - 12, y - 6, 12, 12);
  }
  const more = swatches.length - MAX_SWATCHES;
  if (more > 0) write(pen, `and ${more} more`, right, MARGIN + 26 + 18 * MAX_SWATCHES, "right");
}

/** Returns its heading. */
function drawLegend(pen: Pen, legend: Legend, right: number): string {
  if ("swatches" in legend) drawSwatches(pen, legend.swatches, right);
  const heading = "swatches" in legend ? legend.name : drawScale(pen, legend, right);
  write(pen, heading, right, MARGIN + 6, "right");
  return heading;
}

function drawAxes(pen: Pen, { camera }: Eye, x: number, y: number): void {
  for (const [axis, name] of ["x", "y", "z"].entries()) {
    const tip = new Vector3().setComponent(axis, 1).transformDirection(camera.matrixWorldInverse);
    if (Math.abs(tip.z) > 0.98) continue;
    line(pen, FAINT, [x, y], [x + 22 * tip.x, y - 22 * tip.y]);
    const beyond = 22 + 8 / Math.hypot(tip.x, tip.y);
    write(pen, name, x + beyond * tip.x, y - beyond * tip.y, "center");
  }
}

/** Returns the captions as text, for those who cannot see them. */
export function drawOverlay(
  pen: Pen,
  size: Vector2,
  eye: Eye,
  { time, legend, leash }: Captions,
): string {
  const [right, bottom] = [size.x - MARGIN, size.y - MARGIN];
  Object.assign(pen, { font: `13px ${FONT}`, textBaseline: "middle", lineJoin: "round" });
  write(pen, time, MARGIN, MARGIN + 6, "left");
  const heading = legend && drawLegend(pen, legend, right);
  drawAxes(pen, eye, MARGIN + 26, bottom - 26);

  const length = roundDown((110 * eye.span) / size.y);
  const left = right - (length * size.y) / eye.span;
  line(pen, INK, [left, bottom - 5], [left, bottom], [right, bottom], [right, bottom - 5]);
  write(pen, quantity(length, "m"), (left + right) / 2, bottom - 12, "center");
  line(pen, "#d55e00", ...leash.map(({ x, y }): [number, number] => [x, y]));
  return heading ? `${time}, coloured by ${heading}` : time;
}
