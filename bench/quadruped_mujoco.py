#!/usr/bin/env python3
"""Run a scene with one URDF robot on a floor in MuJoCo, and print the seconds that its steps took.

The scene is cairnsim's, as JSON. The output has a row for each step: the height of the trunk's
centre of mass, and the floor's force over the robot's weight.
"""

import argparse
import json
import time
from pathlib import Path

import mujoco as mj
import numpy as np
from linkage import tabulate, timing
from mujoco import rollout

p = argparse.ArgumentParser(description=__doc__)
p.add_argument("input", type=Path)
p.add_argument("output")
p.add_argument("--integrator", choices=["euler", "implicitfast"], default="implicitfast")
p.add_argument("--cone", choices=["pyramidal", "elliptic"], default="pyramidal")
a = p.parse_args()

scene = json.loads(a.input.read_text())
(robot,) = scene["robot"]
dt, steps = timing(scene)
kp, kd = robot["motor"]["kp"], robot["motor"]["kd"]

# MuJoCo takes the joints' friction, damping, limits and efforts from the file.
spec = mj.MjSpec.from_file(robot["file"])
# Or else the links that the file leaves massless would get the mass of their shapes.
spec.compiler.inertiafromgeom = mj.mjtInertiaFromGeom.mjINERTIAFROMGEOM_FALSE
spec.option.timestep = dt
spec.option.integrator = getattr(mj.mjtIntegrator, f"mjINT_{a.integrator.upper()}")
spec.option.cone = getattr(mj.mjtCone, f"mjCONE_{a.cone.upper()}")
for joint in spec.joints:
    spec.add_actuator(target=joint.name, trntype=mj.mjtTrn.mjTRN_JOINT).set_to_position(kp, kv=kd)
for geom in spec.geoms:
    geom.conaffinity = 0  # so that links touch only the floor
spec.worldbody.add_geom(type=mj.mjtGeom.mjGEOM_PLANE, size=[0, 0, 1])
root = spec.worldbody.first_body()
root.add_freejoint()
root.pos = robot["position"]
model = spec.compile()
model.geom_friction[:, 0] = scene["material"][robot["material"]]["friction"]

data = mj.MjData(model)
controls = np.empty((steps, model.nu))
for k, actuator in enumerate(spec.actuators):
    start = data.joint(actuator.target).qpos[0] = robot["joint_positions"].get(actuator.target, 0)
    formula = robot["motors"].get(actuator.target, {"position": str(start)})["position"]
    angles = np.array(tabulate(formula, [dt * step for step in range(steps + 1)]))
    # MuJoCo damps the speed, and cairnsim the lag in speed. This lead makes up the difference.
    controls[:, k] = angles[:-1] + kd / kp * np.diff(angles) / dt

physics = mj.mjtState.mjSTATE_FULLPHYSICS
states = np.zeros((1 + steps, mj.mj_stateSize(model, physics)))
mj.mj_getState(model, data, states[0], physics)
scratch = mj.MjData(model)
began = time.perf_counter()
rollout.rollout(model, scratch, states[0], controls, state=states[None, 1:])
spent = time.perf_counter() - began

# Measuring would slow the timed run, so it is done in a second one.
weight = model.body_mass.sum() * -model.opt.gravity[2]
rows = []
for control in controls:
    data.ctrl = control
    mj.mj_step(model, data)
    rows.append([data.xipos[1, 2], data.qfrc_constraint[2] / weight])
assert np.allclose(data.qpos, scratch.qpos), "the two runs differ"
np.savetxt(a.output, rows)
print(spent)
