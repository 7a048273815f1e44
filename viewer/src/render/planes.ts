// The part of an endless plane that is drawn.

import { Box3, Plane, Vector3 } from "three";

/** The part of a convex polygon on the positive side of a plane. */
function clipped(polygon: Vector3[], plane: Plane, slack: number): Vector3[] {
  return polygon.flatMap((from, k) => {
    const to = polygon[(k + 1) % polygon.length] ?? from;
    const [a, b] = [plane.distanceToPoint(from) + slack, plane.distanceToPoint(to) + slack];
    const crossing = a < 0 === b < 0 ? [] : [from.clone().lerp(to, a / (a - b))];
    return a < 0 ? crossing : [from, ...crossing];
  });
}

/** The triangles of `plane` that are around `bounds` and not behind any of `others`. */
export function patch(plane: Plane, others: Plane[], bounds: Box3): number[] {
  const span = bounds.getSize(new Vector3()).length();
  const centre = plane.projectPoint(bounds.getCenter(new Vector3()), new Vector3());
  // A plane that is far from the bodies still has to be seen, and not as a strip under a thin row.
  const least = new Box3().setFromCenterAndSize(centre, new Vector3(0.3 * span, 0.3 * span, 0));
  const room = least.union(bounds).expandByScalar(0.05 * span);
  const fences = [0, 1, 2].flatMap((axis) => {
    const inward = new Vector3().setComponent(axis, 1);
    return [
      new Plane(inward, -room.min.dot(inward)),
      new Plane(inward.clone().negate(), room.max.dot(inward)),
    ];
  });
  const helper = Math.abs(plane.normal.z) < 0.9 ? new Vector3(0, 0, 1) : new Vector3(1, 0, 0);
  const side = helper.cross(plane.normal).setLength(4 * span);
  let polygon = [0, 1, 2, 3].map((k) =>
    side
      .clone()
      .applyAxisAngle(plane.normal, (k * Math.PI) / 2)
      .add(centre),
  );
  for (const fence of [...fences, ...others]) polygon = clipped(polygon, fence, 1e-5 * span);
  const [first = centre] = polygon;
  const fan = polygon.slice(2).flatMap((corner, k) => [first, polygon[k + 1] ?? first, corner]);
  return fan.flatMap((corner) => corner.toArray());
}
