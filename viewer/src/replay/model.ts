// The bodies of a replay, their shapes, and its frames.

import { Plane, Quaternion, Vector3 } from "three";
import { at, Table } from "../base/chunk";
import type { Chunk, Header, Triple } from "../base/data";

/** The numbers of shapes. Those from `FORMS` on have triangles of their own. */
export const [SPHERE, BOX, PLANE, CAPSULE, CYLINDER, ELLIPSOID, FORMS] = [0, 1, 2, 3, 4, 5, 6];

export interface Body {
  id: number;
  shape: number;
  material: number;
  isFixed: boolean;
  /** Half its least width. */
  radius: number;
  /** Of its centre, when it first appeared. */
  height: number;
  /** Its half lengths in radii, or the normal of a plane. */
  sizes: Triple;
}

/** A frame, and its force chains, still packed. */
export interface Moment {
  frame: Chunk;
  forces?: Chunk;
}

/** A body in a frame. */
export interface Pose {
  body: Body;
  position: Vector3;
  /** Zero for a sphere whose turning was not recorded. */
  turn: Quaternion;
  speed: number;
}

/** Of a body whose shape is `PLANE`. */
export function planeOf({ body, position, turn }: Pose): Plane {
  const normal = new Vector3(...body.sizes).applyQuaternion(turn).normalize();
  return new Plane().setFromNormalAndCoplanarPoint(normal, position);
}

export class Model {
  readonly bodies = new Map<number, Body>();
  readonly free: Body[] = [];
  /** By shape: nine coordinates for each triangle, in radii. */
  readonly triangles = new Map<number, number[]>();
  readonly header: Header;

  constructor(header: Header) {
    this.header = header;
  }

  /** Takes in shapes and bodies, and returns the moments. */
  read(chunks: Chunk[]): Moment[] {
    const moments: Moment[] = [];
    for (const chunk of chunks) {
      if (chunk.kind === "shapes") this.#readShapes(new Table(chunk));
      if (chunk.kind === "bodies") this.#readBodies(new Table(chunk));
      if (chunk.kind === "frame") moments.push({ frame: chunk });
      const last = moments.at(-1);
      if (chunk.kind === "forces" && last) last.forces = chunk;
    }
    return moments;
  }

  #readShapes(table: Table): void {
    const corners = ["a", "b", "c"].map((corner) => table.vectors(corner));
    table.keys.forEach((shape, row) => {
      const coordinates = this.triangles.get(shape) ?? [];
      for (const corner of corners) coordinates.push(...corner(row));
      this.triangles.set(shape, coordinates);
    });
  }

  #readBodies(table: Table): void {
    const [shape, material] = [table.column("shape"), table.column("material")];
    const [fixed, radius] = [table.column("fixed"), table.column("radius")];
    const [height, sizes] = [table.column("height"), table.vectors("s")];
    table.keys.forEach((id, row) => {
      const body = {
        id,
        shape: at(shape, row),
        material: at(material, row),
        isFixed: at(fixed, row) === 1,
        radius: at(radius, row),
        height: at(height, row),
        sizes: sizes(row),
      };
      this.bodies.set(id, body);
      if (!body.isFixed) this.free.push(body);
    });
  }

  /** Calls `each` with every body of a frame. The pose is reused from one call to the next. */
  visit(frame: Table, each: (pose: Pose) => void): void {
    const [position, turn] = [new Vector3(), new Quaternion()];
    const [place, axis] = [frame.vectors(""), frame.vectors("q")];
    const [w, speed] = [frame.column("qw"), frame.column("speed")];
    frame.keys.forEach((id, row) => {
      const body = this.bodies.get(id);
      position.set(...place(row));
      turn.set(...axis(row), at(w, row));
      if (body) each({ body, position, turn, speed: at(speed, row) });
    });
  }
}
