// The 3D view: it holds the current frame and the display options, and redraws the picture when they change.

import { Vector2, type Vector3 } from "three";
import { Table } from "../base/chunk";
import { el } from "../base/dom";
import { quantity } from "../base/format";
import { OrbitCamera, VIEWPOINTS, type Viewpoint } from "../render/camera";
import { Instances } from "../render/instances";
import { drawOverlay } from "../render/overlay";
import { Renderer } from "../render/renderer";
import { Geometries } from "../render/solids";
import { colouring, forceScale, type Legend, type Scheme } from "../replay/colouring";
import type { FrameChunks, Model } from "../replay/model";
import { type Extent, framingPoints } from "./extent";

/** After this many milliseconds without a change, the picture is drawn again with supersampling. */
const REFINE_DELAY = 200;
/** Pixels along the longer side of a saved picture. */
const SAVED_PIXELS = 2400;
/** The most points that are kept for framing. A live run would otherwise add points without limit. */
const MAX_FRAMED_POINTS = 400_000;

export interface DisplayOptions {
  scheme: Scheme;
  hasChains: boolean;
  /** The top of the scale of speed or force, in SI units, or zero for one that suits the run. */
  top: number;
  viewpoint: Viewpoint;
}

export class View {
  readonly model: Model;
  readonly geometries: Geometries;
  readonly extent: Extent;
  readonly element: HTMLElement;
  /** The canvas of the overlay. It lies on top, so it receives the pointer events. */
  readonly surface = el("canvas", { role: "img" });
  readonly orbit = new OrbitCamera(this.surface);
  readonly renderer: Renderer;
  readonly instances: Instances;
  readonly display: DisplayOptions;
  /** The chunks of the frame that is shown, and its decoded table of poses. */
  frameChunks: FrameChunks | null = null;
  frame: Table | null = null;
  /** While a body is dragged, gives the positions of the mouse and of the held point. */
  dragLine: (() => Vector3[]) | null = null;
  readonly #canvas: HTMLCanvasElement;
  #legend: Legend | null = null;
  /** The points that framing keeps in view. */
  #framed: Vector3[] = [];
  #hasUserMovedCamera = false;
  #request = 0;
  #refineTimer = 0;

  constructor(
    canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    model: Model,
    extent: Extent,
    scheme: Scheme,
  ) {
    this.model = model;
    this.extent = extent;
    this.geometries = new Geometries(model);
    this.renderer = new Renderer(context);
    this.instances = new Instances(model, this.geometries, this.renderer.sharedUniforms);
    this.#canvas = canvas;
    this.element = el("div", { className: "view" }, canvas, this.surface);
    const viewpoint = VIEWPOINTS[this.firstViewpoint]?.[1] ?? { from: [0, -1, 0], field: 1 };
    this.display = { scheme, hasChains: false, top: 0, viewpoint };
    this.orbit.controls.addEventListener("change", () => this.redraw());
    this.orbit.controls.addEventListener("start", () => {
      this.#hasUserMovedCamera = true;
    });
    new ResizeObserver(() => (this.#hasUserMovedCamera ? this.redraw() : this.reframe())).observe(
      this.element,
    );
  }

  /** The index in `VIEWPOINTS` to start with. For a 2D problem it is the view along the plane's normal. */
  get firstViewpoint(): number {
    return (this.model.header.across ?? -1) + 1;
  }

  /** The size of the view, in CSS pixels. */
  get size(): Vector2 {
    return new Vector2(this.element.clientWidth || 1, this.element.clientHeight || 1);
  }

  /** Widens the framing and the colour scales to include a frame. */
  includeInExtent(frameChunks: FrameChunks): void {
    for (const [name, chunk] of frameChunks.changes) this.model.columns.get(name)?.include(chunk);
    const points = this.extent.include(this.model, this.geometries, frameChunks);
    if (this.#framed.length < MAX_FRAMED_POINTS) this.#framed = this.#framed.concat(points);
  }

  show(frameChunks: FrameChunks): void {
    this.frameChunks = frameChunks;
    this.frame = new Table(frameChunks.frame);
    this.restyle({});
  }

  restyle(change: Partial<DisplayOptions>): void {
    const { scheme, hasChains, top } = Object.assign(this.display, change);
    if (!this.frame || !this.frameChunks) return;
    const topSpeed = (!hasChains && top) || this.extent.speed;
    const colours = colouring(scheme, this.model, this.frameChunks, topSpeed);
    const scale = hasChains ? forceScale(top || this.extent.force) : null;
    const forces = hasChains && this.frameChunks.forces;
    this.instances.showBodies(this.frame, hasChains ? null : colours, this.extent.bounds);
    this.instances.showChains(forces ? new Table(forces) : null, scale, this.frame.rows);
    this.#legend = this.model.dynamicBodies.length > 0 ? (scale ?? colours.legend) : null;
    this.redraw();
  }

  /** Fits the camera to the current frame instead of the whole run. */
  fit(): void {
    if (this.frame) this.#framed = framingPoints(this.model, this.geometries, this.frame);
    this.reframe();
  }

  reframe(): void {
    this.orbit.camera.aspect = this.size.x / this.size.y;
    const { min, max } = this.extent.bounds;
    this.orbit.frame(this.#framed.length ? this.#framed : [min, max], this.display.viewpoint);
    this.#hasUserMovedCamera = false;
    this.redraw();
  }

  redraw(): void {
    this.element.ariaBusy = "true";
    clearTimeout(this.#refineTimer);
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      const ratio = Math.min(devicePixelRatio, 2);
      this.#draw(ratio, 1);
      this.#refineTimer = setTimeout(() => {
        this.#draw(ratio, 2);
        this.element.ariaBusy = "false";
      }, REFINE_DELAY);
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

  /** `ratio` is the pixels of the canvas per CSS pixel, and `samples` the supersampling along each side of a pixel. */
  #draw(ratio: number, samples: 1 | 2): void {
    const { orbit, size, surface, extent } = this;
    const { camera } = orbit;
    const [context, pixels] = [
      surface.getContext("2d"),
      size.clone().multiplyScalar(ratio).round(),
    ];
    if (!context || !this.frame) return;
    camera.aspect = size.x / size.y;
    orbit.fitDepthRange(extent.bounds);
    const options = {
      camera,
      bounds: extent.bounds,
      typicalRadius: extent.typicalRadius,
      size: pixels,
      ratio,
      samples,
    };
    this.renderer.draw(this.instances.scene, options);

    Object.assign(surface, { width: pixels.x, height: pixels.y });
    context.scale(ratio, ratio);
    const onScreen = (point: Vector3): Vector2 => {
      const { x, y } = point.clone().project(camera);
      return new Vector2(1 + x, 1 - y).multiply(size).divideScalar(2);
    };
    const dragLine = this.dragLine?.().map(onScreen) ?? [];
    const time = `t = ${quantity(this.frame.time, "s", 5)}`;
    surface.ariaLabel = drawOverlay(context, size, orbit, { time, legend: this.#legend, dragLine });
  }
}
