"""The benchmark scenes meet their accuracy targets, as the benchmarks' scripts measure them."""

from dataclasses import replace

import pytest
from compare import CASES, TWO_THREADS, measure

pytestmark = pytest.mark.long


def test_the_pile_settles_without_overlap_or_slipping():
    result = measure(CASES["pile"], TWO_THREADS)
    assert result["escaped"] == 0 and result["unconverged_steps"] == 0
    assert result["max_overlap"] <= 0.002 and result["worst_overlap"] <= 0.01
    assert result["rms_speed"] < 0.005
    # A regression guard, fitted to cairnsim's own 0.569, and no independent truth: a pile packs
    # tighter when its solves stop too early.
    assert 0.56 <= result["solid_fraction"] <= 0.585


def test_the_wall_stands():
    assert measure(CASES["wall"], TWO_THREADS)["top_drift_max"] < 0.0002


@pytest.mark.parametrize("bricks", [47, 48, 49, 51, 52])
def test_walls_of_other_lengths_keep_well_within_the_target(bricks):
    """A regression guard, fitted to cairnsim's own output: half the target, after one second.

    A wall's drift depends on rounding errors, so a single wall could meet the target by luck.
    """
    case = replace(CASES["wall"], scene=f"wall {bricks} 20")
    assert measure(case, TWO_THREADS)["top_drift_max"] < 0.0001


def test_a_hundred_thousand_spheres_take_under_a_kilobyte_each():
    result = measure(CASES["memory"], TWO_THREADS)
    assert result["bytes_a_body"] <= 1000 and result["max_overlap"] <= 0.002
