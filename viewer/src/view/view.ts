// The 3D picture of one moment.

import { Vector2, type Vector3 } from "three";
import { Table } from "../base/chunk";
import { el } from "../base/dom";
import { quantity } from "../base/format";
import { Eye, VIEWPOINTS, type Viewpoint } from "../render/camera";
import { Cast } from "../render/instances";
import { drawOverlay } from "../render/overlay";
import { Studio } from "../render/renderer";
import { Solids } from "../render/solids";
import { colouring, forceScale, type Legend, type Scheme } from "../replay/colouring";
import type { Model, Moment } from "../replay/model";
import { type Extent, silhouette } from "./extent";

/** Milliseconds of rest after which the picture is drawn again, more finely. */
const REST = 200;
/** Pixels along the longer side of a saved picture. */
const SAVED_PIXELS = 2400;
/** A live run would otherwise gather points for ever. */
const MAX_FRAMED = 400_000;

export interface Look {
  scheme: Scheme;
  hasChains: boolean;
  /** The top of the scale of speed or force, in SI units, or zero for one that suits the run. */
  top: number;
  viewpoint: Viewpoint;
}

export class View {
  readonly model: Model;
  readonly solids: Solids;
  readonly extent: Extent;
  readonly element: HTMLElement;
  /** The top canvas, which takes the pointer. */
  readonly surface = el("canvas", { role: "img" });
  readonly eye = new Eye(this.surface);
  readonly studio: Studio;
  readonly cast: Cast;
  readonly look: Look;
  frame: Table | null = null;
  /** The ends of the line that shows a drag. */
  leash: (() => Vector3[]) | null = null;
  readonly #canvas: HTMLCanvasElement;
  #moment: Moment | null = null;
  #legend: Legend | null = null;
  /** The points that the picture is to hold. */
  #framed: Vector3[] = [];
  #isTouched = false;
  #request = 0;
  #rest = 0;

  constructor(
    canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    model: Model,
    extent: Extent,
    scheme: Scheme,
  ) {
    this.model = model;
    this.extent = extent;
    this.solids = new Solids(model);
    this.studio = new Studio(context);
    this.cast = new Cast(model, this.solids, this.studio.surroundings);
    this.#canvas = canvas;
    this.element = el("div", { className: "view" }, canvas, this.surface);
    const viewpoint = VIEWPOINTS[this.firstViewpoint]?.[1] ?? { from: [0, -1, 0], field: 1 };
    this.look = { scheme, hasChains: false, top: 0, viewpoint };
    this.eye.controls.addEventListener("change", () => this.redraw());
    this.eye.controls.addEventListener("start", () => {
      this.#isTouched = true;
    });
    new ResizeObserver(() => (this.#isTouched ? this.redraw() : this.reframe())).observe(
      this.element,
    );
  }

  /** A 2D problem is seen square on. */
  get firstViewpoint(): number {
    return (this.model.header.across ?? -1) + 1;
  }

  /** In CSS pixels. */
  get size(): Vector2 {
    return new Vector2(this.element.clientWidth || 1, this.element.clientHeight || 1);
  }

  /** Widens the framing and the colour scales to suit a moment. */
  allowFor(moment: Moment): void {
    const points = this.extent.include(this.model, this.solids, moment);
    if (this.#framed.length < MAX_FRAMED) this.#framed = this.#framed.concat(points);
  }

  show(moment: Moment): void {
    this.#moment = moment;
    this.frame = new Table(moment.frame);
    this.restyle({});
  }

  restyle(change: Partial<Look>): void {
    const { scheme, hasChains, top } = Object.assign(this.look, change);
    if (!this.frame) return;
    const colours = colouring(scheme, this.model, (!hasChains && top) || this.extent.speed);
    const scale = hasChains ? forceScale(top || this.extent.force) : null;
    const forces = hasChains && this.#moment?.forces;
    this.cast.showBodies(this.frame, hasChains ? null : colours, this.extent.bounds);
    this.cast.showChains(forces ? new Table(forces) : null, scale, this.frame.rows);
    this.#legend = this.model.free.length > 0 ? (scale ?? colours.legend) : null;
    this.redraw();
  }

  /** Frames this moment in place of the whole run. */
  fit(): void {
    if (this.frame) this.#framed = silhouette(this.model, this.solids, this.frame);
    this.reframe();
  }

  reframe(): void {
    this.eye.camera.aspect = this.size.x / this.size.y;
    const { min, max } = this.extent.bounds;
    this.eye.frame(this.#framed.length ? this.#framed : [min, max], this.look.viewpoint);
    this.#isTouched = false;
    this.redraw();
  }

  redraw(): void {
    this.element.ariaBusy = "true";
    clearTimeout(this.#rest);
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      const ratio = Math.min(devicePixelRatio, 2);
      this.#draw(ratio, 1);
      this.#rest = setTimeout(() => {
        this.#draw(ratio, 2);
        this.element.ariaBusy = "false";
      }, REST);
    });
  }

  /** Downloads the picture with its captions. */
  save(name: string): void {
    this.#draw(SAVED_PIXELS / Math.max(...this.size), 2);
    const picture = el("canvas", { width: this.#canvas.width, height: this.#canvas.height });
    for (const layer of [this.#canvas, this.surface])
      picture.getContext("2d")?.drawImage(layer, 0, 0);
    el("a", { href: picture.toDataURL("image/png"), download: `${name}.png` }).click();
    this.redraw();
  }

  /** `ratio` is the pixels of the canvas in a CSS pixel. */
  #draw(ratio: number, samples: 1 | 2): void {
    const { eye, size, surface, extent } = this;
    const { camera } = eye;
    const [pen, pixels] = [surface.getContext("2d"), size.clone().multiplyScalar(ratio).round()];
    if (!pen || !this.frame) return;
    camera.aspect = size.x / size.y;
    eye.focus(extent.bounds);
    const shot = {
      camera,
      bounds: extent.bounds,
      grain: extent.grain,
      size: pixels,
      ratio,
      samples,
    };
    this.studio.draw(this.cast.scene, shot);

    Object.assign(surface, { width: pixels.x, height: pixels.y });
    pen.scale(ratio, ratio);
    const onScreen = (point: Vector3): Vector2 => {
      const { x, y } = point.clone().project(camera);
      return new Vector2(1 + x, 1 - y).multiply(size).divideScalar(2);
    };
    const leash = this.leash?.().map(onScreen) ?? [];
    const time = `t = ${quantity(this.frame.time, "s", 5)}`;
    surface.ariaLabel = drawOverlay(pen, size, eye, { time, legend: this.#legend, leash });
  }
}
