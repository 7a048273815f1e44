#!/usr/bin/env python3
"""Write docs/benchmarks.md and the README's "Speed" from bench/results/, measuring nothing."""

import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from textwrap import indent

from contest import HERE, Result
from figures import Scene, listed, number, paragraph
from sections import SECTIONS, fclib_verdict

RESULTS = HERE / "results"
PAGE, README = HERE.parent / "docs/benchmarks.md", HERE.parent / "README.md"

COMMANDS = """```sh
bench/run                                         # measures every case, and writes this page
bench/run --case wall --repeats 9 --out /tmp/new  # prints one case, and leaves this page alone
python3 bench/publish.py                          # writes this page from the stored results
```"""


def load(folder: Path = RESULTS) -> dict[str, Result]:
    """The record of each case that has one, in the order of the page."""
    files = {name: folder / f"{name}.json" for name in SECTIONS}
    return {name: json.loads(file.read_text()) for name, file in files.items() if file.exists()}


def scenes_of(record: Result) -> list[Scene]:
    return [Scene(comparison) for comparison in record["comparisons"]]


def section(name: str, record: Result) -> str:
    text = SECTIONS[name](scenes_of(record))
    blocks = [f"## {text.heading}", paragraph(f"Case `{name}`. {text.introduction}"), text.table]
    return "\n\n".join([*blocks, paragraph(text.caveat)]).rstrip()


def machine(record: Result) -> str:
    own = record["machine"]
    kind = "virtual machine" if own["is_virtual"] else "machine"
    simd = ", with AVX-512" if own["has_avx512"] else ""
    return f"a {kind} with {own['cores']} cores: {own['processor']}{simd}"


def machines(records: dict[str, Result]) -> str:
    """Sentences that say where each case was measured."""
    cases: dict[str, list[str]] = {}
    for name, record in records.items():
        cases.setdefault(machine(record), []).append(f"`{name}`")
    *others, usual = sorted(cases, key=lambda where: len(cases[where]))
    sentences = [f"{listed(cases[where])} ran on {where}." for where in others]
    return " ".join([*sentences, f"Every {'other ' * bool(others)}case ran on {usual}."])


def method(records: dict[str, Result]) -> list[str]:
    def distinct(key: str) -> str:
        return listed(sorted({record[key] for record in records.values()}))

    peers = {
        f"{name} {version}" for it in records.values() for name, version in it["peers"].items()
    }
    minutes = sum(record["seconds_to_measure"] for record in records.values()) / 60
    texts = [
        f"""{machines(records)} The measurements date from
        {distinct("date")}, are of commit {distinct("commit")}, and took {minutes:.0f} minutes in
        all. Times depend
        on the machine, and so do ratios, though less.""",
        f"""The peers are {listed(sorted(peers)) or "not installed"}. Rapier is built for the native
        processor, in `f32` with `simd8`. The peers' settings are stored with the results. Those of
        Rapier and LAMMPS are the fastest found that meet the case's accuracy target, or come near
        it. cairnsim runs at its default settings, unless a case fixes the number of sweeps.""",
        """Times are wall-clock medians, with their range in brackets. The engines take turns, and a
        slow one is run less often, so each table gives the number of runs. A **ratio** is a time
        over that of the first row for the same scene. Unless a case says otherwise, it runs on one
        thread, and cairnsim's time covers the whole process while a peer's covers stepping
        alone.""",
        """Every engine starts from the same state. **Overlap** is a depth over the smaller body's
        radius, or over half the height of a brick. The final overlap is computed by
        `bench/judge.py`, which uses no engine. The worst overlap is that of the whole run, as
        cairnsim reports it.""",
    ]
    return ["## Method", *map(paragraph, texts)]


def page(records: dict[str, Result]) -> str:
    blocks = [
        "# Benchmarks",
        paragraph("""
            This page gives the speed, accuracy and memory of cairnsim, beside other engines where
            they can run the same scene. It is generated from the measurements in `bench/results/`,
            so edit `bench/sections.py` to change its text."""),
        COMMANDS,
        paragraph("""
            `bench/run` builds cairnsim and Rapier, and installs Chrono and MuJoCo under `target/`.
            Chrono needs `micromamba`, and LAMMPS must be on the path as `lmp` (Debian's package
            `lammps`). An engine that is missing is left out, with a message. The case `fclib` needs
            Debian's `libsiconos-numerics-dev`, `python3-h5py` and `python3-scipy`. It, `drum` and
            `a1` also read files from `../shared/`, which is not part of this repository."""),
        *method(records),
        *(section(name, record) for name, record in records.items()),
    ]
    return "\n\n".join(blocks) + "\n"


