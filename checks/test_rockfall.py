"""A rockfall of 1,000 rocks on a raster of 2,000 by 2,000 cells does not depend on the step."""

import numpy as np
import pytest
from PIL import Image

CELLS, WEST, SOUTH = 2000, 2_600_000, 1_200_000
STEP = 0.04
SCENE = f"""
simulation = {{ duration = 40, step = {STEP}, stop_at_rest = true }}
material.granite = {{ density = 2700, friction = 0.8, restitution = 0.3 }}
material.ground = {{ friction = 0.6, restitution = 0.2 }}

[[body]]
name = "slope"
material = "ground"
shape = {{ type = "heightfield", file = "slope.tif" }}

[[release]]
count = 1000
material = "granite"
radius = [0.4, 0.6]
height = 2
polygon = [[2600100, 1200300], [2600120, 1200300], [2600120, 1201700], [2600100, 1201700]]
shape = {{ type = "hull", points = [
    [1.3, 0.9, 0.6], [-1.1, 0.8, 1.0], [1.2, -0.9, 0.9], [-0.7, -1.0, 0.7],
    [0.9, 1.2, -0.9], [-1.2, 0.9, -0.7], [0.8, -0.9, -1.0], [-1.4, -0.8, -0.8],
] }}

[[measure]]
name = "maps"
type = "rockfall"
"""


def write_slope(path):
    """A GeoTIFF of 1 m cells in the Swiss grid. Its slope eases eastwards from 50 degrees at the
    rocks to a plain, with gullies of 3 m and bumps of 0.1 m."""
    x, y = np.meshgrid(np.arange(CELLS) + 0.5, np.arange(CELLS)[::-1] + 0.5)
    heights = 1200 + 58 * np.logaddexp(0, (170 - x) / 40)
    heights += 1.5 * np.sin(y / 15 + np.sin(x / 50))
    random = np.random.default_rng(1)
    for length, angle, phase in random.uniform([4, 0, 0], [20, np.pi, 2 * np.pi], (12, 3)):
        along = x * np.cos(angle) + y * np.sin(angle)
        heights += 0.04 * np.sin(2 * np.pi * along / length + phase)
    tags = {
        33550: (1.0, 1.0, 0.0),
        33922: (0.0, 0.0, 0.0, float(WEST), float(SOUTH + CELLS), 0.0),
        34735: (1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, 2056),
    }
    Image.fromarray(heights.astype(np.float32)).save(path, tiffinfo=tags)


@pytest.mark.long
def test_the_median_runout_is_steady_when_the_step_is_quartered(simulate, tmp_path):
    write_slope(tmp_path / "slope.tif")
    (tmp_path / "rockfall.toml").write_text(SCENE)
    medians = []
    for step in (STEP, STEP / 4):
        report = simulate("rockfall.toml", "--force", "--set", f"simulation.step={step}")
        rocks = np.genfromtxt(tmp_path / "out/final.csv", delimiter=",", names=True)
        runouts = np.hypot(rocks["x"] - rocks["release_x"], rocks["y"] - rocks["release_y"])
        medians.append(np.median(runouts))
        print(f"step {step} s: runouts {np.percentile(runouts, [5, 50, 95])} m")

        # The maps have the rocks where the table has them.
        deposit = np.asarray(Image.open(tmp_path / "out/fields/maps.deposit.tif"))
        passage = np.asarray(Image.open(tmp_path / "out/fields/maps.passage.tif"))
        cells = (SOUTH + CELLS - rocks["y"]).astype(int), (rocks["x"] - WEST).astype(int)
        print(f"{deposit.sum():.0f} at rest, in {report['seconds']['total']:.0f} s")
        assert len(rocks) == 1000 and 990 <= deposit[cells].astype(bool).sum() <= deposit.sum()
        # A path has at least as many cells as the columns that it crosses.
        assert passage.sum() >= (rocks["x"] - rocks["release_x"]).sum()
        assert report["warnings"] == []
    assert medians[0] > 100
    assert medians[0] == pytest.approx(medians[1], rel=0.03)
