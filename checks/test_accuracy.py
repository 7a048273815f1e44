"""The benchmark scenes meet their accuracy targets, by the benchmarks' own judge."""

from dataclasses import replace

import pytest
from compare import CASES, TWO_THREADS, measure


def test_the_pile_settles_without_overlap_or_slipping():
    result = measure(CASES["pile"], TWO_THREADS)
    assert result["escaped"] == 0 and result["unconverged_steps"] == 0
    assert result["max_overlap"] <= 0.002 and result["worst_overlap"] <= 0.01
    assert result["rms_speed"] < 0.005
    # An under-solved pile packs tighter.
    assert 0.56 <= result["solid_fraction"] <= 0.585


def test_the_wall_stands():
    assert measure(CASES["wall"], TWO_THREADS)["top_drift_max"] < 0.0002


@pytest.mark.parametrize("bricks", [47, 48, 49, 51, 52])
def test_walls_of_other_lengths_keep_well_within_the_target(bricks):
    """Drift hangs on rounding, so that one wall can pass by luck."""
    case = replace(CASES["wall"], scene=f"wall {bricks} 20")
    assert measure(case, TWO_THREADS)["top_drift_max"] < 0.0001


def test_a_hundred_thousand_spheres_take_under_a_kilobyte_each():
    result = measure(CASES["memory"], TWO_THREADS)
    assert result["bytes_a_body"] <= 1000 and result["max_overlap"] <= 0.002
