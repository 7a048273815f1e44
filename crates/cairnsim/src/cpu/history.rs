//! The forces of the last solve: the next one's first guess, and the loads on tracked bodies.

use super::contacts::{Contacts, Touching, sphere_geometry};
use super::neighbours::Neighbours;
use crate::state::{NONE, Solid, State};
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{Layout, Problem};
use cairnsim_threads as threads;
use glam::{DVec3, Vec3};

/// A contact that carried force.
#[derive(Clone, Copy)]
struct Entry<A> {
    /// The slot of the second body.
    other: u32,
    /// See [`anchor`]; spheres need none.
    anchor: A,
    /// On the first body, in the world frame, so that no tangent basis has to be carried along.
    /// It is only a guess, so single precision will do.
    force: Vec3,
}

/// The entries of one patch, by the slot of their first body.
#[derive(Default)]
struct Table<A> {
    first_slot: u32,
    /// Where each slot's entries begin.
    starts: Vec<u32>,
    entries: Vec<Entry<A>>,
}

impl<A> Table<A> {
    fn clear(&mut self, first_slot: usize) {
        self.first_slot = first_slot as u32;
        self.starts.clear();
        self.entries.clear();
    }

    /// Slots must come in rising order. A force that is not finite is no guess, and is dropped.
    #[inline]
    fn push(&mut self, [a, other]: [u32; 2], anchor: A, force: DVec3) {
        let force = force.as_vec3();
        if force != Vec3::ZERO && force.is_finite() {
            self.starts.resize((a - self.first_slot) as usize + 1, self.entries.len() as u32);
            self.entries.push(Entry { other, anchor, force });
        }
    }

    #[inline]
    fn row(&self, slot: u32) -> &[Entry<A>] {
        let start = |row: usize| self.starts.get(row).map_or(self.entries.len(), |&k| k as usize);
        let row = (slot - self.first_slot) as usize;
        &self.entries[start(row)..start(row + 1)]
    }
}

#[derive(Default)]
struct Record {
    spheres: Table<()>,
    general: Table<Vec3>,
    loads: Vec<(u32, [DVec3; 2])>,
}

/// It keeps the slots and layout of its own time, so sorting or removing bodies cannot disturb it.
#[derive(Default)]
pub(super) struct History {
    patches: Vec<Record>,
    layout: Layout,
    slots: Vec<u32>,
    arrangement: u64,
}

/// Identifies a point of a manifold: its place in the frame of the smaller body, in radii.
fn anchor(ends: [&Solid; 2], point: &ContactPoint) -> Vec3 {
    let end = usize::from((ends[1].radius, ends[1].id) < (ends[0].radius, ends[0].id));
    (ends[end].orientation.conjugate() * point.arms[end] / ends[end].radius).as_vec3()
}

impl History {
    /// The last solve's entries for two bodies, with the force on the first.
    #[inline]
    fn entries<'a, A: Copy + 'a>(
        &'a self,
        ends: [&Solid; 2],
        table: impl Fn(&Record) -> &Table<A>,
    ) -> impl Iterator<Item = (A, DVec3)> {
        let [a, b] = ends.map(|body| self.slots.get(body.id.index()).copied().unwrap_or(NONE));
        let (first, second, sign) = if a < b { (a, b, 1.0) } else { (b, a, -1.0) };
        let row = match second {
            NONE => &[],
            _ => table(&self.patches[self.layout.patch_of(first, second)]).row(first),
        };
        let of_pair = row.iter().filter(move |entry| entry.other == second);
        of_pair.map(move |entry| (entry.anchor, entry.force.as_dvec3() * sign))
    }

    #[inline]
    pub fn sphere_force(&self, ends: [&Solid; 2]) -> DVec3 {
        self.entries(ends, |record| &record.spheres).next().map_or(DVec3::ZERO, |entry| entry.1)
    }

