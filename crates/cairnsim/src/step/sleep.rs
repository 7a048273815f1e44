//! Sleep: a body that is at rest on a terrain, and that nothing can disturb, is left out of the search for contacts and
//! of the solve. That needs a steady world in which no two free bodies may collide, as in a rockfall. A sleeping body
//! feels no forces, and its weight is added to the load on its terrain.

use super::Stepper;
use super::rest::slow_speed;
use crate::bodies::Bodies;
use crate::bodies::extras::{Extra, Extras};
use crate::bodies::history::plus;
use crate::bodies::record::BodyState;
use crate::bodies::terrain::Terrain;
use crate::measures::Accumulator;
use crate::model::report::{Contact, StepReport};
use crate::state::State;
use cairnsim_tuning::rest::WINDOW;
use cairnsim_tuning::terrain::SLEEP_CLEARANCE;
use glam::{DVec3, Vec3};

/// The index among some `walls` of the first terrain that a body is over.
fn terrain_under(extras: &Extras, walls: &[BodyState], body: &BodyState) -> Option<usize> {
    let is_under =
        |terrain: Terrain| terrain.cell_under(terrain.placed.local(body.position)).is_some();
    walls.iter().position(|wall| Terrain::of(extras, wall).is_some_and(is_under))
}

/// Whether a body is over a terrain, and clear of all the other `walls`.
fn is_on_terrain_alone(extras: &Extras, walls: &[BodyState], body: &BodyState) -> bool {
    let is_near = |wall| extras.placed(wall).is_near(body.position, SLEEP_CLEARANCE * body.radius);
    terrain_under(extras, walls, body)
        .is_some_and(|own| walls.iter().enumerate().all(|(k, wall)| k == own || !is_near(wall)))
}

/// Wakes every sleeping body. Its contacts are expected to hold it against gravity, as they did.
pub(super) fn wake_all(State { bodies, gravity, .. }: &mut State) {
    let all = bodies.now.iter_mut().zip(&mut bodies.history);
    for (body, history) in all.take_while(|_| bodies.extras.has_terrain) {
        history.still_steps = 0;
        if std::mem::take(&mut body.is_asleep) {
            history.acceleration[0] = -gravity.as_vec3();
        }
    }
}

impl Stepper {
    /// Whether bodies may sleep. They may not if a law or a measure needs their contacts.
    fn allows_sleep(&self, state: &State) -> bool {
        let (bodies, features) = (&state.bodies, state.materials.features);
        let needs_contacts = features.keeps_points()
            || features.heat
            || !state.joints.is_empty()
            || !state.bonds.is_empty()
            || state.accumulators.iter().any(Accumulator::reads_contacts);
        let is_steady = self.is_steady(state) && !bodies.extras.cell.is_periodic();
        !bodies.ranks().any(needs_contacts || !is_steady)
            && bodies.are_independent(&state.materials)
    }

    /// At the start of a step, wakes all bodies unless they may sleep, and else loads the terrains with those that do.
    /// Returns whether they may.
    pub(super) fn begin_sleep(&self, state: &mut State) -> bool {
        let may_sleep = state.bodies.extras.has_terrain && self.allows_sleep(state);
        match may_sleep {
            true => add_weights(&mut state.bodies, state.gravity),
            false => wake_all(state),
        }
        may_sleep
    }
}

/// Adds the weight of the sleeping bodies to the load on each tracked terrain.
fn add_weights(bodies: &mut Bodies, gravity: DVec3) {
    for k in 0..bodies.fixed().len() {
        let (extras, walls) = (&bodies.extras, bodies.fixed());
        let wall = walls[k];
        if Terrain::of(extras, &wall).is_none()
            || extras.of(&wall).is_none_or(|own| own.load.is_none())
        {
            continue;
        }
        let tiles = bodies.map_tiles(|_, tile| {
            let own = tile
                .iter()
                .filter(|body| body.is_asleep && terrain_under(extras, walls, body) == Some(k));
            own.fold([DVec3::ZERO; 2], |sum, body| {
                plus(sum, [gravity, (body.position - wall.position).cross(gravity)], body.mass)
            })
        });
        let weight = bodies.sum_tiles(tiles, |a, b| plus(a, b, 1.0));
        bodies.extras.list[wall.extra as usize]
            .load
            .iter_mut()
            .for_each(|load| load.add(weight, 1.0));
    }
}

/// If contacts are recorded, gives each sleeping body one with its terrain. It is the resultant of the true ones, and acts
/// on the ground under the body's centre.
pub(super) fn record_contacts(state: &State, report: &mut StepReport) {
    let (bodies, extras) = (&state.bodies, &state.bodies.extras);
    if !(state.records_contacts && extras.has_terrain) {
        return;
    }
    let contacts = bodies.map_tiles(|_, tile| -> Vec<_> {
        let resultant = |body: &BodyState| {
            let wall = &bodies.fixed()[terrain_under(extras, bodies.fixed(), body)?];
            let terrain = Terrain::of(extras, wall)?;
            let (_, height) = terrain.cell_under(terrain.placed.local(body.position))?;
            let up = -state.gravity.normalize_or_zero();
            Some(Contact {
                bodies: [body.id, wall.id],
                point: (body.position - up * height).into(),
                normal: up.into(),
                force: (state.gravity * -body.mass).into(),
            })
        };
        tile.iter().filter(|body| body.is_asleep).filter_map(resultant).collect()
    });
    report.recorded_contacts.extend(bodies.ranks().gather(contacts.concat()));
}

/// After a `step`, puts to sleep each body that has come to rest, by the test that `rest.rs` makes of a whole world.
pub(super) fn watch(bodies: &mut Bodies, step: f64) {
    let walls = bodies.fixed().to_vec();
    bodies.update_with_history(|_, [body, _], history, extras| {
        // A tracked body has to report its contact load.
        if body.is_left_out() || !extras.of(body).is_none_or(Extra::is_plain) {
            return;
        }
        let steps = u32::from(history.still_steps);
        let speed = slow_speed(extras, (body, history), step).map(|speed| speed as f32);
        match speed {
            Some(speed) if steps == 0 => history.still_speed = speed,
            Some(speed) if steps < WINDOW => history.still_speed = history.still_speed.max(speed),
            Some(speed) if speed <= history.still_speed && steps + 1 < 2 * WINDOW => {}
            Some(speed)
                if speed <= history.still_speed && is_on_terrain_alone(extras, &walls, body) =>
            {
                (body.is_asleep, body.velocity, body.spin) = (true, DVec3::ZERO, DVec3::ZERO);
                history.acceleration = [Vec3::ZERO; 2];
            }
            _ => return history.still_steps = 0,
        }
        history.still_steps += 1;
    });
}
