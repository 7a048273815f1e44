"""A Gymnasium environment in which a four-legged robot learns to walk over loose gravel.

The bed settles once, with the robot on it, and each episode starts from a saved state of that.
Space is periodic, so the robot never reaches the edge. Run as a script, this passes the environment
through Gymnasium's checker, and then plays an episode with a trot that needs no learning.
"""

import argparse
import math
from typing import Any

import cairnsim
import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from numpy.typing import NDArray

Array = NDArray[np.float32]

# Where each leg hangs from the trunk, in m.
LEGS = {"FL": (0.13, 0.09), "FR": (0.13, -0.09), "RL": (-0.13, 0.09), "RR": (-0.13, -0.09)}
# In m: the length of a thigh or a shin, and the depth of the gravel as it is poured.
LIMB, DEPTH = 0.1, 0.07
# The angles of a hip and a knee at which the robot stands, and the most that an action adds.
STANCE, REACH = np.tile([0.6, -1.2], 4), 0.5
# The steps of the simulation in one of the environment, which then lasts 20 ms.
STEPS = 5
# Where the rays that scan the ground begin, relative to the trunk, in m.
SCAN = np.array([[x, y, 0] for x in (0, 0.15, 0.3) for y in (-0.1, 0, 0.1)])
# Observations are scaled to about one, and cut off at this.
LIMIT = 10.0


def quadruped_on_gravel(grains: int) -> cairnsim.Scene:
    ends = {"x": [-0.35, 0.35], "y": [-0.2, 0.2]}
    scene = cairnsim.Scene(duration="10 s", step="4 ms", periodic=ends)
    scene["output"].update(tracks=["trunk"], track_interval="20 ms", interval="100 ms")
    scene.add_material("gravel", density=2600, friction=0.7, rolling_friction=0.3)
    scene.add_material("robot", friction=0.9)
    scene.add_body(material="gravel", shape={"type": "plane", "normal": [0, 0, 1]})

    height, part = DEPTH + 2 * LIMB + 0.02, {"material": "robot", "group": "robot"}
    trunk = {"type": "box", "size": [0.3, 0.14, 0.05]}
    scene.add_body(name="trunk", shape=trunk, position=[0, 0, height], mass=2, **part)
    limb = {"type": "capsule", "radius": 0.015, "length": LIMB}
    hinge = {"type": "hinge", "axis": [0, 1, 0], "limits": [-2.4, 2.4]}
    motor = {"position": 0, "kp": 15, "kd": 0.3, "max_force": 5}
    for leg, (x, y) in LEGS.items():
        parent, top = "trunk", height
        for joint, link in ((f"{leg}.hip", f"{leg}.thigh"), (f"{leg}.knee", f"{leg}.shin")):
            scene.add_body(
                name=link, shape=limb, position=[x, y, top - LIMB / 2], mass=0.15, **part
            )
            scene.add_joint(
                name=joint, bodies=[parent, link], anchor=[x, y, top], motor=motor, **hinge
            )
            parent, top = link, top - LIMB

    # The radius with which so many grains fill 45% of the bed.
    radius = (0.45 * 0.7 * 0.4 * DEPTH / grains / (4 / 3 * math.pi)) ** (1 / 3)
    bed = {"type": "box", "min": [-0.35, -0.2, 0], "max": [0.35, 0.2, DEPTH]}
    sizes = [0.8 * radius, 1.15 * radius]
    scene.add_particles(material="gravel", count=grains, radius=sizes, region=bed)
    return scene


class QuadrupedOnGravel(gymnasium.Env[Array, Array]):
    """An action is the target of each of the eight motors. The reward is the speed along x.

    An observation has the joints' angles and speeds, the trunk's IMU, the force on each shin, and
    the distance to the ground at nine points. An episode ends when the robot has tipped over.
    """

    def __init__(self, grains: int = 2000) -> None:
        self.simulation = simulation = cairnsim.Simulation(quadruped_on_gravel(grains), threads=1)
        self.trunk = simulation.body("trunk")
        self.shins = simulation.bodies(f"{leg}.shin" for leg in LEGS)
        links = [f"{leg}.{link}" for leg in LEGS for link in ("thigh", "shin")]
        self.robot = simulation.bodies(["trunk", *links])
        simulation.joint_positions = simulation.joint_targets = STANCE
        simulation.step(150)
        self.start = simulation.save()

        self.action_space = gymnasium.spaces.Box(-1, 1, STANCE.shape)
        self.observation_space = gymnasium.spaces.Box(-LIMIT, LIMIT, self.observe().shape)

    def observe(self) -> Array:
        simulation, imu = self.simulation, self.trunk.imu()
        ground = simulation.cast_rays(self.trunk.position + SCAN, [0, 0, -1], ignore=self.robot)
        parts = [
            simulation.joint_positions - STANCE,
            simulation.joint_speeds / 10,
            imu.acceleration / 9.81,
            imu.angular_velocity / 3,
            imu.orientation,
            self.shins.net_contact_forces[:, 2] / 15,
            ground.distances / (2 * LIMB),
        ]
        observation: Array = np.concatenate(parts).clip(-LIMIT, LIMIT).astype(np.float32)
        return observation

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self.simulation.restore(self.start)
        self.simulation.set("material.gravel.friction", self.np_random.uniform(0.5, 0.9))
        # The trunk carries its legs clear of the gravel, so that they can take other angles.
        self.trunk.position = self.trunk.position + [0, 0, 0.06]
        self.simulation.joint_positions = STANCE + self.np_random.uniform(-0.1, 0.1, len(STANCE))
        return self.observe(), {}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        before = self.trunk.position[0]
        self.simulation.joint_targets = STANCE + REACH * np.clip(action, -1, 1)
        self.simulation.step(STEPS)
        speed = (self.trunk.position[0] - before) / (STEPS * self.simulation.step_length)
        _, x, y, _ = self.trunk.orientation
        has_tipped = bool(1 - 2 * (x * x + y * y) < 0.5)
        return self.observe(), float(speed), has_tipped, False, {}

    def close(self) -> None:
        self.simulation.close()


gymnasium.register(
    "QuadrupedOnGravel-v0", lambda **keys: QuadrupedOnGravel(**keys), max_episode_steps=500
)


def trot(time: float) -> Array:
    """Diagonal legs move together. Each is drawn up while it swings forwards."""
    phases = math.tau * 2 * time + np.array([0, math.pi, math.pi, 0])
    lift = np.maximum(np.sin(phases), 0)
    action: Array = np.ravel([0.5 * np.cos(phases) + 0.45 * lift, -0.9 * lift], "F").astype(
        np.float32
    )
    return action


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="coarse gravel, and a short episode")
    options = parser.parse_args()

    grains, steps = (500, 100) if options.quick else (2000, 500)
    environment = gymnasium.make("QuadrupedOnGravel-v0", grains=grains, max_episode_steps=steps)
    check_env(environment.unwrapped)
    print("The environment passes Gymnasium's checker.")

    environment.reset(seed=0)
    rewards: list[float] = []
    is_over = False
    while not is_over:
        _, reward, has_tipped, is_cut_off, _ = environment.step(trot(0.02 * len(rewards)))
        rewards.append(float(reward))
        is_over = has_tipped or is_cut_off
    print(f"It trots for {len(rewards)} steps, at {np.mean(rewards):.3f} m/s.")


if __name__ == "__main__":
    main()
