//! Carries out a release: draws its rocks, and lowers each on to the terrain.

use crate::base::error::{Result, finite, invalid, non_negative};
use crate::base::ids::MAX_BODIES;
use crate::bodies::terrain::Terrain;
use crate::model::body::Body;
use crate::model::release::{Release, Source};
use crate::particles::packing::any_orientation;
use crate::state::State;
use cairnsim_collide::{Placed, Shape, free_travel};
use cairnsim_tuning::terrain::RELEASE_TRIES;
use glam::{DVec2, DVec3, Vec3Swizzles};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The collision group of all released rocks. It follows those that users can give.
const GROUP: u32 = u16::MAX as u32 + 2;

/// The named values in which a rock keeps the position at which it started.
const START: [&str; 3] = ["release_x", "release_y", "release_z"];

/// Whether `point` is inside the polygon with these `corners`, by the even-odd rule.
fn is_inside(corners: &[[f64; 2]], point: DVec2) -> bool {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossed = sides.filter(|&(&a, &b)| {
        let [a, b] = [DVec2::from(a) - point, DVec2::from(b) - point];
        (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(b) > 0.0) == (b.y > 0.0)
    });
    crossed.count() % 2 == 1
}

impl Source {
    /// The point of the terrain's surface over which the rock with this `number` starts, in the terrain's frame.
    fn ground(&self, terrain: &Terrain, number: usize, random: &mut Pcg64Mcg) -> Result<DVec3> {
        let ground = |place: DVec2| terrain.ground(place - terrain.centre.xy());
        let mut tries = 0..RELEASE_TRIES;
        let (key, found) = match self {
            Self::Points(points) => {
                let place = number.checked_rem(points.len()).map(|k| points[k]);
                let Some(place) = place else { return invalid("points", "is empty; give a point") };
                return ground(place.into()).map_or_else(
                    || invalid("points", format!("{place:?} is in a hole or off the terrain; give its map coordinates, in metres")),
                    Ok,
                );
            }
            Self::Polygon(corners) if corners.len() < 3 => {
                return invalid("polygon", "has under 3 corners; give more");
            }
            Self::Polygon(corners) => {
                let each = || corners.iter().copied().map(DVec2::from);
                let low = each().fold(DVec2::INFINITY, DVec2::min);
                let sides = each().fold(low, DVec2::max) - low;
                let found = tries.find_map(|_| {
                    let place = low + sides * DVec2::from_array(random.random());
                    ground(place).filter(|_| is_inside(corners, place))
                });
                ("polygon", found)
            }
            Self::Cells(centres, sides) => {
                let found = tries.find_map(|_| {
                    let offset = DVec2::from(*sides) * (DVec2::from_array(random.random()) - 0.5);
                    ground(DVec2::from(*centres.choose(random)?) + offset)
                });
                ("file", found)
            }
        };
        found.map_or_else(
            || invalid(key, "has no area on the terrain; check its map coordinates"),
            Ok,
        )
    }
}

/// Moves a `rock` from above the terrain straight down until it touches. Its position, which is on the surface at
/// first, is in the terrain's frame.
fn lowered(rock: Placed, terrain: Shape) -> DVec3 {
    let terrain = Placed { shape: terrain, position: DVec3::ZERO, orientation: Default::default() };
    let rise =
        DVec3::Z * (terrain.bounds()[1].z + 2.0 * rock.shape.outer_radius() - rock.position.z);
    rock.position + rise * (1.0 - free_travel(&rock.moved(rise), &terrain, -rise))
}

impl Release {
    /// Adds the rocks at the time `now`, in s. They get consecutive ids.
    pub(crate) fn add_to(&self, state: &mut State, now: f64) -> Result<()> {
        let height = non_negative("height", self.height)?;
        finite("velocity", self.velocity)?;
        finite("angular_velocity", self.angular_velocity)?;
        let templates = self.grains.checked(state)?;
        let bodies = &state.bodies;
        let terrain = Terrain::named(bodies, self.terrain, "terrain")?;
        if bodies.extras.plane_normal.is_some() {
            return invalid(
                "terrain",
                "a release is not for a 2D problem; give particles a `group`",
            );
        } else if templates.has_agglomerates() {
            return invalid("shape", "agglomerates cannot be released; use whole rocks");
        } else if self.count > MAX_BODIES.saturating_sub(bodies.now.len()) {
            return invalid("count", format!("is {}; the limit is {MAX_BODIES}", self.count));
        }

        let random = &mut Pcg64Mcg::seed_from_u64(self.seed);
        let mut grains = templates.draw(self.count, random)?;
        grains.shuffle(random);
        let mut poses = Vec::with_capacity(grains.len());
        let Placed { shape: surface, position: origin, orientation: turn } = terrain.placed;
        for (number, grain) in grains.iter().enumerate() {
            let position = self.source.ground(&terrain, number, random)?;
            let orientation = grain.orientation.unwrap_or_else(|| any_orientation(random));
            let shape = grain.geometry.shape();
            let rock = Placed { shape, position, orientation: turn.conjugate() * orientation };
            poses.push((origin + turn * (lowered(rock, surface) + DVec3::Z * height), orientation));
        }

        for name in START {
            state.bodies.columns.declare(name, "m")?;
        }
        state.bodies.columns.resolve(&self.values)?;
        for (grain, (position, orientation)) in grains.iter().zip(poses) {
            let body = Body {
                group: GROUP,
                values: self.values.clone(),
                ..grain.body(position, orientation)
            };
            let body = body.velocity(self.velocity).angular_velocity(self.angular_velocity);
            let body = (0..3).fold(body, |body, axis| body.value(START[axis], position[axis]));
            state.insert(&body, now)?;
        }
        Ok(())
    }

    /// An estimate of the memory that the rocks will take on each rank of a run, in bytes.
    pub(crate) fn memory(&self, state: &mut State) -> Result<u64> {
        let all = self.count as f64 * self.grains.checked(state)?.mean_memory();
        Ok(all as u64 / state.bodies.ranks().count() as u64)
    }
}
