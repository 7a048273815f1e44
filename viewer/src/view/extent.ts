// How large, how fast and how loaded a run gets. Views and colour scales are set by it, so that they stay
// the same from frame to frame.

import { Box3, type Plane, Ray, Vector3, Vector4 } from "three";
import { at, Table } from "../base/chunk";
import type { Report } from "../base/data";
import { roundUp } from "../base/format";
import { type Solids, sizeOf } from "../render/solids";
import { type Model, type Moment, PLANE, planeOf, SPHERE } from "../replay/model";

/** This share of the bodies may stray out of view, and this share may be off a colour scale. */
const STRAYS = 0.003;
/** About the most points that a frame's walls give to its silhouette, and its free bodies too. */
const POINTS = 20_000;
/** A body is at rest if it would move less than this many radii in the whole run. */
const CREEP = 0.1;
/** Frames under this share of the greatest speed or force have no say in a colour scale. */
const LULL = 0.05;

/** The value that this share of a sample lies below. */
function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float32Array.from(values).sort();
  return at(sorted, Math.round(share * (sorted.length - 1)));
}

interface Survey {
  /** Points on walls other than planes. */
  walls: Vector3[];
  /** Points on free bodies. */
  free: Vector3[];
  planes: Plane[];
}

function survey(model: Model, solids: Solids, frame: Table): Survey {
  const { walls, free, planes }: Survey = { walls: [], free: [], planes: [] };
  const size = new Vector4();
  const isCrowded = frame.rows > 2000;
  const stride = Math.ceil(frame.rows / 2000);
  model.visit(frame, (pose) => {
    const { body, position, turn } = pose;
    if (body.shape === PLANE) planes.push(planeOf(pose));
    if (body.shape === PLANE || (body.id % stride > 0 && body.id >= model.header.landmarks)) return;
    const corners = solids.of(body.shape).getAttribute("position");
    const { x, y, z, w } = sizeOf(body, size);
    const wanted = body.isFixed && walls.length < POINTS ? 2000 : isCrowded ? 6 : 24;
    for (let k = 0; k < corners.count; k += Math.ceil(corners.count / wanted)) {
      const [u, v, up] = [corners.getX(k), corners.getY(k), corners.getZ(k)];
      const point = new Vector3(u * x, v * y, up * z + Math.sign(up) * w);
      if (body.shape !== SPHERE) point.applyQuaternion(turn);
      (body.isFixed ? walls : free).push(point.add(position));
    }
  });
  return { walls, free, planes };
}

/** One body that has rolled far off would shrink all the others to a dot. */
function withoutStrays(free: Vector3[]): Vector3[] {
  const end = (share: number): Vector3 =>
    new Vector3(
      ...[0, 1, 2].map((axis) =>
        quantile(
          free.map((point) => point.getComponent(axis)),
          share,
        ),
      ),
    );
  const crowd = new Box3(end(STRAYS), end(1 - STRAYS));
  crowd.expandByScalar(0.1 * crowd.min.distanceTo(crowd.max));
  return free.filter((point) => crowd.containsPoint(point));
}

/** Points on the walls and free bodies of a frame, but for planes and strays. */
export function silhouette(model: Model, solids: Solids, frame: Table): Vector3[] {
  const { walls, free } = survey(model, solids, frame);
  return [...walls, ...withoutStrays(free)];
}

/** Where some of `points` would land if they fell. */
function feet(points: Vector3[], planes: Plane[], down: Vector3): Vector3[] {
  const floors = planes.filter((plane) => plane.normal.dot(down) < -0.5);
  const stride = Math.ceil(points.length / 200);
  return points.flatMap((point, k) => {
    if (k % stride > 0) return [];
    const fall = new Ray(point, down);
    const drop = Math.min(...floors.map((floor) => fall.distanceToPlane(floor) ?? 0));
    return Number.isFinite(drop) ? [fall.at(drop, new Vector3())] : [];
  });
}

/** The top of a colour scale that suits most busy frames, given the top of each frame. */
function typical(tops: number[], least = 0): number {
  const peak = quantile(tops, 1);
  const busy = tops.filter((top) => top > LULL * peak);
  return roundUp(Math.max(quantile(busy, 0.75), peak / 4, least));
}

export class Extent {
  readonly #box = new Box3();
  readonly #speeds: number[] = [];
  readonly #forces: number[] = [];
  /** The median radius of a free body. */
  grain = 0;
  readonly #duration: number;
  readonly #down: Vector3;
  readonly #losesBodies: boolean;
  /** Holds the walls so far, and the free bodies where they started. */
  readonly #stage = new Box3();

  /** A preview has no `report`. */
  constructor(report: Report | null) {
    const gravity = new Vector3(...(report?.settings.gravity ?? []));
    this.#down = gravity.lengthSq() > 0 ? gravity.normalize() : new Vector3(0, 0, -1);
    this.#duration = report?.settings.duration ?? 1;
    this.#losesBodies = !!report?.lost_bodies;
  }

  /** Returns the points of the moment that the picture is to hold. */
  include(model: Model, solids: Solids, moment: Moment): Vector3[] {
    const frame = new Table(moment.frame);
    const { walls, free, planes } = survey(model, solids, frame);
    const staged = this.#stage.isEmpty() ? [...walls, ...free] : walls;
    for (const point of staged) this.#stage.expandByPoint(point);
    // Bodies on their way to being lost would take up most of the picture, and of the scale of speed.
    const isCaught = planes.some((plane) => plane.normal.dot(this.#down) < -1e-3);
    const brink = this.#losesBodies && walls.length > 0 && !isCaught ? this.#brink : Infinity;
    const isInPlay = (point: Vector3): boolean => point.dot(this.#down) < brink;

    const [speeds, radii] = [[] as number[], [] as number[]];
    model.visit(frame, ({ body, position, speed }) => {
      if (body.isFixed || !isInPlay(position)) return;
      speeds.push(speed);
      if (this.grain === 0) radii.push(body.radius);
    });
    this.grain ||= quantile(radii, 0.5);
    this.#speeds.push(quantile(speeds, 1 - STRAYS));
    if (moment.forces) this.#forces.push(quantile(new Table(moment.forces).column("force"), 0.99));
    const kept = [...walls, ...withoutStrays(free.filter(isInPlay))];
    const points = [...kept, ...feet(kept, planes, this.#down)];
    for (const point of points) this.#box.expandByPoint(point);
    return points;
  }

  /** How far down the stage reaches, with a margin. */
  get #brink(): number {
    const { min, max } = this.#stage;
    const { x, y, z } = min.clone().multiply(this.#down).max(max.clone().multiply(this.#down));
    return x + y + z + 0.1 * min.distanceTo(max);
  }

  get speed(): number {
    return typical(this.#speeds, (CREEP * this.grain) / this.#duration);
  }

  get force(): number {
    return typical(this.#forces);
  }

  /** A metre's cube if the scene has nothing finite. */
  get bounds(): Box3 {
    return this.#box.isEmpty()
      ? new Box3().expandByPoint(new Vector3()).expandByScalar(0.5)
      : this.#box;
  }
}
