//! The terms of the energy balance that contacts and applied forces give.
//!
//! An impulse works at the mean of the velocities before and after it. Counting that as the loss of an impact would
//! balance whatever the solve had done, and prove nothing. So an impact counts with no more than its law allows at its
//! speed of approach, and a lasting contact with nothing.

use super::contact_table::Pair;
use super::effects::Recorder;
use super::gaps::{effective_radius, rolling_share};
use super::loads::SolvedContacts;
use super::narrow_phase::{sphere_geometry, sphere_point};
use super::restitution::Impacts;
use super::rims::{Rim, Rims};
use crate::base::ids::MaterialId;
use crate::base::time::{Kick, Phase};
use crate::bodies::deforming_cell::branch;
use crate::bodies::history::{Twist, plus};
use crate::bodies::record::{BodyState, Kind};
use crate::measures::Wanted;
use crate::model::work::Work;
use crate::physics::touch::{Effects, PointWork};
use cairnsim_collide::{ContactPoint, Separation};
use cairnsim_threads as threads;
use cairnsim_tuning::accuracy::MAX_SLIP_CHANGE;
use glam::{BVec3A, DVec3, Vec3A};
use std::hint::select_unpredictable;

/// What the contacts of a free sphere need of it, in a fifth of the memory of its records.
#[derive(Clone, Copy)]
struct Ball {
    /// Its motion before and after the kick.
    rims: [Rim; 2],
    /// Before the move, in m.
    position: DVec3,
    radius: f32,
    material: MaterialId,
    is_deferred: bool,
    is_lasting: bool,
    has_struck: bool,
}

/// Sums the work of a kick, after the move that follows it.
#[derive(Clone, Copy)]
pub(super) struct Tally<'a> {
    pub solved: SolvedContacts<'a>,
    pub impacts: &'a Impacts,
    pub kick: Kick,
}

