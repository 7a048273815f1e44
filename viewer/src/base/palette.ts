// Colours that stay apart for colour-blind readers.

/** After Okabe and Ito. */
export const DISTINCT = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#d55e00",
  "#56b4e9",
  "#cc79a7",
  "#8c8c8c",
];

/** ColorBrewer's blue to red. It is light enough throughout for shading to show. */
export const RAMP = ["#4f83c4", "#74add1", "#abd9e9", "#fee090", "#fdae61", "#f46d43", "#d73027"];

/** For forces, from weak to strong. */
export const HEAT = ["#f6d8a0", "#f5a048", "#e0592a", "#b0203c", "#5c1048"];

export const INK = "#1d2733";
export const FAINT = "#5d6b7a";
export const RULE = "#e3e7ec";
export const FONT = "system-ui, -apple-system, 'Segoe UI', Inter, Roboto, sans-serif";

export function distinct(index: number): string {
  return DISTINCT[index] ?? `hsl(${Math.round((index * 137.5) % 360)}, 55%, 55%)`;
}
