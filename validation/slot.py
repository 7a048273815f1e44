"""Discharge of a slot hopper, against a published simulation and against LAMMPS."""

import shutil

import numpy as np
import slot_case as case
import slot_lammps
import store
from judge import Array
from section import LABELS, LINES, SHARES, Finding, Section, paragraph, plot, table
from simulation import Run

STEP = 0.0005


def require_lammps() -> None:
    if not shutil.which("lmp"):
        raise SystemExit("Some cases need LAMMPS as `lmp` (Debian's package `lammps`)")


def settle() -> Run:
    return store.run("slot", case.closed(STEP))


def discharge(centres: Array, step: float) -> Run:
    bed = "x,y,z\n" + "".join(f"{x},{y},{z}\n" for x, y, z in centres)
    return store.run("slot", case.opened("bed.csv", case.DURATION, step), {"bed.csv": bed})


def rate(track: Array) -> float:
    """In g/s, between the times of the two published points."""
    times = [time for time, _ in case.PUBLISHED]
    first, last = np.interp(times, track[:, 0], track[:, 1])
    return float(1e3 * (last - first) / (times[1] - times[0]))


def section() -> Section:
    bed = settle()
    centres = bed.columns("final", "x y z")
    runs = [discharge(centres, share * STEP) for share in SHARES]
    peer = slot_lammps.discharge(centres)
    tracks = [run.columns("tracks/drain", "time mass") for run in runs]

    figure, axes = plot("Time, s", "Discharged, g")
    for track, label, line in zip(tracks, LABELS, LINES, strict=True):
        axes.plot(track[:, 0], 1e3 * track[:, 1], line, label=f"cairnsim, {label}")
    axes.plot(peer.track[:, 0], 1e3 * peer.track[:, 1], ":", color="C2", label="LAMMPS")
    axes.plot(*np.transpose(case.PUBLISHED), "ks", label="Anand et al.")
    axes.legend()

    rates, peer_rate, link = [rate(t) for t in tracks], rate(peer.track), "[Slot](#slot-hopper)"
    expected, ratios = f"70–100 (the paper: {case.RATE})", [own / peer_rate for own in rates]
    findings = [
        Finding(f"{link}: flow, g/s", "Anand et al. 2008", expected, rates, "{:.1f}", (70, 100)),
        Finding(
            f"{link}: flow over LAMMPS's", "LAMMPS", "1, within 10%", ratios, "{:.3f}", (0.9, 1.1)
        ),
    ]
    (start, _), (end, _) = case.PUBLISHED
    text = paragraph(f"""
        This is the case of Anand et al. (Chem. Eng. Sci. 63, 5821, 2008), with the figures of their
        simulation as the Lethe project digitised them. {case.COUNT:,} glass spheres of diameter
        {1e3 * case.DIAMETER:g} mm have density {case.DENSITY}, friction {case.FRICTION} and
        restitution {case.RESTITUTION} ({case.WALL_RESTITUTION:.2f} on walls). The flat floor is
        {1e3 * case.WIDTH:g} mm wide with a slot of {1e3 * case.SLOT:g} mm, and the periodic depth
        is {1e3 * case.DEPTH:g} mm. The floor's thickness, {1e3 * case.THICKNESS:g} mm, is
        ours.""")
    method = paragraph(f"""
        Both engines start from one bed that cairnsim has settled, and drain it for
        {case.DURATION} s. The flow is the mean from {start} to {end} s, the times of the published
        points. LAMMPS uses `gran/hooke/history` with a stiffness of {slot_lammps.STIFFNESS:,} N/m,
        so a collision lasts 19 steps. Its overlap is the worst between spheres in
        {slot_lammps.SNAPSHOTS} snapshots, and cairnsim's is the worst of every step. Times are
        those of one run of the whole process on one thread. A softer LAMMPS would be faster, and
        overlap more.""")
    engines = [
        ("cairnsim", run.report["settings"]["step"], own, run.report["max_overlap"], run.cost)
        for run, own in zip(runs, rates, strict=True)
    ]
    engines.append(("LAMMPS", slot_lammps.STEP, peer_rate, peer.overlap, peer.cost))
    rows = [
        [name, f"{1e3 * step:g}", f"{flow:.1f}", f"{overlap:.2g}", f"{cost.cpu_s:.0f}"]
        for name, step, flow, overlap, cost in engines
    ]
    headings = ["Engine", "Step, ms", "Flow, g/s", "Overlap, radii", "CPU seconds"]
    blocks = [text, method, table(headings, rows)]
    return Section("Slot hopper", findings, blocks, figure, [bed, *runs])
