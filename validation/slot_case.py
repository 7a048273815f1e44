"""The slot hopper of Anand et al., in SI units, as both engines run it."""

COUNT, DIAMETER, DENSITY = 6790, 2.24e-3, 2500
FRICTION, RESTITUTION, WALL_RESTITUTION = 0.2, 0.94, 0.90
WIDTH, SLOT, DEPTH = 125.44e-3, 25.09e-3, 5.6e-3
# The published rate in g/s, and two points of its curve: seconds and grams.
RATE, PUBLISHED = 81, ((0.078, 5.3), (0.783, 62.9))

# Not published: the floor's thickness, the level at which spheres count as gone, and the run.
THICKNESS, GONE, DURATION = 1e-3, -5e-3, 0.8
