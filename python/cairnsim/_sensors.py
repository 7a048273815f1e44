"""What sensors read: rays, an inertial measurement unit, and the contact forces on bodies."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Floats, Integers, Table, floats

if TYPE_CHECKING:
    from ._bodies import Body


class Imu(NamedTuple):
    """The reading of an ideal inertial measurement unit, whose axes are those of its body."""

    acceleration: Floats
    """The acceleration less that of gravity, in m/s², averaged over the last step."""
    angular_velocity: Floats
    """In rad/s."""
    orientation: Floats
    """The quaternion that turns its axes into the world's, with w first."""


class Hits(NamedTuple):
    """Where each of some rays first meets a body."""

    distances: Floats
    """In m. It is infinite for a ray that meets nothing."""
    bodies: Integers
    """The id of the body, or -1."""
    normals: Floats
    """The unit normal of the surface, on the side that faces the ray's origin, or zeros."""


def _cross_matrix(vector: Floats) -> Floats:
    x, y, z = vector
    return np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])


def read_imu(body: "Body", offset: Floats) -> Imu:
    if not np.isfinite(offset).all():
        raise _native.InputError(f"offset: is {offset}; give finite numbers")
    orientation = body.orientation
    axis = _cross_matrix(orientation[1:])
    to_world = np.eye(3) + 2 * (orientation[0] * axis + axis @ axis)
    linear, angular, gravity = _native.acceleration(body._simulation._run, body.id)
    # Each row of the product is one of these vectors in the body's frame.
    proper, spin_rate, spin = (
        np.array([np.subtract(linear, gravity), angular, body.angular_velocity]) @ to_world
    )
    turning = _cross_matrix(spin)
    return Imu(proper + (_cross_matrix(spin_rate) + turning @ turning) @ offset, spin, orientation)


def cast_rays(
    run: _native.Run, origins: ArrayLike, directions: ArrayLike, limit: float, ignored: list[int]
) -> Hits:
    starts = floats("origins", origins, any_shape=True)
    ways = floats("directions", directions, any_shape=True)
    why = f"rays: the shapes are {starts.shape} and {ways.shape}; give (n, 3) or (3,) for each"
    if starts.shape[-1:] != (3,) or ways.shape[-1:] != (3,):
        raise _native.InputError(why)
    try:
        rays = np.concatenate(np.broadcast_arrays(starts, ways), axis=-1)
    except ValueError:
        raise _native.InputError(why) from None
    hits = _native.cast_rays(run, rays.ravel(), limit, ignored).reshape(*rays.shape[:-1], 5)
    return Hits(hits[..., 1], hits[..., 0].astype(np.int64), hits[..., 2:])


def sum_by_body(contacts: Table, ids: Integers) -> Floats:
    """(n, 3): the sum of the forces of `contacts` on each of these bodies."""
    touched, places = np.unique(np.append(contacts["bodies"].T, ids), return_inverse=True)
    sums = np.zeros((len(touched), 3))
    forces = np.concatenate([contacts["force"], -contacts["force"]])
    np.add.at(sums, places[: len(forces)], forces)
    return sums[places[len(forces) :]]
