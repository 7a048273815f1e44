// Instanced drawing: all bodies of one shape are drawn in one call.

import {
  type BufferGeometry,
  type Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  LineSegments,
  Mesh,
  type Quaternion,
  type Vector3,
  type Vector4,
} from "three";
import type { InstanceMaterial } from "./shaders";

/** The name, width and offset of each attribute of an instance. */
const LAYOUT = [
  ["centre", 3, 0],
  ["orientation", 4, 3],
  ["size", 4, 7],
  ["baseColour", 3, 11],
] as const;
const STRIDE = 14;

export class Batch extends Group {
  readonly #geometries: InstancedBufferGeometry[] = [];
  #buffer = new InstancedInterleavedBuffer(new Float32Array(), STRIDE);
  #values = new Float32Array(STRIDE);
  #count = 0;

  constructor(
    faces: [BufferGeometry, InstanceMaterial],
    edges?: [BufferGeometry, InstanceMaterial],
  ) {
    super();
    this.add(new Mesh(this.#instanced(faces[0]), faces[1]));
    if (edges) {
      const Edges = edges[0].hasAttribute("along") ? Mesh : LineSegments;
      this.add(new Edges(this.#instanced(edges[0]), edges[1]));
    }
    for (const part of this.children) part.frustumCulled = false;
  }

  #instanced(source: BufferGeometry): InstancedBufferGeometry {
    const geometry = new InstancedBufferGeometry().setIndex(source.index);
    geometry.attributes = { ...source.attributes };
    this.#geometries.push(geometry);
    return geometry;
  }

  push(centre: Vector3, orientation: Quaternion, size: Vector4, baseColour: Color): void {
    const start = STRIDE * this.#count++;
    if (start === this.#values.length) {
      const longer = new Float32Array(2 * start);
      longer.set(this.#values);
      this.#values = longer;
    }
    centre.toArray(this.#values, start);
    orientation.toArray(this.#values, start + 3);
    size.toArray(this.#values, start + 7);
    baseColour.toArray(this.#values, start + 11);
  }

  /** Replaces the drawn instances by those that were pushed since the last commit. */
  commit(): void {
    if (this.#buffer.array !== this.#values) {
      this.release();
      this.#buffer = new InstancedInterleavedBuffer(this.#values, STRIDE).setUsage(
        DynamicDrawUsage,
      );
      for (const geometry of this.#geometries) {
        for (const [name, width, offset] of LAYOUT) {
          geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, width, offset));
        }
      }
    }
    this.#buffer.needsUpdate = true;
    for (const geometry of this.#geometries) geometry.instanceCount = this.#count;
    this.visible = this.#count > 0;
    this.#count = 0;
  }

  /** Frees the batch's buffers on the GPU. */
  release(): void {
    for (const geometry of this.#geometries) geometry.dispose();
  }
}
