#!/usr/bin/env python3
"""Run a table of linkage.py in Project Chrono, and print the seconds that its steps took."""

import argparse
import time
from pathlib import Path

import numpy as np
import pychrono as ch

SOLVERS = {
    "psor": ch.ChSolverPSOR,
    "apgd": ch.ChSolverAPGD,
    "bb": ch.ChSolverBB,
    "admm": lambda: ch.ChSolverADMM(ch.ChSolverSparseLU()),
}

p = argparse.ArgumentParser(description=__doc__)
p.add_argument("input", type=Path)
p.add_argument("output")
p.add_argument("--solver", choices=SOLVERS, default="psor")
p.add_argument("--iters", type=int, default=50)
p.add_argument("--warm", type=int, default=0, help="1: warm start")
p.add_argument("--substeps", type=int, default=1)
p.add_argument("--project", type=int, default=0, help="1: project positions after each step")
p.add_argument("--rho", type=float, help="ADMM's step for joints, some of which are redundant")
a = p.parse_args()


def rows(kind: str) -> list[list[float]]:
    lines = map(str.split, a.input.read_text().splitlines())
    return [[float(word) for word in words[1:]] for words in lines if words[0] == kind]


[[dt, steps, friction]] = rows("world")
system = ch.ChSystemNSC()
system.SetNumThreads(1, 1, 1)
system.SetGravitationalAcceleration(ch.ChVector3d(0, 0, -9.81))
system.SetCollisionSystemType(ch.ChCollisionSystem.Type_BULLET)
solver = SOLVERS[a.solver]()
solver.SetMaxIterations(a.iters)
solver.EnableWarmStart(bool(a.warm))
if a.rho:
    solver.SetRhoBilaterals(a.rho)
system.SetSolver(solver)
if a.project:
    system.SetTimestepperType(ch.ChTimestepper.Type_EULER_IMPLICIT_PROJECTED)

material = ch.ChContactMaterialNSC()
material.SetFriction(friction)
floor = ch.ChBodyEasyBox(20, 20, 1, 1, False, True, material)
floor.SetPos(ch.ChVector3d(0, 0, -0.5))
floor.SetFixed(True)
system.AddBody(floor)

parts = []
for row in rows("part"):
    part = ch.ChBody()
    part.SetPos(ch.ChVector3d(*row[:3]))
    part.SetMass(row[3])
    part.SetInertiaXX(ch.ChVector3d(*row[4:7]))
    if len(half := row[7:]) == 2:
        # Chrono's upright capsule sinks through a box. On a floor, its two ends are the same thing.
        for z in (-half[1], half[1]):
            end = ch.ChFramed(ch.ChVector3d(0, 0, z))
            part.AddCollisionShape(ch.ChCollisionShapeSphere(material, half[0]), end)
    else:
        part.AddCollisionShape(ch.ChCollisionShapeBox(material, *(2 * h for h in half)))
    part.EnableCollision(True)
    part.GetCollisionModel().SetFamily(1)
    part.GetCollisionModel().DisallowCollisionsWith(1)
    system.AddBody(part)
    parts.append(part)

for row in rows("hinge"):
    first, second = (parts[int(index)] for index in row[:2])
    turn = ch.ChMatrix33d()
    turn.SetFromAxisZ(ch.ChVector3d(*row[5:8]))
    hinge = ch.ChLinkMotorRotationAngle() if row[8:] else ch.ChLinkRevolute()
    # Chrono measures the angle of its first body against its second.
    hinge.Initialize(second, first, ch.ChFramed(ch.ChVector3d(*row[2:5]), turn.GetQuaternion()))
    if row[8:]:
        angles = ch.ChFunctionInterp()
        for k, angle in enumerate(row[8:]):
            angles.AddPoint(k * dt, angle)
        hinge.SetAngleFunction(angles)
    system.AddLink(hinge)

spent, poses = 0.0, []
for _ in range(int(steps)):
    began = time.perf_counter()
    for _ in range(a.substeps):
        system.DoStepDynamics(dt / a.substeps)
    spent += time.perf_counter() - began
    for part in parts:
        x, q = part.GetPos(), part.GetRot()
        poses.append([x.x, x.y, x.z, q.e0, q.e1, q.e2, q.e3])
np.savetxt(a.output, poses)
print(spent)
