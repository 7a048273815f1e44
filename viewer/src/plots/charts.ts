// Which plots a table of results gives.

import { at, type Table } from "../chunk";
import type { Report } from "../data";
import type { Chart } from "./chart";

/** A rate of flow is the mean over each of about this many stretches of a run. */
const STRETCHES = 50;

/** `columns` maps the label of each line to its column. */
function chart(
  table: Table,
  title: string,
  axis: Chart["axis"],
  columns: Record<string, string>,
): Chart {
  const present = Object.entries(columns).filter(([, name]) => table.has(name));
  const lines = present.map(([label, name]): Chart["lines"][number] => [label, table.column(name)]);
  return { title, axis, time: table.column("time"), lines };
}

export function ofSteps(steps: Table, { settings, bonds, broken_bonds }: Report): Chart[] {
  const energies = {
    kinetic: "kinetic_energy",
    potential: "potential_energy",
    total: "total_energy",
  };
  const percent = steps.column("max_overlap").map((share) => 100 * share);
  const counts = {
    contacts: "contacts",
    bodies: "bodies",
    bonds: bonds + broken_bonds ? "bonds" : "",
  };
  return [
    chart(steps, "Energy", ["energy", "J"], energies),
    {
      ...chart(steps, "Overlap", ["overlap", "% of a radius"], {}),
      lines: [["worst", percent]],
      limit: ["target", 100 * settings.max_overlap],
    },
    chart(steps, "Contacts", ["number", ""], counts),
    chart(steps, "Sweeps", ["number in a step", ""], {
      sweeps: "iterations",
      substeps: "substeps",
    }),
    {
      ...chart(steps, "Residual", ["relative residual", ""], { residual: "residual" }),
      limit: ["tolerance", settings.tolerance],
      isLogarithmic: true,
    },
  ];
}

function flow(track: Table, title: string): Chart {
  const [time, mass] = [track.column("time"), track.column("mass")];
  const stride = Math.ceil(track.rows / STRETCHES);
  const starts = Float32Array.from({ length: (track.rows - 1) / stride }, (_, k) => k * stride);
  const gain = (values: Float32Array, row: number): number =>
    at(values, row + stride) - at(values, row);
  return {
    title,
    axis: ["flow", "kg/s"],
    time: starts.map((row) => at(time, row) + gain(time, row) / 2),
    lines: [["mass flow", starts.map((row) => gain(mass, row) / gain(time, row))]],
  };
}

/** The plot that says most comes first. */
export function ofTrack(track: Table, name: string): Chart[] {
  const one = (what: string, axis: Chart["axis"], column: string): Chart =>
    chart(track, `${name}: ${what}`, axis, { [axis[0]]: column });
  const vector = (what: string, axis: Chart["axis"], prefix: string): Chart =>
    chart(track, `${name}: ${what}`, axis, { x: `${prefix}x`, y: `${prefix}y`, z: `${prefix}z` });
  if (track.has("count")) {
    return [
      flow(track, `${name}: flow`),
      one("mass so far", ["mass", "kg"], "mass"),
      one("bodies so far", ["number", ""], "count"),
    ];
  }
  if (track.has("coordinate")) {
    return [
      vector("reaction", ["force", "N"], "f"),
      vector("reaction torque", ["torque", "N m"], "t"),
      one("coordinate", ["angle", "rad"], "coordinate"),
    ];
  }
  const turns = { w: "qw", x: "qx", y: "qy", z: "qz" };
  const motion = [
    vector("position", ["position", "m"], ""),
    vector("velocity", ["velocity", "m/s"], "v"),
    vector("spin", ["angular velocity", "rad/s"], "w"),
    chart(track, `${name}: orientation`, ["quaternion", ""], turns),
  ];
  const loads = [
    vector("contact force", ["force", "N"], "f"),
    vector("contact torque", ["torque", "N m"], "t"),
  ];
  const isEmpty = ({ lines }: Chart): boolean =>
    lines.every(([, values]) => values.every((value) => value === 0));
  const isStill = motion.slice(1, 3).every(isEmpty);
  if (isStill) return loads;
  return loads.every(isEmpty) ? [...motion, ...loads] : [...loads, ...motion];
}
