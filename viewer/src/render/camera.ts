// The camera: its orbit controls, its standard viewpoints, and the framing of a scene.

import { Box3, PerspectiveCamera, Sphere, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Triple } from "../base/data";

export interface Viewpoint {
  /** The direction from the scene to the camera. */
  from: Triple;
  /** The vertical field of view, in degrees. A narrow one has next to no perspective. */
  field: number;
}

/** The default viewpoint, and then those along x, y and z, in that order. */
export const VIEWPOINTS: [string, Viewpoint][] = [
  ["perspective", { from: [0.5, -1, 0.42], field: 26 }],
  ["along x", { from: [1, 0, 0], field: 0.5 }],
  ["along y", { from: [0, -1, 0], field: 0.5 }],
  ["from above", { from: [0, -1e-5, 1], field: 0.5 }],
];

/** The fraction of the picture's width or height that a framed scene fills. */
const FILL = 0.86;

export class OrbitCamera {
  readonly camera = new PerspectiveCamera();
  readonly controls: OrbitControls;

  constructor(surface: HTMLElement) {
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, surface);
    this.controls.zoomToCursor = true;
  }

  /** Moves the camera to `viewpoint`, at the distance at which `points` just fill the picture. */
  frame(points: Vector3[], viewpoint: Viewpoint): void {
    const { camera, controls } = this;
    const box = new Box3().setFromPoints(points);
    const [from, size] = [new Vector3(...viewpoint.from), box.getSize(new Vector3())];
    // In perspective, a scene that is long in x is viewed more nearly along x, so that it fills more of the picture.
    if (size.x > 3 * Math.max(size.y, size.z) && viewpoint.field > 1) from.x *= 3;
    camera.fov = viewpoint.field;
    camera.position.set(0, 0, 0);
    camera.lookAt(from.clone().negate());
    const toView = camera.quaternion.clone().invert();
    const seen = points.map((point) => point.clone().applyQuaternion(toView));
    // For each axis of the picture, find the camera position at which both sides of the frustum touch the points.
    const slope = FILL * Math.tan((camera.fov * Math.PI) / 360);
    const [across, up] = [0, 1].map((axis) => {
      const spread = axis === 0 ? slope * camera.aspect : slope;
      const support = (side: number): number =>
        seen.reduce(
          (most, p) => Math.max(most, side * p.getComponent(axis) + spread * p.z),
          -Infinity,
        );
      const [high, low] = [support(1), support(-1)];
      return { middle: (high - low) / 2, z: (high + low) / (2 * spread) };
    });
    if (!across || !up) return;
    const depth = box.getCenter(new Vector3()).applyQuaternion(toView).z;
    camera.position
      .set(across.middle, up.middle, Math.max(across.z, up.z))
      .applyQuaternion(camera.quaternion);
    controls.target.set(across.middle, up.middle, depth).applyQuaternion(camera.quaternion);
    controls.update();
  }

  /** Sets the near and far planes close around the scene, for the best precision of the depth buffer. */
  fitDepthRange(bounds: Box3): void {
    const { camera } = this;
    const { center, radius } = bounds.getBoundingSphere(new Sphere());
    camera.updateMatrixWorld();
    const depth = Math.max(-center.applyMatrix4(camera.matrixWorldInverse).z, 0);
    camera.near = Math.max(depth - 3 * radius, 0.005 * radius);
    camera.far = depth + 6 * radius;
    camera.updateProjectionMatrix();
  }

  /** The metres that the picture's height spans, at the point that the camera orbits. */
  get span(): number {
    return 2 * this.controls.getDistance() * Math.tan((this.camera.fov * Math.PI) / 360);
  }
}
