"""A few of the seeded random scenes of `validation/random_scenes.py`."""

import pytest
import random_scenes
import simulation
from conftest import PROGRAM


# In 187 and 320, a block with static friction tips on to a face, and in 53 a body sticks after an
# impact. In 401 and 733, an impact finds a hinge at its limit. In 505 and 700, two spinning bodies
# slide on each other in flight. In 272, 689 and 905 a face or an edge lands flat, and in 504
# friction could jam a box after an impact. In 157 a body enters the range of cohesion, and in 465
# sweeps do not solve an impact.
@pytest.mark.parametrize(
    "seed", [0, 1, 2, 3, 53, 157, 187, 272, 320, 401, 465, 504, 505, 689, 700, 733, 905]
)
def test_a_random_scene_agrees_with_a_fiftieth_of_its_step(seed, monkeypatch):
    monkeypatch.setattr(simulation, "PROGRAM", PROGRAM)
    assert random_scenes.compare(seed).error < random_scenes.TOLERANCE
