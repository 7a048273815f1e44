"""High mass ratios and a deep bed come to rest, at default settings and the automatic step."""

import numpy as np
import pytest
import scenes
from simulation import plane, simulate

pytestmark = pytest.mark.long

G = 9.81
GLASS = {"density": 2500, "friction": 0.5}
SIDE = 10 * scenes.PITCH


@pytest.fixture
def lattice(tmp_path, capsys):
    """Writes a lattice of grains, of which the top `dense` are 1,000 times as dense as glass.

    Returns the scene's `particles`, and the mass that they would have if all were of glass.
    """

    def write(wide, high, dense=0):
        scenes.pile(wide, high)
        header, *rows = capsys.readouterr().out.split()
        kinds = ["glass"] * (len(rows) - dense) + ["dense"] * dense
        lines = [f"{row},{kind}" for row, kind in zip(rows, kinds, strict=True)]
        (tmp_path / "pile.csv").write_text("\n".join([f"{header},material", *lines]))
        volume = sum(4 / 3 * np.pi * float(row.split(",")[3]) ** 3 for row in rows)
        return [{"material": "glass", "file": str(tmp_path / "pile.csv")}], 2500 * volume

    return write


def bin_with(particles, *bodies):
    sides = [plane("glass", normal) for normal in ([0, 0, 1], [1, 0, 0], [0, 1, 0])]
    sides += [plane("glass", normal, (SIDE, SIDE, 0)) for normal in ([-1, 0, 0], [0, -1, 0])]
    return {
        "simulation": {"duration": 1.5},
        "material": {"glass": GLASS, "dense": GLASS | {"density": 2_500_000}},
        "body": [*sides, *bodies],
        "particles": particles,
    }


def summary(report):
    keys = ["steps", "substeps", "iterations", "unconverged_steps", "max_overlap"]
    return {key: report[key] for key in keys}


def assert_settles(scene):
    with simulate(scene, threads=2) as run:
        overlap, kinetic = run.columns("steps", "max_overlap kinetic_energy").T
        mass = run.columns("final", "mass")
        print(summary(run.report), "kinetic energy", np.median(kinetic[-30:]))
    assert overlap.max() <= 0.02
    assert overlap[-1] <= 0.002
    # The rms speed must fall below 1 mm/s (0.1 radii a second). The load landed at 2 m/s.
    assert np.sqrt(2 * np.median(kinetic[-30:]) / mass[np.isfinite(mass)].sum()) < 0.001


def test_a_slab_of_100_times_the_weight_of_its_bed_settles(lattice):
    particles, mass = lattice(10, 25)
    slab = {
        "material": "glass",
        "shape": {"type": "box", "size": [0.22, 0.22, 0.05]},
        "position": [SIDE / 2, SIDE / 2, 25 * scenes.PITCH + 0.027],
        "mass": 100 * mass,
    }
    assert_settles(bin_with(particles, slab))


def test_a_top_layer_1000_times_as_dense_settles(lattice):
    assert_settles(bin_with(lattice(10, 25, dense=100)[0]))


def test_a_bed_200_grains_deep_with_no_walls_to_lean_on_comes_to_rest(lattice):
    (particles, mass), period = lattice(4, 300), [0, 4 * scenes.PITCH]
    scene = {
        "simulation": {"duration": 1.8, "periodic": {"x": period, "y": period}},
        "material": {"glass": GLASS},
        "body": [plane("glass", [0, 0, 1]) | {"name": "floor"}],
        "particles": particles,
    }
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
