// Turns a frame into things to draw.

import {
  type Box3,
  Color,
  FrontSide,
  type Plane,
  PlaneGeometry,
  Quaternion,
  Scene,
  Vector3,
  Vector4,
} from "three";
import { at, type Table } from "../base/chunk";
import { type Colouring, painter, type Scale } from "../replay/colouring";
import { type Body, type Model, PLANE, planeOf, SPHERE } from "../replay/model";
import { Batch } from "./batch";
import { patch } from "./planes";
import { Coat, type Surroundings } from "./shaders";
import { fromCorners, outline, ribbons, rod, type Solids, sizeOf } from "./solids";

const WALL = new Color("#9fb0c2");
const FLOOR = new Color("#dcdfe5");
/** The opacity of the edges of bodies. */
const EDGE = 0.85;
const UP = new Vector3(0, 0, 1);
/** The edges of more bodies than this would only darken the picture. */
const MAX_EDGED = 20_000;

export class Cast {
  readonly scene = new Scene();
  readonly #model: Model;
  readonly #solids: Solids;
  readonly #coats: Record<"ball" | "body" | "edge" | "wall" | "side" | "floor" | "rim", Coat>;
  /** By shape: twice its number, and one more for walls. */
  readonly #batches = new Map<number, Batch>();
  readonly #links: Batch;
  #planes: Batch[] = [];

  constructor(model: Model, solids: Solids, surroundings: Surroundings) {
    this.#model = model;
    this.#solids = solids;
    // A plane is not drawn from behind, so those of a bin never hide what is in it.
    const plane = (): Coat =>
      Object.assign(new Coat("solid", surroundings, false), { side: FrontSide });
    this.#coats = {
      ball: new Coat("ball", surroundings, true),
      body: new Coat("solid", surroundings, true),
      edge: new Coat("edge", surroundings, true).fade(EDGE),
      wall: new Coat("solid", surroundings, false),
      side: plane(),
      floor: plane(),
      rim: new Coat("ribbon", surroundings, false).fade(0.75),
    };
    this.#links = new Batch([rod(8), new Coat("solid", surroundings, true)]);
    this.scene.add(this.#links);
  }

  fadeWalls(isSeeThrough: boolean): void {
    for (const coat of [this.#coats.wall, this.#coats.side]) coat.fade(isSeeThrough ? 0.13 : 1);
  }

  showBodies(frame: Table, colouring: Colouring | null, bounds: Box3): void {
    const [size, planes] = [new Vector4(), [] as Plane[]];
    this.#model.visit(frame, (pose) => {
      const { body, position, turn } = pose;
      if (body.shape === PLANE) {
        planes.push(planeOf(pose));
      } else {
        const paint = colouring && !body.isFixed ? colouring.of(pose) : WALL;
        this.#batchOf(body).push(position, turn, sizeOf(body, size), paint);
      }
    });
    for (const batch of this.#batches.values()) batch.commit();
    this.#showPlanes(planes, bounds);
  }

  /** With a `scale`, bodies fade so that the chains in them show. */
  showChains(forces: Table | null, scale: Scale | null, bodies: number): void {
    const opacity = scale ? Math.min(0.12, 0.4 / Math.cbrt(bodies)) : 1;
    for (const coat of [this.#coats.ball, this.#coats.body]) coat.fade(opacity);
    this.#coats.edge.fade(scale ? 0.6 : EDGE);
    if (forces && scale) {
      const [start, along, paint] = [forces.vectors(""), forces.vectors("d"), painter(scale)];
      const [radius, force] = [forces.column("radius"), forces.column("force")];
      const [centre, half, turn, size] = [
        new Vector3(),
        new Vector3(),
        new Quaternion(),
        new Vector4(),
      ];
      for (let row = 0; row < forces.rows; row++) {
        centre.set(...start(row)).add(half.set(...along(row)).divideScalar(2));
        // The area of a link goes as its force.
        const width =
          0.6 * at(radius, row) * Math.sqrt(Math.min(at(force, row) / scale.range[1], 1));
        size.set(width, width, half.length(), 0);
        this.#links.push(
          centre,
          turn.setFromUnitVectors(UP, half.normalize()),
          size,
          paint(at(force, row)),
        );
      }
    }
    this.#links.commit();
  }

  #batchOf({ shape, isFixed }: Body): Batch {
    const key = 2 * shape + Number(isFixed);
    let batch = this.#batches.get(key);
    if (!batch) {
      const { ball, body, edge, wall, rim } = this.#coats;
      const solid = this.#solids.of(shape);
      if (isFixed) batch = new Batch([solid, wall], [ribbons(outline(solid)), rim]);
      else if (shape === SPHERE) batch = new Batch([new PlaneGeometry(2, 2), ball]);
      else if (this.#model.bodies.size > MAX_EDGED) batch = new Batch([solid, body]);
      else batch = new Batch([solid, body], [outline(solid), edge]);
      this.#batches.set(key, batch);
      this.scene.add(batch);
    }
    return batch;
  }

  #showPlanes(planes: Plane[], bounds: Box3): void {
    for (const batch of this.#planes) batch.removeFromParent().release();
    this.#planes = planes.map((plane) => {
      const solid = fromCorners(
        patch(
          plane,
          planes.filter((other) => other !== plane),
          bounds,
        ),
      );
      const { floor, side, rim } = this.#coats;
      const isFloor = plane.normal.z > 0.8;
      const batch = new Batch([solid, isFloor ? floor : side], [ribbons(outline(solid)), rim]);
      batch.push(new Vector3(), new Quaternion(), new Vector4(1, 1, 1, 0), isFloor ? FLOOR : WALL);
      batch.commit();
      this.scene.add(batch);
      return batch;
    });
  }
}
