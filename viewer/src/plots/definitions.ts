// The definitions of the plots: the titles, axes and lines that each kind of results table gives.

import { at, type Columns } from "../base/chunk";
import type { Report } from "../base/data";
import { short } from "../base/format";
import type { Chart } from "./chart";

/** An outlet's mass flow is averaged over each of about this many intervals of the run. */
const FLOW_INTERVALS = 50;
/**
 * A line is plotted with an offset if its first value is over this many times the largest range of its plot's lines.
 */
const OFFSET_RATIO = 100;

function column(table: Columns, name: string): Float64Array {
  return table.get(name) ?? new Float64Array();
}

function isEmpty({ lines }: Chart): boolean {
  return lines.every(([, values]) => values.every((value) => value === 0));
}

/**
 * Subtracts a round offset from each line that is so far from zero that it would look flat, and states the offset in
 * the line's label. A range under `finest` counts as `finest`, so that noise is not magnified.
 */
function withOffsets(chart: Chart, finest: number): Chart {
  const spans = chart.lines.map(([, values]) => Math.max(...values) - Math.min(...values));
  const lines = chart.lines.map(([label, values]): Chart["lines"][number] => {
    const start = at(values, 0);
    const span = Math.max(...spans, finest, 1e-12 * Math.abs(start));
    if (!(Math.abs(start) > OFFSET_RATIO * span)) return [label, values];
    const decade = 10 ** Math.ceil(Math.log10(span));
    const base = decade * Math.round(start / decade);
    const shift = `${base > 0 ? "−" : "+"} ${short(Math.abs(base), 13)} ${chart.axis[1]}`;
    return [`${label} ${shift}`, values.map((value) => value - base)];
  });
  return { ...chart, lines };
}

/** `columns` maps the label of each line to its column. */
function chart(
  table: Columns,
  title: string,
  axis: Chart["axis"],
  columns: Record<string, string>,
): Chart {
  const present = Object.entries(columns).filter(([, name]) => table.has(name));
  const lines = present.map(([label, name]): Chart["lines"][number] => [
    label,
    column(table, name),
  ]);
  return { title, axis, time: column(table, "time"), lines };
}

/** The terms of the energy balance that are not zero. Results of format 1 have none, and so no plot. */
function balance(steps: Columns): Chart[] {
  const label = (name: string): string =>
    name.replace("work_", "from ").replace("loss_", "lost to ").replace("energy_", "");
  const terms = [...steps.keys()].filter(
    (name) =>
      name === "energy_remainder" ||
      (/^(work|loss)_/.test(name) && column(steps, name).some((value) => value !== 0)),
  );
  const columns = Object.fromEntries(terms.map((name) => [label(name), name]));
  return terms.length ? [chart(steps, "Energy balance", ["energy so far", "J"], columns)] : [];
}

