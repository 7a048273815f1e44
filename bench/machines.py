"""Benchmarks of machines: two robots beside peers, and a rover on grains."""

import json
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from contest import (
    HAS_CHRONO,
    HAS_MUJOCO,
    PEERS,
    SHARED,
    Benchmark,
    Comparison,
    Entrant,
    Plan,
    Result,
    output_of,
    script,
    take_turns,
)
from judge import Array
from linkage import Linkage, timing
from simulation import Scene, example, simulate

A1 = SHARED / "data/robots/a1.urdf"
RAPIER = PEERS / "rapier/release/examples/rapier-linkage"
RAPIER_F64 = PEERS / "rapier-f64/release/examples/rapier-linkage"
CAIRNSIM = Entrant("cairnsim")

TARGET_JOINT_ERROR_M = 1e-6
# Tuned peers run at the fastest settings found that come nearest to that error.
RAPIER_TUNING = "--multibody 1 --substeps 3 --pgs 850"
CHRONO_TUNING = "--solver admm --iters 30 --warm 1 --rho 1e-6 --project 1"
WALKERS = [
    CAIRNSIM,
    Entrant("Rapier, at its defaults", [str(RAPIER)], "", RAPIER.exists()),
    Entrant("Rapier, tuned", [str(RAPIER_F64)], RAPIER_TUNING, RAPIER_F64.exists()),
    Entrant("Chrono, at its defaults", script("linkage_chrono"), "", HAS_CHRONO),
    Entrant("Chrono, tuned", script("linkage_chrono"), CHRONO_TUNING, HAS_CHRONO),
]
QUADRUPEDS = [CAIRNSIM, Entrant("MuJoCo", script("quadruped_mujoco"), "", HAS_MUJOCO)]


def run_peer(peer: Entrant, scene: str) -> tuple[float, Array]:
    """The seconds that its steps took, and the table that it wrote."""
    with tempfile.TemporaryDirectory() as folder:
        start, table = Path(folder, "scene"), Path(folder, "table")
        start.write_text(scene)
        printed = output_of([*peer.program, str(start), str(table), *peer.options.split()])
        return float(printed.split()[-1]), np.loadtxt(table)


def hexapod(plan: Plan) -> list[Comparison]:
    scene = example("hexapod")
    if plan.is_quick:
        scene["simulation"]["duration"] = "100 ms"
    robot = Linkage(scene)

    def measure(entrant: Entrant) -> Result:
        if entrant is CAIRNSIM:
            with simulate(scene) as run:
                tracks = [run.columns(f"tracks/{n}", "x y z qw qx qy qz") for n in robot.names]
                spent, own = run.stepping_s, {"process_s": run.process_s}
            poses = np.stack(tracks, 1)
        else:
            (spent, poses), own = run_peer(entrant, robot.table()), {}
        score = robot.judge(poses.reshape(robot.steps, -1, 7))
        return score | own | {"ms_a_step": 1e3 * spent / robot.steps}

    setup = {
        "parts": len(robot.parts),
        "motors": sum(bool(hinge.angles) for hinge in robot.hinges),
        "loops": len(robot.hinges) - (len(robot.parts) - 1),
        "steps": robot.steps,
        "step_s": robot.step,
        "target_joint_error_m": TARGET_JOINT_ERROR_M,
    }
    return [take_turns(setup, WALKERS, measure, plan)]


def a1_scene(squat: float, duration: str) -> Scene:
    bends = {
        f"{leg}_{joint}_joint": share
        for leg in ("FL", "FR", "RL", "RR")
        for joint, share in (("thigh", 1), ("calf", -2))
    }
    motors = {name: {"position": f"{k}*(0.8+{squat}*sin(tau*t))"} for name, k in bends.items()}
    robot = {
        "file": str(A1),
        "material": "steel",
        "position": [0, 0, 0.31],
        "motor": {"kp": 100, "kd": 2},
        "joint_positions": {name: 0.8 * k for name, k in bends.items()},
        "motors": motors if squat else {},
    }
    floor = {"name": "floor", "material": "steel", "shape": {"type": "plane", "normal": [0, 0, 1]}}
    return {
        "simulation": {"duration": duration, "step": "2 ms"},
        "material": {"steel": {"friction": 0.8}},
        "body": [floor],
        "robot": [robot],
    }


