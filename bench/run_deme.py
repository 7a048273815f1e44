#!/usr/bin/env python3
"""Run a pile of spheres in DEM-Engine (Hertz's law, on an NVIDIA GPU; `deme[cuda12]` on PyPI)."""

import argparse
import json
import time

import deme
import numpy as np

p = argparse.ArgumentParser(description=__doc__)
p.add_argument("input")
p.add_argument("output")
p.add_argument("--box", type=float, required=True, help="side of the open box in m")
p.add_argument("--time", type=float, default=1.0)
p.add_argument("--dt", type=float, default=5e-5)
p.add_argument("--young", type=float, default=4e9, help="Pa")
p.add_argument("--restitution", type=float, default=0.3)
a = p.parse_args()

rows = np.loadtxt(a.input, delimiter=",", skiprows=1, ndmin=2)
# It compiles each size into its kernels, so there must be few.
radii, kinds = np.unique(rows[:, 3], return_inverse=True)
solver = deme.DEMSolver(1)
solver.SetVerbosity("ERROR")
solver.SetNoForceRecord(True)
material = solver.LoadMaterial({"E": a.young, "nu": 0.3, "CoR": a.restitution, "mu": 0.5, "Crr": 0})
types = [solver.LoadSphereType(2500 * 4 / 3 * np.pi * r**3, r, material) for r in radii.tolist()]
solver.InstructBoxDomainDimension((0, a.box), (0, a.box), (0, rows[:, 2].max() + 0.3))
solver.InstructBoxDomainBoundingBC("top_open", material)
solver.AddClumps([types[k] for k in kinds], rows[:, :3].tolist())
solver.SetGravitationalAcceleration([0, 0, -9.81])
solver.SetInitTimeStep(a.dt)
solver.SetMaxVelocity(5.0)
solver.Initialize()

began = time.perf_counter()
solver.DoDynamicsThenSync(a.time)
wall = time.perf_counter() - began

count = len(rows)
state = [solver.GetOwnerPosition(0, count), rows[:, 3], solver.GetOwnerVelocity(0, count)]
header = "x,y,z,radius,vx,vy,vz"
np.savetxt(a.output, np.column_stack(state), fmt="%.9g", delimiter=",", header=header, comments="")
print(json.dumps({"engine": "dem-engine", "steps": round(a.time / a.dt), "wall_s": round(wall, 3)}))
