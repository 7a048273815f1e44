"""Run the papers' experiments, and write docs/experiments.md and its plots."""

import argparse
import re
from collections.abc import Callable, Iterable

import descent
import ellipse
import fixed_points
import nonconvex
import one_round
import painleve
import particle
import piles
import store
import trials
from chapter import ORDER_MARGIN, Chapter
from contest import HERE
from section import paragraph, save_plot, table

DOCS = HERE.parent / "docs"
CASES: dict[str, Callable[[], Chapter]] = {
    "painleve": painleve.chapter,
    "ellipse": ellipse.chapter,
    "particle": particle.chapter,
    "piles": piles.chapter,
    "nonconvex": nonconvex.chapter,
    "fixed-points": fixed_points.chapter,
    "algorithm-3": one_round.chapter,
    "descent": descent.chapter,
}
COMMANDS = """```sh
experiments/run               # writes this page and its plots
experiments/run --rerun       # first forgets the runs kept in target/experiments
experiments/run --case piles  # prints one experiment, and leaves this page alone
```"""
SOURCES = """\
- M. Anitescu, slides on time stepping for nonsmooth multi-rigid-body dynamics: the rod, the
  ellipse, the particle, the piles and the solution set.
- M. Anitescu and G. Hart, *Using Linear Complementarity Techniques to Model and Simulate
  Multi-Rigid-Body Dynamics with Contact and Friction*: the fixed points and Algorithm 3.
- A. Tasora and M. Anitescu, *A Fast NCP Solver for Large Rigid-Body Problems with Contacts,
  Friction, and Joints*: projected SOR."""


def link(title: str) -> str:
    anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
    return f"[{title}](#{anchor})"


def summary(chapters: Iterable[Chapter]) -> str:
    rows = [
        ["" if k else link(chapter.title), *claim.cells()]
        for chapter in chapters
        for k, claim in enumerate(chapter.claims)
    ]
    return table(["Experiment", "Quantity", "Theirs", "cairnsim", "Agrees"], rows)


def page(chapters: dict[str, Chapter]) -> str:
    blocks = [
        "# The papers' experiments",
        paragraph(f"""
            This page repeats the numerical experiments of the [works](#sources) that cairnsim's
            methods come from, and gives their results beside ours. An order of convergence is the
            power of the step that fits the errors best. It counts as agreeing with the source if it
            is within {ORDER_MARGIN}. All such margins were chosen for this page, and do not come
            from the sources."""),
        summary(chapters.values()),
        COMMANDS,
        paragraph("""
            The command writes this whole page, so edit `experiments/` to change it. Times are those
            of one processor core, and depend on the machine. A run is cached until its input
            changes, so use `--rerun` after a change to the engine."""),
    ]
    for name, chapter in chapters.items():
        blocks += [f"## {chapter.title}", *chapter.blocks]
        if chapter.figure:
            blocks.append(f"![{chapter.title}](experiments/{name}.png)")
    return "\n\n".join([*blocks, "## Sources", SOURCES]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="experiments/run", description=__doc__)
    parser.add_argument("--case", action="append", choices=CASES, help="only print this case")
    parser.add_argument("--rerun", action="store_true", help="first forget all earlier runs")
    args = parser.parse_args()
    if args.rerun:
        store.clear(trials.FOLDER)
    chapters = {name: CASES[name]() for name in args.case or CASES}
    print(summary(chapters.values()))
    for name, chapter in chapters.items():
        if args.case:
            print("", *chapter.blocks, sep="\n\n")
        elif chapter.figure:
            save_plot(chapter.figure, DOCS / f"experiments/{name}.png")
    if not args.case:
        (DOCS / "experiments.md").write_text(page(chapters))


if __name__ == "__main__":
    main()
