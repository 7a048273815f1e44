// The controls of how the picture looks.

import { Vector3 } from "three";
import { button, checkbox, el, field, menu, note } from "../base/dom";
import { quantity } from "../base/format";
import { VIEWPOINTS } from "../render/camera";
import { SCHEMES, type Scheme } from "../replay/colouring";
import type { Look, View } from "./view";

const NOTCHES = 200;

function cutter(view: View): HTMLElement[] {
  const place = el("input", { type: "range", max: `${NOTCHES}`, value: `${NOTCHES / 2}` });
  const labelled = field("Cut at", place);
  const reading = el("output");
  labelled.firstElementChild?.append(" ", reading);
  let hidden = new Vector3();
  const cut = (): void => {
    const { min, max } = view.extent.bounds;
    const point = min.clone().lerp(max, place.valueAsNumber / NOTCHES);
    const isOn = hidden.lengthSq() > 0;
    view.studio.surroundings.cut.value.set(...hidden.toArray(), isOn ? -hidden.dot(point) : -1);
    const coordinate = point
      .add(new Vector3(...view.model.header.origin))
      .dot(hidden.clone().multiply(hidden));
    const share = Math.abs(coordinate) / min.distanceTo(max);
    // Far from the origin, it takes more digits to tell one notch from the next.
    const digits = 3 + Math.ceil(Math.log10(Math.max(share, 1)));
    reading.value = isOn ? quantity(share < 1e-6 ? 0 : coordinate, "m", digits) : "";
    place.disabled = !isOn;
    view.redraw();
  };
  place.oninput = cut;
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

function colours(view: View, whyNoChains: string | null): HTMLElement[] {
  const top = el("input", { type: "number", min: "0", step: "any", placeholder: "automatic" });
  const [unit, topField] = [el("output"), field("Scale up to", top)];
  topField.firstElementChild?.append(" ", unit);
  top.oninput = () => view.restyle({ top: Math.max(top.valueAsNumber || 0, 0) });
  const restyle = (change: Partial<Look>): void => {
    view.restyle({ ...change, top: 0 });
    const { scheme, hasChains } = view.look;
    choice.disabled = hasChains;
    Object.assign(top, { value: "", disabled: !hasChains && scheme !== "speed" });
    unit.value = top.disabled ? "" : hasChains ? "(N)" : "(m/s)";
  };
  const schemes = SCHEMES.map((scheme): [string, Scheme] => [scheme, scheme]);
  const choice = menu(schemes, (scheme) => restyle({ scheme }), SCHEMES.indexOf(view.look.scheme));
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
      view.look.viewpoint = viewpoint;
      view.reframe();
    },
    view.firstViewpoint,
  );
  const fadeWalls = (isSeeThrough: boolean): void => {
    view.cast.fadeWalls(isSeeThrough);
    view.redraw();
  };
  fadeWalls(true);
  return el(
    "div",
    { className: "panel" },
    ...colours(view, whyNoChains),
    field("See-through walls", checkbox(true, fadeWalls)),
    ...cutter(view),
    field("View", viewpoints),
    button("Fit this frame", () => view.fit()),
    button("Save PNG", () => view.save(title)),
  );
}