export function ofSteps(steps: Columns, { settings, bonds, broken_bonds }: Report): Chart[] {
  const energies = {
    kinetic: "kinetic_energy",
    potential: "potential_energy",
    total: "total_energy",
  };
  const percent = column(steps, "max_overlap").map((fraction) => 100 * fraction);
  const counts = {
    contacts: "contacts",
    bodies: "bodies",
    bonds: bonds + broken_bonds ? "bonds" : "",
  };
  return [
    withOffsets(chart(steps, "Energy", ["energy", "J"], energies), 0),
    ...balance(steps),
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

function flow(track: Columns, title: string): Chart {
  const [time, mass] = [column(track, "time"), column(track, "mass")];
  const stride = Math.ceil(time.length / FLOW_INTERVALS);
  const starts = Float64Array.from({ length: (time.length - 1) / stride }, (_, k) => k * stride);
  const gain = (values: Float64Array, row: number): number =>
    at(values, row + stride) - at(values, row);
  return {
    title,
    axis: ["flow", "kg/s"],
    time: starts.map((row) => at(time, row) + gain(time, row) / 2),
    lines: [["mass flow", starts.map((row) => gain(mass, row) / gain(time, row))]],
  };
}

/** Each plot that a measure may give: its title, its unit, and its columns. */
const MEASURES: [what: string, unit: string, columns: string[]][] = [
  ["solid fraction", "", ["solid_fraction"]],
  ["mixing index", "", ["mixing_index"]],
  ["normal force", "N", ["normal_force"]],
  ["shear force", "N", ["shear_force"]],
  ["temperature", "K", ["temperature"]],
  ["heat so far", "J", ["heat", "from_walls", "from_contacts", "from_sources", "from_fluid"]],
  ["energy lost", "J", ["energy", "normal_energy", "shear_energy"]],
  ["collisions", "", ["collisions"]],
  ["fraction passing", "", ["passing"]],
  ["residence time", "s", ["mean_residence", "residence_deviation"]],
  ["pressure", "Pa", ["pressure"]],
  ["stress", "Pa", ["sxx", "syy", "szz", "sxy", "syz", "sxz"]],
  ["mean velocity", "m/s", ["vx", "vy", "vz"]],
  ["coordination", "", ["coordination"]],
  ["wear", "J", ["wear"]],
  ["wear by impacts", "m³", ["impact_wear"]],
  ["power of friction", "W", ["friction_power"]],
  ["bodies", "", ["exits", "bodies"]],
  ["rocks at rest", "", ["deposited"]],
  ["greatest energy so far", "J", ["max_energy"]],
  ["greatest jump height so far", "m", ["max_jump_height"]],
];

/** The label and the unit of each first column of a profile that is not a length. */
const AXES: Record<string, Chart["axis"]> = {
  residence: ["residence", "s"],
  angle: ["angle", "deg"],
  log_energy: ["log₁₀ of a collision's energy", "J"],
};

/** The plots of a measure's track, or of its profile, whose first column is a coordinate instead of time. */
function ofMeasure(table: Columns, name: string): Chart[] {
  const [first = "time"] = table.keys();
  const charts = MEASURES.map(([what, unit, columns]): Chart => {
    const labels = Object.fromEntries(columns.map((own) => [own.replace("_", " "), own]));
    const isPerArea = what === "wear" && first === "z";
    const own = chart(table, `${name}: ${what}`, [what, isPerArea ? "J/m²" : unit], labels);
    if (first === "time") return own;
    return {
      ...own,
      time: column(table, first),
      along: AXES[first] ?? [first, "m"],
    };
  });
  return charts.filter(({ lines }) => lines.length > 0);
}

/** The plots of an outlet's, joint's, measure's or body's track. The overview shows only the first of them. */
export function ofTrack(track: Columns, name: string, { linear_joints }: Report): Chart[] {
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
    const isLinear = linear_joints?.includes(name);
    const motor = [
      isLinear
        ? one("motor force", ["force", "N"], "motor_force")
        : one("motor torque", ["torque", "N m"], "motor_force"),
      one("power", ["power", "W"], "power"),
    ];
    const speed = one("speed", ["speed", isLinear ? "m/s" : "rad/s"], "speed");
    return [
      vector("reaction", ["force", "N"], "f"),
      vector("reaction torque", ["torque", "N m"], "t"),
      one("coordinate", isLinear ? ["length", "m"] : ["angle", "rad"], "coordinate"),
      ...(track.has("speed") ? [speed] : []),
      ...motor.filter((chart) => !isEmpty(chart)),
    ];
  }
  if (!track.has("qw")) return ofMeasure(track, name);
  const quaternion = { w: "qw", x: "qx", y: "qy", z: "qz" };
  const motion = [
    withOffsets(vector("position", ["position", "m"], ""), 1e-3),
    vector("velocity", ["velocity", "m/s"], "v"),
    vector("spin", ["angular velocity", "rad/s"], "w"),
    chart(track, `${name}: orientation`, ["quaternion", ""], quaternion),
  ];
  const loads = [
    vector("contact force", ["force", "N"], "f"),
    vector("contact torque", ["torque", "N m"], "t"),
  ];
  const isStill = motion.slice(1, 3).every(isEmpty);
  if (isStill) return loads;
  return loads.every(isEmpty) ? [...motion, ...loads] : [...loads, ...motion];
}
