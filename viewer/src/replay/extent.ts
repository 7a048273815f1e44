// How large, how fast and how loaded a run gets. Views and colour scales are set by it, so that they stay
// the same from frame to frame.

import { Box3, Vector3, Vector4 } from "three";
import { at, Table } from "../chunk";
import { roundUp } from "../format";
import { type Solids, sizeOf } from "../render/solids";
import { type Model, type Moment, PLANE, SPHERE } from "./model";

/** This share of the bodies may stray out of view, and this share may be off a colour scale. */
const STRAYS = 0.003;
/** About the most points that a frame's walls give to its silhouette, and its free bodies too. */
const POINTS = 20_000;

/** The value that this share of a sample lies below. */
function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float32Array.from(values).sort();
  return at(sorted, Math.round(share * (sorted.length - 1)));
}

/** Points on the walls and free bodies of a frame, but for planes and strays. */
export function silhouette(model: Model, solids: Solids, frame: Table): Vector3[] {
  const [walls, free, size] = [[] as Vector3[], [] as Vector3[], new Vector4()];
  const isCrowded = frame.rows > 2000;
  const stride = Math.ceil(frame.rows / 2000);
  model.visit(frame, ({ body, position, turn }) => {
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
  // One body that has rolled far off would shrink all the others to a dot.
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
  return [...walls, ...free.filter((point) => crowd.containsPoint(point))];
}

/** The top of a colour scale that suits most frames, given the top of each. */
function typical(tops: number[]): number {
  return roundUp(Math.max(quantile(tops, 0.75), quantile(tops, 1) / 4));
}

export class Extent {
  readonly #box = new Box3();
  readonly #speeds: number[] = [];
  readonly #forces: number[] = [];
  /** The median radius of a free body. */
  grain = 0;

  /** Returns the moment's silhouette. */
  include(model: Model, solids: Solids, moment: Moment): Vector3[] {
    const frame = new Table(moment.frame);
    const [speeds, radii] = [[] as number[], [] as number[]];
    model.visit(frame, ({ body, speed }) => {
      if (body.isFixed) return;
      speeds.push(speed);
      if (this.grain === 0) radii.push(body.radius);
    });
    this.grain ||= quantile(radii, 0.5);
    this.#speeds.push(quantile(speeds, 1 - STRAYS));
    if (moment.forces) this.#forces.push(quantile(new Table(moment.forces).column("force"), 0.99));
    const points = silhouette(model, solids, frame);
    for (const point of points) this.#box.expandByPoint(point);
    return points;
  }

  get speed(): number {
    return typical(this.#speeds);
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