def headlines(records: dict[str, Result]) -> str:
    """The README's list. A sentence whose case or peer was not measured is left out."""
    cases = {name: scenes_of(record) for name, record in records.items()}

    def times(case: str, entrant: str, key: str = "seconds", which: int = 0) -> str:
        scene = cases[case][which]
        return scene.ratio(scene.named[entrant], key)

    def ours(case: str, key: str) -> float:
        return cases[case][0].first[key]

    def large_bed(key: str) -> float:
        return cases["million"][0].named["large"][key]

    items: list[list[Callable[[], str]]] = [
        [
            lambda: (
                f"""A pile of {ours("pile", "bodies"):,.0f} spheres settles in
                {number(ours("pile", "seconds"), 2)} s on one thread. With the same target for
                overlap, Rapier takes {times("pile", "Rapier")} times as long."""
            ),
            lambda: (
                f"""With a restitution of 0.5 in both engines, LAMMPS takes
                {times("pile", "LAMMPS", which=1)} times as long at that overlap, and
                {times("pile", "LAMMPS, soft", which=1)} times with the soft contacts that its users
                commonly choose."""
            ),
            lambda: (
                f"""On a draining hopper LAMMPS takes {times("slot", "LAMMPS")} times as long at
                equal overlap, and {times("slot", "LAMMPS, soft")} times at 2%. On a rotating drum
                it takes {times("drum", "LAMMPS")} and {times("drum", "LAMMPS, soft")} times."""
            ),
        ],
        [
            lambda: (
                f"""On a pile of clumps LAMMPS takes {times("clumps", "LAMMPS")} times as long."""
            ),
            lambda: f"""On one of rocks Rapier takes {times("rocks", "Rapier")} times as long.""",
            lambda: (
                f"""On a falling brick wall Rapier takes {times("fall", "Rapier, tuned")} times as
                long as cairnsim."""
            ),
        ],
        [
            lambda: (
                f"""A six-legged robot with closed linkages takes
                {number(ours("hexapod", "ms_a_step"), 2)} ms a step. Rapier, tuned for joint error,
                takes {times("hexapod", "Rapier, tuned", "ms_a_step")} times as long."""
            ),
            lambda: (
                f"""On a standing robot with no loops, MuJoCo takes
                {times("a1", "MuJoCo", "us_a_step")} times as long as cairnsim."""
            ),
        ],
        [lambda: fclib_verdict(cases["fclib"])],
        [
            lambda: (
                f"""A reactor of {cases["pebbles"][0].setup["bodies"]:,} pebbles takes
                {number(ours("pebbles", "seconds") / ours("pebbles", "time"), 2)} s for each
                simulated second on {cases["pebbles"][0].setup["threads"]} threads."""
            ),
            lambda: (
                f"""In a bed of {large_bed("bodies"):,.0f} spheres, each takes
                {large_bed("bytes_a_sphere"):,.0f} bytes."""
            ),
        ],
    ]

    def if_measured(sentence: Callable[[], str]) -> str:
        try:
            return sentence()
        except LookupError:
            return ""

    texts = (paragraph(" ".join(map(if_measured, item))) for item in items)
    bullets = "\n".join("-" + indent(text, "  ")[1:] for text in texts if text)
    source = """[Benchmarks](docs/benchmarks.md) gives the method, the machines, the accuracy of
        each engine, and more cases."""
    return f"{bullets}\n\n{paragraph(source)}"


def readme(records: dict[str, Result]) -> str:
    """The README, with its section "Speed" written anew."""
    before, after = re.split(r"(?<=^## Speed\n).*?(?=^## )", README.read_text(), flags=re.M | re.S)
    return f"{before}\n{headlines(records)}\n\n{after}"


def write() -> None:
    records = load()
    if not records:
        sys.exit(f"There are no results in {RESULTS}")
    for file, text in {PAGE: page(records), README: readme(records)}.items():
        file.write_text(text)


if __name__ == "__main__":
    write()
