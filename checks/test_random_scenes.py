"""A few of the seeded random scenes of `validation/random_scenes.py`."""

import pytest
import random_scenes
import simulation
from conftest import PROGRAM


# In 187 and 320, a block with static friction tips on to a face, and in 53 a body sticks after an
# impact. In 401 and 733, an impact finds a hinge at its limit. In 505 and 700, two spinning bodies
# slide on each other in flight.
@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 5, 53, 187, 320, 401, 505, 700, 733])
def test_a_random_scene_agrees_with_a_fiftieth_of_its_step(seed, monkeypatch):
    monkeypatch.setattr(simulation, "PROGRAM", PROGRAM)
    assert random_scenes.compare(seed).error < random_scenes.TOLERANCE
