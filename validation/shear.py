import shear_lammps as case
import store
from judge import Array
from simulation import Scene, box

INERTIAL_NUMBERS = (0.02, 0.05, 0.15)
MATERIAL = {"density": case.DENSITY, "friction": case.FRICTION, "restitution": case.RESTITUTION}


def scene(simulation: Scene, particles: Scene) -> Scene:
    periodic = {axis: [0, case.SIDE] for axis in "xyz"}
    return {
        "simulation": {"gravity": [0, 0, 0], "periodic": periodic} | simulation,
        "material": {"grain": MATERIAL},
        "particles": [{"material": "grain"} | particles],
    }


def start() -> Array:
    """Rows of a centre and a radius, for spheres at random that do not touch."""
    radii = [0.4 * case.DIAMETER, 0.6 * case.DIAMETER]
    fill = {"radius": radii, "solid_fraction": 0.55, "region": box([0] * 3, [case.SIDE] * 3)}
    return store.run("shear", scene({"duration": 1e-9}, fill)).columns("final", "x y z radius")
