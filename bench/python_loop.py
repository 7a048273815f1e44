"""Run a scene by one call of `step` at a time, and print the seconds from its file to its results.

Usage: python_loop.py SCENE OUT STEPS
"""

import sys
import time

import cairnsim

file, out, steps = sys.argv[1:]
began = time.perf_counter()
with cairnsim.Simulation(cairnsim.Scene.load(file), out, force=True, threads=1) as simulation:
    for _ in range(int(steps)):
        simulation.step()
print(time.perf_counter() - began)
