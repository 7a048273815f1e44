// Colours for bodies, and the legend that explains them.

import { Color } from "three";
import { categoryColour, FORCE_COLOURS, SCALAR_COLOURS } from "../base/palette";
import type { Body, Model, Pose } from "./model";

export const SCHEMES = ["speed", "material", "size", "id", "initial height"] as const;
export type Scheme = (typeof SCHEMES)[number];

export interface Scale {
  name: string;
  unit: string;
  range: [number, number];
  colours: string[];
  /** Whether some values may lie above the range. */
  isOpen: boolean;
}

export type Legend = Scale | { name: string; swatches: [label: string, colour: string][] };

export interface Colouring {
  legend: Legend;
  of(pose: Pose): Color;
}

/** A function from a value to its colour on a scale. Each call overwrites the colour that the last returned. */
export function colourMap({ range: [low, high], colours }: Scale): (value: number) => Color {
  const stops = colours.map((colour) => new Color(colour));
  const colour = new Color();
  return (value) => {
    const fraction = high > low ? Math.min(Math.max((value - low) / (high - low), 0), 1) : 0;
    const place = fraction * (stops.length - 1);
    const [below = colour, above = colour] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
    return colour.lerpColors(below, above, place % 1);
  };
}

export function forceScale(top: number): Scale {
  return { name: "normal force", unit: "N", range: [0, top], colours: FORCE_COLOURS, isOpen: true };
}

export function colouring(scheme: Scheme, model: Model, topSpeed: number): Colouring {
  const { dynamicBodies: bodies } = model;
  const onScale = (scale: Scale, value: (pose: Pose) => number): Colouring => {
    const colourOf = colourMap(scale);
    return { legend: scale, of: (pose) => colourOf(value(pose)) };
  };
  const byConstant = (name: string, unit: string, value: (body: Body) => number): Colouring => {
    const end = (pick: (a: number, b: number) => number): number =>
      bodies.length ? bodies.map(value).reduce((a, b) => pick(a, b)) : 0;
    const range: Scale["range"] = [end(Math.min), end(Math.max)];
    return onScale({ name, unit, range, colours: SCALAR_COLOURS, isOpen: false }, ({ body }) =>
      value(body),
    );
  };
  switch (scheme) {
    case "speed": {
      const range: Scale["range"] = [0, topSpeed];
      return onScale(
        { name: "speed", unit: "m/s", range, colours: SCALAR_COLOURS, isOpen: true },
        (pose) => pose.speed,
      );
    }
    case "size":
      return byConstant("radius", "m", (body) => body.radius);
    case "id":
      return byConstant("id", "", (body) => body.id);
    case "initial height":
      return byConstant("initial height", "m", (body) => body.height);
    case "material": {
      const used = [...new Set(bodies.map((body) => body.material))].sort((a, b) => a - b);
      const colours = new Map(used.map((material, k) => [material, new Color(categoryColour(k))]));
      const names = model.header.materials;
      const swatches = used.map((material, k): [string, string] => [
        names[material] ?? "",
        categoryColour(k),
      ]);
      return {
        legend: { name: "material", swatches },
        of: ({ body }) => colours.get(body.material) ?? new Color(),
      };
    }
  }
}
