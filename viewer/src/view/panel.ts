// The panel beside the picture, with the controls for colours, the clipping plane and the viewpoint.

import { Vector3 } from "three";
import { button, checkbox, el, field, menu, note } from "../base/dom";
import { quantity } from "../base/format";
import { VIEWPOINTS } from "../render/camera";
import { SCHEMES, type Scheme } from "../replay/colouring";
import type { Column } from "../replay/column";
import type { DisplayOptions, View } from "./view";

/** The number of steps of the clipping plane's slider. */
const SLIDER_STEPS = 200;

function clippingControls(view: View): HTMLElement[] {
  const slider = el("input", {
    type: "range",
    max: `${SLIDER_STEPS}`,
    value: `${SLIDER_STEPS / 2}`,
  });
  const labelled = field("Cut at", slider);
  const reading = el("output");
  labelled.firstElementChild?.append(" ", reading);
  let hidden = new Vector3();
  const cut = (): void => {
    const { min, max } = view.extent.bounds;
    const point = min.clone().lerp(max, slider.valueAsNumber / SLIDER_STEPS);
    const isOn = hidden.lengthSq() > 0;
    view.renderer.sharedUniforms.cut.value.set(...hidden.toArray(), isOn ? -hidden.dot(point) : -1);
    const coordinate = point
      .add(new Vector3(...view.model.header.origin))
      .dot(hidden.clone().multiply(hidden));
    const relativeDistance = Math.abs(coordinate) / min.distanceTo(max);
    // Far from the origin, it takes more digits to tell the slider's positions apart.
    const digits = 3 + Math.ceil(Math.log10(Math.max(relativeDistance, 1)));
    reading.value = isOn ? quantity(relativeDistance < 1e-6 ? 0 : coordinate, "m", digits) : "";
    slider.disabled = !isOn;
    view.redraw();
  };
  slider.oninput = cut;
  cut();
  const sides = ["x", "y", "z"].flatMap((name, axis): [string, Vector3][] => [
    [`hide +${name}`, new Vector3().setComponent(axis, 1)],
    [`hide −${name}`, new Vector3().setComponent(axis, -1)],
  ]);
  const side = menu([["none", hidden], ...sides], (normal) => {
    hidden = normal;
    cut();
  });
  return [field("Clipping plane", side), labelled];
}

/** The menu of what to colour by: the built-in properties, and then the columns in a group of their own. */
function schemeMenu({ model, display }: View, choose: (scheme: Scheme) => void): HTMLSelectElement {
  const choices = SCHEMES.map((scheme): [string, Scheme] => [scheme, scheme]);
  const select = menu(
    choices,
    choose,
    choices.findIndex(([, scheme]) => scheme === display.scheme),
  );
  const group = el("optgroup", { label: "Values" });
  const offer = (column: Column): void => {
    // `menu` looks the selected index up in `choices` at each change, so it finds those that are added here.
    choices.push([column.name, column]);
    group.append(el("option", {}, column.name));
    if (!group.parentNode) select.append(group);
  };
  for (const column of model.columns.values()) offer(column);
  model.onNewColumn = offer;
  return select;
}

function colourControls(view: View, whyNoChains: string | null): HTMLElement[] {
  const top = el("input", { type: "number", min: "0", step: "any", placeholder: "automatic" });
  const [unit, topField] = [el("output"), field("Scale up to", top)];
  topField.firstElementChild?.append(" ", unit);
  top.oninput = () => view.restyle({ top: Math.max(top.valueAsNumber || 0, 0) });
  const restyle = (change: Partial<DisplayOptions>): void => {
    view.restyle({ ...change, top: 0 });
    const { scheme, hasChains } = view.display;
    choice.disabled = hasChains;
    Object.assign(top, { value: "", disabled: !hasChains && scheme !== "speed" });
    unit.value = top.disabled ? "" : hasChains ? "(N)" : "(m/s)";
  };
  const choice = schemeMenu(view, (scheme) => restyle({ scheme }));
  restyle({});
  const chains = checkbox(false, (hasChains) => restyle({ hasChains }));
  chains.disabled = whyNoChains !== null;
  const chainsField = el("div", {}, field("Force chains", chains));
  if (whyNoChains) chainsField.append(note(whyNoChains));
  return [field("Colour by", choice), topField, chainsField];
}

export function panel(view: View, title: string, whyNoChains: string | null): HTMLElement {
  const viewpoints = menu(
    VIEWPOINTS,
    (viewpoint) => {
      view.display.viewpoint = viewpoint;
      view.reframe();
    },
    view.firstViewpoint,
  );
  const fadeWalls = (isSeeThrough: boolean): void => {
    view.instances.fadeWalls(isSeeThrough);
    view.redraw();
  };
  fadeWalls(true);
  return el(
    "div",
    { className: "panel" },
    ...colourControls(view, whyNoChains),
    field("See-through walls", checkbox(true, fadeWalls)),
    ...clippingControls(view),
    field("View", viewpoints),
    button("Fit this frame", () => view.fit()),
    button("Save PNG", () => view.save(title)),
  );
}
