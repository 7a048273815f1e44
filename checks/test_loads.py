"""High mass ratios and a deep bed come to rest, at default settings and the automatic step."""

import numpy as np
import pytest
from loads import deep_bed, lattice, under_a_dense_layer, under_a_slab
from simulation import simulate

pytestmark = pytest.mark.long

G = 9.81


def summary(report):
    keys = ["steps", "substeps", "iterations", "unconverged_steps", "max_overlap"]
    return {key: report[key] for key in keys}


def assert_settles(scene):
    with simulate(scene, threads=2) as run:
        overlap, kinetic = run.columns("steps", "max_overlap kinetic_energy").T
        mass = run.columns("final", "mass")
        print(summary(run.report), "kinetic energy", np.median(kinetic[-30:]))
        assert run.report["unconverged_steps"] == 0
    assert overlap.max() <= 0.002
    # The rms speed must fall below 1 mm/s (0.1 radii a second). The load landed at 2 m/s.
    assert np.sqrt(2 * np.median(kinetic[-30:]) / mass[np.isfinite(mass)].sum()) < 0.001


def test_a_slab_of_100_times_the_weight_of_its_bed_settles(tmp_path):
    assert_settles(under_a_slab(tmp_path / "pile.csv", 25))


def test_a_top_layer_1000_times_as_dense_settles(tmp_path):
    assert_settles(under_a_dense_layer(tmp_path / "pile.csv", 25))


def test_a_bed_200_grains_deep_with_no_walls_to_lean_on_comes_to_rest(tmp_path):
    _, mass = lattice(tmp_path / "weighed.csv", 4, 300)
    scene = deep_bed(tmp_path / "pile.csv", 300)
    scene["body"][0]["name"] = "floor"
    with simulate(scene, threads=2) as run:
        time, force = run.columns("tracks/floor", "time fz").T
        ends, potential = run.columns("steps", "time potential_energy").T
        assert run.columns("final", "z").max() > 200 * 0.02
        report = run.report
    # The last grain lands at 0.76 s. After that, slipping grains can only lower the bed's centre of
    # mass, so any rise of it is numerical oscillation.
    height = potential[ends > 0.8] / (mass * G)
    rise = (height - np.minimum.accumulate(height)).max()
    print(summary(report), "rise", rise, "swing", np.ptp(force[time > 1.6]) / (mass * G))
    assert rise < 0.002 * 0.01, "more than one contact's allowed overlap"
    assert -force[time > 1.6] == pytest.approx(mass * G, rel=0.01)
