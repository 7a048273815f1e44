"""Steers the six-legged robot of the `hexapod` example to a goal, though it is shoved on the way.

Before each step the controller looks at where the trunk is and which way it points. It turns by
taking longer strides on one side, and shortens them all as it arrives.
"""

import argparse
import math
from pathlib import Path

import cairnsim
import numpy as np

# Each leg's side, and which of the two tripods it belongs to.
LEGS = {"L1": (1, 1), "L2": (1, -1), "L3": (1, 1), "R1": (-1, -1), "R2": (-1, 1), "R3": (-1, -1)}
# In radians: how far a motor swings a leg each way, and how far one lifts it.
SWING, LIFT = 0.3, 0.3
# In seconds: one cycle of the gait, and how slowly a stride follows what is asked of it.
PERIOD, LAG = 1.0, 0.3
# In metres from the goal: where it starts to slow down, and where it stops.
NEAR, THERE = 0.3, 0.03


class Walker:
    """A tripod gait whose strides depend on where the goal lies."""

    def __init__(self, simulation: cairnsim.Simulation, goal: tuple[float, float]) -> None:
        self.goal, self.trunk = np.array(goal), simulation.body("trunk")
        self.swings = {leg: simulation.joint(f"{leg}.swing") for leg in LEGS}
        self.lifts = {leg: simulation.joint(f"{leg}.lift") for leg in LEGS}
        # Shares of a full stride, and of a full lift.
        self.forward = self.turn = self.lift = 0.0

    def to_goal(self) -> tuple[float, float]:
        """Its distance, and its angle to the left of straight ahead."""
        dx, dy = self.goal - self.trunk.position[:2]
        w, x, y, z = self.trunk.orientation
        heading = math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))
        return math.hypot(dx, dy), math.remainder(math.atan2(dy, dx) - heading, math.tau)

    def __call__(self, simulation: cairnsim.Simulation) -> None:
        distance, bearing = self.to_goal()
        pace = min(distance / NEAR, 1) if distance > THERE else 0
        turn = min(max(2 * bearing, -1), 1)

        # A sudden change of stride would jerk the legs.
        share = simulation.step_length / LAG
        self.forward += share * (pace * (1 - abs(turn)) - self.forward)
        self.turn += share * (pace * turn - self.turn)
        self.lift += share * ((pace > 0) - self.lift)

        phase = math.tau * simulation.time / PERIOD
        for leg, (side, tripod) in LEGS.items():
            stride = self.forward - side * self.turn
            self.swings[leg].set_target(SWING * stride * tripod * math.sin(phase))
            self.lifts[leg].set_target(LIFT * self.lift * max(tripod * math.cos(phase), 0) ** 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--goal", type=float, nargs=2, default=(1.5, 1), metavar=("X", "Y"))
    parser.add_argument("--out", type=Path, default="results/walk", help="the results folder")
    parser.add_argument("--quick", action="store_true", help="no replay")
    options = parser.parse_args()

    scene = cairnsim.Scene.example("hexapod")
    scene.set("simulation.duration", 16 + 5 * math.hypot(*options.goal))
    scene.set("output.interval", "none" if options.quick else "100 ms")
    simulation = cairnsim.Simulation(scene, options.out, force=True)
    walker = Walker(simulation, options.goal)

    def shoved(simulation: cairnsim.Simulation) -> None:
        walker(simulation)
        if 5 <= simulation.time < 5.3:
            walker.trunk.push(force=[0, -90, 0])

    results = simulation.run(controller=shoved)
    track = results.tracks["trunk"]
    for row in track[:: round(2 / simulation.step_length)]:
        print(f"{row['time']:4.0f} s: x = {row['x']:.2f} m, y = {row['y']:.2f} m")
    print(f"It ends {1000 * walker.to_goal()[0]:.0f} mm from the goal. See {results.page}")


if __name__ == "__main__":
    main()