    /// Hands each old force of a manifold to the nearest of its new `points`. Unlike matching by
    /// feature, this loses no load when the clipping of flush faces comes out differently.
    pub fn inherit(
        &self,
        ends: [&Solid; 2],
        points: &[ContactPoint],
        mut give: impl FnMut(usize, DVec3),
    ) {
        let mut anchors = [Vec3::INFINITY; 8];
        for (slot, point) in anchors.iter_mut().zip(points) {
            *slot = anchor(ends, point);
        }
        for (old, force) in self.entries(ends, |record| &record.general) {
            let distance = |k: &usize| anchors[*k].distance_squared(old);
            let candidates = 0..points.len().min(anchors.len());
            if let Some(nearest) = candidates.min_by(|j, k| distance(j).total_cmp(&distance(k))) {
                give(nearest, force);
            }
        }
    }

    pub fn loads(&self) -> impl Iterator<Item = (u32, [DVec3; 2])> {
        self.patches.iter().flat_map(|record| record.loads.iter().copied())
    }

    /// Keeps the forces of a solved `problem`, and returns how many contacts carry one. The bodies
    /// must still be as they were when it was built.
    pub fn record(
        &mut self,
        state: &mut State,
        neighbours: &Neighbours,
        contacts: &Contacts,
        problem: &Problem,
        h: f64,
    ) -> usize {
        if self.arrangement != state.arrangement {
            (self.arrangement, self.layout) = (state.arrangement, state.layout);
            self.slots.clone_from(&state.slots);
        }
        for (patch, pairs) in neighbours.patches.iter().enumerate() {
            for (k, &(link, _)) in pairs.joints.iter().enumerate() {
                let force = |impulse: f64| if impulse.is_finite() { impulse / h } else { 0.0 };
                state.links[link].forces = problem.joint_impulse(patch, k).map(force);
            }
        }
        self.patches.resize_with(contacts.patches.len(), Record::default);
        let patches = self.patches.iter_mut().zip(&contacts.patches);
        let counts = threads::map(patches, |patch, (record, touching)| {
            record.fill(state, patch, touching, problem, h)
        });
        counts.iter().sum()
    }
}

impl Record {
    fn fill(
        &mut self,
        state: &State,
        patch: usize,
        touching: &Touching,
        problem: &Problem,
        h: f64,
    ) -> usize {
        let (first_slot, per_second) = (state.layout.span(patch).start, 1.0 / h);
        self.spheres.clear(first_slot);
        self.general.clear(first_slot);
        self.loads.clear();
        self.spheres.entries.reserve_exact(state.layout.room(patch));
        let tracked =
            |body: &Solid| state.details.of(body).is_some_and(|detail| detail.load.is_some());

        for (k, &pair) in touching.spheres.iter().enumerate() {
            let force = problem.sphere_impulse(patch, k) * per_second;
            self.spheres.push(pair, (), force);
            let ends @ [a, b] = state.pair(pair);
            if tracked(a) || tracked(b) {
                let there = sphere_geometry(state, a, b, h);
                let arm = -there.normal * a.radius;
                let other_arm = match b.is_free() {
                    true => there.normal * b.radius,
                    false => a.position - b.position + arm - there.normal * there.distance,
                };
                self.add_loads(ends, [arm, other_arm], force, tracked);
            }
        }
        let points =
            touching.manifolds().flat_map(|(pair, points)| points.iter().map(move |p| (pair, p)));
        for (k, (pair, point)) in points.enumerate() {
            let (ends, force) = (state.pair(pair), problem.general_impulse(patch, k) * per_second);
            self.general.push(pair, anchor(ends, point), force);
            self.add_loads(ends, point.arms, force, tracked);
        }
        self.spheres.entries.len() + self.general.entries.len()
    }

    fn add_loads(
        &mut self,
        ends: [&Solid; 2],
        arms: [DVec3; 2],
        force: DVec3,
        tracked: impl Fn(&Solid) -> bool,
    ) {
        for (end, force) in [force, -force].into_iter().enumerate() {
            if tracked(ends[end]) && force != DVec3::ZERO {
                self.loads.push((ends[end].detail, [force, arms[end].cross(force)]));
            }
        }
    }
}