impl Tally<'_> {
    /// Also returns the effects of each patch, if the world has any use for them.
    pub fn work(self) -> (Work, Vec<Effects>) {
        let (state, kick) = (self.solved.state, self.kick);
        let twists = |slot: usize| {
            let (body, start) = (&state.bodies.now[slot], &state.bodies.start[slot]);
            let moving = if kick.phase == Phase::Closing { start.twist() } else { body.twist() };
            let instant = plus(start.twist(), body.twist(), 1.0).map(|sum| 0.5 * sum);
            (body.is_free() && !body.is_deferred()).then_some([moving, instant])
        };
        let mut work = state.forces.work(&state.bodies, (state.gravity, kick.span()), twists);
        work.forces += self.of_changing_gravity();
        let features = state.materials.features;
        let records =
            features.heat || features.breakage || state.wanted_collisions() > Wanted::None;
        let patches = threads::map(self.solved.contacts.patches.iter(), |patch, _| match records {
            true => {
                let mut recorder = Recorder::new(state, kick);
                (self.of_patch::<true>(patch, Some(&mut recorder)), Some(recorder.effects))
            }
            false if self.solved.state.bodies.extras.cell.is_periodic() => {
                (self.of_patch::<true>(patch, None), None)
            }
            false => (self.of_patch::<false>(patch, None), None),
        });
        let sum = state.bodies.sum_patches(patches.iter().map(|own| own.0), Work::plus);
        (work.plus(sum), patches.into_iter().filter_map(|own| own.1).collect())
    }

    /// The work of gravity over the move, less the fall of the potential energy. The two differ if gravity changes.
    fn of_changing_gravity(self) -> f64 {
        let (state, Kick { time, h, phase, .. }) = (self.solved.state, self.kick);
        let Some(gravity) = state.varying_gravity.as_ref().filter(|_| phase != Phase::Closing)
        else {
            return 0.0;
        };
        let [before, after] =
            [time, time + h].map(|time| state.gravity - DVec3::from(gravity(time)));
        let tiles = state.bodies.map_tiles(|first, tile| {
            let moved = tile
                .iter()
                .zip(&state.bodies.start[first..])
                .filter(|(body, _)| body.is_free() && !body.is_deferred());
            moved
                .map(|(body, start)| {
                    body.mass * (after.dot(body.position) - before.dot(start.position))
                })
                .sum::<f64>()
        });
        state.bodies.sum_tiles(tiles, |a, b| a + b)
    }

    /// It is inlined so that a world with no `recorder` pays nothing for one.
    #[inline(always)]
    fn of_patch<const PERIODIC: bool>(
        self,
        patch: usize,
        mut recorder: Option<&mut Recorder>,
    ) -> Work {
        let (SolvedContacts { state, problem, .. }, mut work) = (self.solved, Work::default());
        let (found, rows) =
            (&self.solved.contacts.patches[patch], &self.solved.table.patches[patch]);
        let features = state.materials.features;
        let (is_plain, has_rolling) = (
            !features.cohesion && !features.elasticity && state.cell.is_none(),
            features.rolling_resistance,
        );
        let starts =
            |[a, b]: Pair| [&state.bodies.start[a as usize], &state.bodies.start[b as usize]];
        let wants_all = recorder.as_ref().is_some_and(|own| own.wanted == Wanted::All);
        // Every contact is written and only some are counted, because a branch here could not be predicted.
        let (mut loaded, mut count) = (vec![(0, [0; 2]); found.spheres.len()], 0);
        for (k, row) in found.spheres.indices().enumerate() {
            loaded[count] = (k as u32, rows.spheres.pairs[row]);
            count += usize::from(wants_all | !is_plain | problem.is_pressed(patch, k));
        }
        let balls = Rims::new(state.bodies.partition, patch, count, |slot| self.ball(slot));
        let (free, mut losses) = (state.bodies.free().len(), [0.0; 3]);
        for (k, pair) in loaded[..count].iter().map(|&(k, pair)| (k as usize, pair)) {
            let impulse = problem.impulse(patch, k);
            let point = || self.sphere_point((patch, k), pair);
            let done = match is_plain && ((pair[1] as usize) < free || starts(pair)[1].is_free()) {
                _ if (wants_all | !is_plain) && impulse == DVec3::ZERO => None,
                true => self.add_spheres::<PERIODIC>(
                    [&balls.get(pair[0]), &balls.get(pair[1])],
                    [problem.normal(patch, k), impulse],
                    has_rolling.then(|| problem.rolling_impulse(patch, k)).flatten(),
                    &mut losses,
                ),
                false => self.add_sphere_contact((patch, k, impulse), pair, &mut work),
            };
            let radius = || starts(pair)[0].radius * rolling_share(starts(pair));
            match (&mut recorder, done) {
                (Some(own), Some(done)) => own.add(pair, (point, radius()), impulse, done),
                (Some(own), None) if wants_all => own.add_unloaded(pair, point()),
                _ => {}
            }
        }
        let [impacts, friction, rolling] = losses;
        work += Work { impacts, friction, rolling, ..Work::default() };
        let mut numbers = found.spheres.len()..;
        for (_, pair, points) in found.manifolds() {
            for (point, k) in points.iter().zip(&mut numbers) {
                let impulse = problem.impulse(patch, k);
                let done = (impulse != DVec3::ZERO)
                    .then(|| self.add_contact((patch, k, impulse), pair, point, &mut work));
                let radius = || effective_radius(state, starts(pair), point);
                match (&mut recorder, done.flatten()) {
                    (Some(own), Some(done)) => own.add(pair, (|| *point, radius()), impulse, done),
                    (Some(own), None) if wants_all => own.add_unloaded(pair, *point),
                    _ => {}
                }
            }
        }
        if let Some(own) = recorder {
            rows.bonds.iter().for_each(|&(bond, pair)| own.add_bond(pair, &state.bonds[bond]));
        }
        let bonded = rows.bonds.iter().flat_map(|&(bond, pair)| {
            state.bonds[bond]
                .points(&state.bodies.extras, starts(pair))
                .map(move |point| (pair, point))
        });
        for (k, (pair, point)) in (found.len()..).zip(bonded) {
            let impulse = problem.impulse(patch, k);
            if let Some([before, after]) = self.add_wall_work(pair, &point, impulse, &mut work) {
                let is_lasting = self.is_lasting(&state.bodies.now[pair[0] as usize]);
                work.bonds -= impulse.dot(if is_lasting { after } else { before.midpoint(after) });
            }
        }
        work
    }

    /// The twists of the body in `slot` before and after the kick.
    #[inline(always)]
    fn twists(self, slot: u32) -> [Twist; 2] {
        let bodies = &self.solved.state.bodies;
        [bodies.start[slot as usize].twist(), self.impacts.twist_at_start(bodies, slot as usize)]
    }

    /// The velocities of that body at the end of an `arm`, before and after the kick.
    #[inline(always)]
    fn velocities_at(self, slot: u32, arm: DVec3) -> [DVec3; 2] {
        let [before, after] = self.twists(slot);
        [before[0] + before[1].cross(arm), after[0] + after[1].cross(arm)]
    }

    /// Adds the work that a wall or a deforming cell does through an `impulse` at a point. Returns the relative
    /// velocities there before and after the kick, unless the pair is deferred.
    #[inline(always)]
    fn add_wall_work(
        self,
        pair: Pair,
        point: &ContactPoint,
        impulse: DVec3,
        work: &mut Work,
    ) -> Option<[DVec3; 2]> {
        let state = self.solved.state;
        let [a, b] = state.bodies.pair(pair);
        let first = self.velocities_at(pair[0], point.arms[0]);
        let mut second = self.velocities_at(pair[1], point.arms[1]);
        if a.is_deferred() {
            return None;
        } else if b.is_kinematic {
            let still = BodyState { velocity: DVec3::ZERO, spin: DVec3::ZERO, ..*b };
            let belt = state.bodies.extras.surface_velocity(&still, point.arms[1], point.normal);
            second = second.map(|velocity| velocity + belt);
            work.walls += impulse.dot(second[0].midpoint(second[1]));
        } else if b.is_servo {
            work.motors += impulse.dot(second[0].midpoint(second[1]));
        } else if let Some(cell) = &state.bodies.extras.deforming {
            let flows = [cell.start.rate, cell.leaving_rate].map(|rate| rate * -branch(point));
            second = [second[0] + flows[0], second[1] + flows[1]];
            work.walls += impulse.dot(flows[0].midpoint(flows[1]));
        }
        Some([first[0] - second[0], first[1] - second[1]])
    }

    /// The loss of an impact over its normal impulse, in m/s, at a contact with these normal speeds and this `gap`.
    /// `materials` are those of the two bodies there, and `has_struck` is about the first.
    #[inline(always)]
    fn stopped_speed(
        self,
        (materials, has_struck): (impl FnOnce() -> [MaterialId; 2], bool),
        [approach, leaving]: [f64; 2],
        gap: f64,
    ) -> f64 {
        let all = &self.solved.state.materials;
        let rebound = match all.features.max_restitution {
            0.0 => 0.0,
            _ => {
                let [a, b] = materials();
                all.law(a, b).restitution * approach
            }
        };
        // A parting contact that an impact presses gives back some of what the approaching one takes.
        let gives_back = (rebound < 0.0) & has_struck;
        let least =
            select_unpredictable(leaving > 0.5 * rebound, rebound, -gap.max(0.0) / self.kick.h);
        0.5 * select_unpredictable(
            gives_back,
            approach - leaving,
            (approach - leaving.max(least)).max(0.0),
        )
    }

    /// The record of the free sphere in `slot`.
    #[inline(always)]
    fn ball(self, slot: usize) -> Ball {
        let bodies = &self.solved.state.bodies;
        let (body, [before, after]) = (&bodies.now[slot], self.twists(slot as u32));
        Ball {
            rims: [Rim::of(before, body.radius), Rim::of(after, body.radius)],
            position: bodies.start[slot].position,
            radius: body.radius as f32,
            material: body.material,
            is_deferred: body.is_deferred(),
            is_lasting: self.is_lasting(body),
            has_struck: self.impacts.has_struck(slot),
        }
    }

    /// The point of a sphere with a sphere or a plane before the move, given the solver's patch and number of it.
    #[inline(always)]
    fn sphere_point(self, (patch, k): (usize, usize), [a, b]: Pair) -> ContactPoint {
        let SolvedContacts { state, problem, .. } = self.solved;
        let (a, b) = (&state.bodies.start[a as usize], &state.bodies.start[b as usize]);
        let apart = if b.kind == Kind::Sphere {
            let (offset, normal) = (state.bodies.extras.offset(a, b), problem.normal(patch, k));
            Separation { normal, distance: normal.dot(offset) - a.radius - b.radius }
        } else {
            sphere_geometry(state, a, b, 0.0)
        };
        sphere_point(a, b, apart)
    }

    /// [`Self::add_contact`] at that point. It stays out of the loop over the spheres, whose registers it would take.
    #[inline(never)]
    fn add_sphere_contact(
        self,
        contact @ (patch, k, _): (usize, usize, DVec3),
        pair: Pair,
        work: &mut Work,
    ) -> Option<PointWork> {
        self.add_contact(contact, pair, &self.sphere_point((patch, k), pair), work)
    }

    /// What [`Self::add_contact`] does, in less time, for two free spheres with no cohesion and no elasticity. The
    /// `losses` are those to impacts, to friction and to rolling.
    #[inline(always)]
    fn add_spheres<const PERIODIC: bool>(
        self,
        [a, b]: [&Ball; 2],
        [normal, impulse]: [DVec3; 2],
        rolling: Option<DVec3>,
        losses: &mut [f64; 3],
    ) -> Option<PointWork> {
        if a.is_deferred {
            return None;
        }
        let mut offset = a.position - b.position;
        if PERIODIC {
            offset = self.solved.state.bodies.extras.cell.nearest(offset);
        }
        let gap = normal.dot(offset) - f64::from(a.radius + b.radius);
        let (normal, impulse) = (normal.as_vec3a(), impulse.as_vec3a());
        let velocity = |k: usize| a.rims[k].against(b.rims[k]).at(normal);
        let (before, after) = (velocity(0), velocity(1));
        let slip = |before: Vec3A, after: Vec3A| {
            let is_steady = before.distance_squared(after)
                < MAX_SLIP_CHANGE.powi(2) as f32 * after.length_squared();
            Vec3A::select(BVec3A::splat(a.is_lasting & is_steady), after, before.midpoint(after))
        };
        let rolled = rolling.map_or(0.0, |rolling| {
            let share = b.radius / (a.radius + b.radius);
            let turn = |k: usize| a.rims[k].spin * share - b.rims[k].spin * (1.0 - share);
            -f64::from(rolling.as_vec3a().dot(slip(turn(0), turn(1))))
        });
        let pressure = impulse.dot(normal);
        let slid = -f64::from((impulse - normal * pressure).dot(slip(before, after)));
        let (pressure, speeds) =
            (f64::from(pressure), [f64::from(-before.dot(normal)), f64::from(after.dot(normal))]);
        let stopped =
            pressure * self.stopped_speed((|| [a.material, b.material], a.has_struck), speeds, gap);
        *losses = [losses[0] + stopped, losses[1] + slid, losses[2] + rolled];
        Some(PointWork {
            pressure,
            speeds,
            velocity: before.as_dvec3(),
            losses: [stopped, slid + rolled],
            yields: false,
        })
    }

    /// Whether the contacts of this body exerted forces, and not impulses.
    #[inline(always)]
    fn is_lasting(self, body: &BodyState) -> bool {
        self.kick.phase == Phase::Centred && body.verdict.is_force()
    }

    /// Adds the work at a point, and returns it, unless the pair is deferred.
    #[inline(always)]
    fn add_contact(
        self,
        (patch, k, impulse): (usize, usize, DVec3),
        pair: Pair,
        point: &ContactPoint,
        work: &mut Work,
    ) -> Option<PointWork> {
        let SolvedContacts { state, problem, .. } = self.solved;
        let normal = point.normal;
        let [before, after] = self.add_wall_work(pair, point, impulse, work)?;
        let bodies @ [a, b] = state.bodies.pair(pair);
        // A friction of constant size works through the distance slid.
        let is_lasting = self.is_lasting(a);
        let slip = |before: DVec3, after: DVec3| {
            let is_steady =
                before.distance_squared(after) < MAX_SLIP_CHANGE.powi(2) * after.length_squared();
            if is_lasting && is_steady { after } else { before.midpoint(after) }
        };
        let mut sheared = -impulse.reject_from_normalized(normal).dot(slip(before, after));
        work.friction += sheared;

        let (approach, leaving) = (-before.dot(normal), after.dot(normal));
        let mut pressure = impulse.dot(normal);
        if state.materials.features.cohesion {
            let adhesion = problem.cone_impulse(patch, k).dot(normal) - pressure;
            let is_free = is_lasting && !problem.is_pressed(patch, k);
            work.cohesion += adhesion * if is_free { leaving } else { 0.5 * (leaving - approach) };
            pressure += adhesion;
        }
        // A contact that yields takes all its work, and gives back what it has stored.
        let yielding = self.solved.contacts.patches[patch].yielding(k);
        let yields = yielding.is_some_and(|own| own.of_impact().is_none());
        let stopped = pressure
            * match yields {
                true => 0.5 * (approach - leaving),
                false => {
                    let materials =
                        || [a.material, state.bodies.extras.material_at(b, point.arms[1])];
                    let has_struck = self.impacts.has_struck(pair[0] as usize);
                    self.stopped_speed((materials, has_struck), [approach, leaving], point.gap)
                }
            };
        work.impacts += stopped;

        if state.materials.features.rolling_resistance
            && let Some(rolling) = problem.rolling_impulse(patch, k)
        {
            let (torque, [first, second]) = (
                rolling * effective_radius(state, bodies, point),
                pair.map(|slot| self.twists(slot)),
            );
            let belt = state.bodies.extras.belt_spin(b, || [point.arms[1], normal]);
            let spins = second.map(|twist| twist[1] + belt);
            let rolled = -torque.dot(slip(first[0][1] - spins[0], first[1][1] - spins[1]));
            (work.rolling, sheared) = (work.rolling + rolled, sheared + rolled);
            work.walls +=
                if b.is_kinematic { torque.dot(spins[0].midpoint(spins[1])) } else { 0.0 };
        }
        Some(PointWork {
            pressure,
            speeds: [approach, leaving],
            velocity: before,
            losses: [stopped, sheared],
            yields,
        })
    }
}