def measure_a1(scene: Scene, entrant: Entrant) -> Result:
    if entrant is CAIRNSIM:
        with simulate(scene) as run:
            radii, masses = run.columns("final", "radius mass").T
            heights = run.columns("tracks/trunk", "z")
            loads = -run.columns("tracks/floor", "fz") / (9.81 * masses.sum())
            # An upper bound: errors are in radii of a joint's smaller body, never the largest's.
            error = run.report["max_joint_error"] * np.sort(radii)[-2]
            spent, own = run.stepping_s, {"joint_error_m": error, "process_s": run.process_s}
    else:
        spent, table = run_peer(entrant, json.dumps(scene))
        (heights, loads), own = table.T, {"joint_error_m": 0}  # it has joint coordinates
    step, steps = timing(scene)
    last_second = slice(-round(1 / step), None)
    return own | {
        "us_a_step": 1e6 * spent / steps,
        "trunk_low_m": heights[last_second].min(),
        "trunk_high_m": heights[last_second].max(),
        "force_over_weight": loads[last_second].mean(),
        "peak_over_weight": loads[last_second].max(),
    }


def a1(plan: Plan) -> list[Comparison]:
    comparisons = []
    for title, squat in (("Standing", 0), ("Squatting", 0.2)):
        scene = a1_scene(squat, plan.size("10 s", "100 ms"))
        step, steps = timing(scene)
        setup = {"title": title, "steps": steps, "step_s": step}
        comparisons.append(take_turns(setup, QUADRUPEDS, partial(measure_a1, scene), plan))
    return comparisons


def rover_scene(duration: float, plan: Plan) -> Scene:
    scene = example("rover")
    scene["simulation"]["duration"] = duration
    if plan.is_quick:
        scene["particles"][0]["count"] = 200
    return scene


def rover(plan: Plan) -> list[Comparison]:
    """What a machine adds to the cost of its grains, at equal sweeps."""
    sweeps = 30
    scene: Scene = rover_scene(2, plan) | {"solver": {"tolerance": 0, "max_iterations": sweeps}}
    walls = [body for body in scene["body"] if body["shape"]["type"] == "plane"]
    scenes = {"The bed alone": scene | {"body": walls, "joint": []}, "With the rover": scene}

    def measure(entrant: Entrant) -> Result:
        with simulate(scenes[entrant.name], threads=2) as run:
            return run.summary | {"seconds": run.stepping_s}

    setup = {"sweeps": sweeps, "threads": 2}
    return [take_turns(setup, [Entrant(name) for name in scenes], measure, plan, 1)]


def drawbar(plan: Plan, start: float = 1.2, end: float = 2.5) -> list[Comparison]:
    """The rover's pull on a tether that sets its slip. Nothing is timed, so nothing is repeated."""
    comparisons: list[Comparison] = []
    for slip in (0, 0.4, 0.8):
        scene = rover_scene(end, plan)
        (chassis,) = (body for body in scene["body"] if body.get("name") == "chassis")
        # So long a tether stays level, however far the rover sinks.
        tether = {
            "name": "tether",
            "type": "distance",
            "bodies": ["world", "chassis"],
            "anchors": [[-1000, 0, 0.28], chassis["position"]],
            "motor": {"speed": [[0.6, 0], [1, (1 - slip) * 3 * 0.135]]},
        }
        scene["joint"].append(tether)
        with simulate(scene, threads=2) as run:
            times, forces = run.columns("tracks/tether", "time motor_force").T
        pull = -forces[times > start].mean()
        weight = 9.81 * sum(body.get("mass", 0) for body in scene["body"])
        setup = {"slip": slip, "start_s": start, "end_s": end}
        result = {"pull_n": pull, "pull_over_weight": pull / weight}
        comparisons.append({"setup": setup, "runs": {"cairnsim": [result]}})
    return comparisons


BENCHMARKS: dict[str, Benchmark] = {
    "hexapod": hexapod,
    "a1": a1,
    "rover": rover,
    "drawbar": drawbar,
}
