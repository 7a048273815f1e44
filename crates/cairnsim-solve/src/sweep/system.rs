//! A packed problem in one precision, and the parallel walk over its tree of patches.

use super::membership::Members;
use crate::articulation::{Articulation, Twist};
use crate::constraint::{Constraints, InverseMass, Units};
use crate::partition::Partition;
use crate::pass::{Change, Pass, Rule};
use crate::patch::{Colouring, Frame, Patch, SPARE_RECORDS};
use crate::simd::lanes::{Real, Record};
use cairnsim_threads as threads;
use cairnsim_tuning::sweeps::{COARSE_CORRECTION_ROUNDINGS, MIN_PARALLEL_CONSTRAINTS, SUB_BODIES};
use fearless_simd::{Level, Simd, dispatch};
use glam::DVec3;
use std::cell::RefCell;

thread_local! {
    static SCRATCH: RefCell<(Constraints, Colouring)> = RefCell::default();
}

#[derive(Clone, Default)]
struct Node<T: Real> {
    patch: Patch<T>,
    /// A tile's records as the sweep before the last left them. Empty in the patches above tiles.
    earlier: Vec<Record<T>>,
    /// Whether it is a tile with any body that can move.
    is_mobile: bool,
    /// Constraints in the whole subtree.
    work: usize,
}

#[derive(Clone)]
pub(crate) struct System<T: Real> {
    pub level: Level,
    pub units: Units,
    /// `Σ |W λ|²` of the first guess, once that has been applied to the bodies.
    pub guess: Option<f64>,
    /// Of the heaviest body that can move to the lightest.
    pub mass_ratio: f64,
    pub partition: Partition,
    /// Each tile's bodies, then its spare records.
    records: Vec<Record<T>>,
    nodes: Vec<Node<T>>,
    pub articulations: Vec<Articulation>,
    members: Members,
}

impl<T: Real> System<T> {
    pub fn new() -> Self {
        let (partition, units) = (Partition::default(), Units { mass: 1.0, velocity: 1.0 });
        Self {
            level: Level::new(),
            units,
            guess: None,
            mass_ratio: 1.0,
            partition,
            records: Vec::new(),
            nodes: Vec::new(),
            articulations: Vec::new(),
            members: Members::default(),
        }
    }

    fn stride(&self) -> usize {
        self.partition.tile_size() + SPARE_RECORDS
    }

    pub fn build(
        &mut self,
        partition: Partition,
        units: Units,
        inverse_mass: impl Fn(usize) -> InverseMass + Sync,
        describe: impl Fn(usize, &mut Constraints) + Sync,
    ) {
        (self.partition, self.units, self.guess) = (partition, units, None);
        let stride = self.stride();
        self.records.resize(partition.tiles() * stride, Record::default());
        let ranges = threads::map(self.records.chunks_mut(stride), |tile, records| {
            let mut range = [f64::INFINITY, 0.0];
            records.fill(Record::default());
            for (record, body) in records.iter_mut().zip(partition.bodies_of(2 * tile)) {
                let InverseMass { linear, angular } = inverse_mass(body);
                *record =
                    Record::from_parts([linear, angular].map(|k| (DVec3::ZERO, k * units.mass)));
                if linear > 0.0 {
                    range = [linear.min(range[0]), linear.max(range[1])];
                }
            }
            range
        });
        let mass_ratio = |ranges: &[[f64; 2]]| {
            let least = ranges.iter().map(|range| range[0]).fold(f64::INFINITY, f64::min);
            ranges.iter().map(|range| range[1] / least).fold(1.0, f64::max)
        };
        self.mass_ratio = mass_ratio(&ranges);

        self.members.list(partition.bodies(), &self.articulations);
        self.nodes.resize_with(partition.patches(), Node::default);
        let feet = threads::map(self.nodes.iter_mut(), |index, node| {
            SCRATCH.with_borrow_mut(|(constraints, colouring)| {
                constraints.spheres.clear();
                constraints.general.clear();
                constraints.resistances.clear();
                describe(index, constraints);
                let tiles = Partition::tiles_under(index);
                node.is_mobile = tiles.len() == 1 && ranges[tiles.start][1] > 0.0;
                let frame = Frame {
                    span: partition.bodies_of(index),
                    room: partition.expected_contacts(index),
                    tile_size: partition.tile_size() as u32,
                    records: &self.records[tiles.start * stride..tiles.end * stride],
                    is_uneven: mass_ratio(&ranges[tiles]) > SUB_BODIES as f64,
                    units,
                    level: self.level,
                };
                node.patch.pack(&frame, colouring, constraints);
                self.members.feet((index, frame.span), constraints)
            })
        });
        for (articulation, foot) in feet.into_iter().flatten() {
            self.articulations[articulation].feet().push(foot);
        }
        self.articulations.iter_mut().for_each(|articulation| articulation.close(self.level));
        count_work(&mut self.nodes);
    }

    pub fn constraints(&self) -> usize {
        self.nodes.get(self.nodes.len() / 2).map_or(0, |root| root.work)
            + self.articulations.iter().map(Articulation::len).sum::<usize>()
    }

    /// Whether any contact is not a sphere's.
    pub fn is_levered(&self) -> bool {
        self.nodes.iter().any(|node| node.patch.is_levered())
    }

    pub fn has_couples(&self) -> bool {
        self.nodes.iter().any(|node| node.patch.has_couples())
    }

    pub fn patch(&self, index: usize) -> &Patch<T> {
        &self.nodes[index].patch
    }

    pub fn patch_mut(&mut self, index: usize) -> &mut Patch<T> {
        &mut self.nodes[index].patch
    }

    #[inline]
    fn slot(&self, body: usize) -> usize {
        body + (body as u32 / self.partition.tile_size() as u32) as usize * SPARE_RECORDS
    }

    pub fn record_mut(&mut self, body: usize) -> &mut Record<T> {
        let slot = self.slot(body);
        &mut self.records[slot]
    }

    /// From a change of velocity and scaled spin in SI units.
    pub fn set_change(&mut self, body: usize, twist: &Twist) {
        let [v, s] = [0, 3].map(|first| DVec3::from_slice(&twist[first..]) / self.units.velocity);
        let record = self.record_mut(body);
        let [(_, linear), (_, angular)] = record.parts();
        *record = Record::from_parts([(v, linear), (s, angular)]);
    }

    pub fn shift_biases(&mut self, shift: impl Fn(usize, usize) -> f64 + Sync) {
        let scale = 1.0 / self.units.velocity;
        threads::map(self.nodes.iter_mut(), |index, node| {
            node.patch.shift_biases(|k| shift(index, k) * scale);
        });
    }

    /// Mechanisms have the last turn, and keep its result in `f64`.
    #[inline]
    pub fn velocity_change(&self, body: usize) -> [DVec3; 2] {
        let Some((articulation, place)) = self.members.find(body) else {
            return self.recorded_change(body);
        };
        let twist = &self.articulations[articulation as usize].velocities[place as usize];
        [DVec3::from_slice(twist), DVec3::from_slice(&twist[3..])]
    }

    #[inline]
    pub fn recorded_change(&self, body: usize) -> [DVec3; 2] {
        self.records[self.slot(body)].parts().map(|(velocity, _)| velocity * self.units.velocity)
    }

    /// `Σ Δvᵀ M Δv / m` over the bodies.
    pub fn speed_squared(&self) -> f64 {
        self.sum_over_bodies(|speed_squared, _| speed_squared)
    }

    /// A coarse correction. A deep bed that each solve leaves a little short acts as a spring, and rings. On the
    /// rebound its impulses do work, `λᵀ u = λᵀ bias + Δvᵀ M Δv > 0`, which those of a solution never do. Scaling
    /// them all until they do none keeps each in its cone, and removes the slowest error at once.
    ///
    /// The forces of joints, cohesion and mortar cannot be scaled.
    pub fn stop_rebound(&mut self) {
        if !self.articulations.is_empty() || self.nodes.iter().any(|node| node.patch.adheres()) {
            return;
        }
        let response =
            self.sum_over_bodies(|speed_squared, inverse_mass| speed_squared / inverse_mass);
        let share = -self.pass(&Pass::Weigh).energy / response;
        if (0.0..1.0 - COARSE_CORRECTION_ROUNDINGS * T::EPSILON).contains(&share) {
            self.pass(&Pass::Scale(share));
        }
    }

    fn sum_over_bodies(&self, term: impl Fn(f64, f64) -> f64 + Sync) -> f64 {
        let of_tile = |_, records: &[Record<T>]| -> f64 {
            let free = records.iter().map(Record::parts).filter(|[_, (_, angular)]| *angular > 0.0);
            free.map(|[(v, linear), (s, angular)]| {
                term(v.length_squared() + s.length_squared() * linear / angular, linear)
            })
            .sum()
        };
        threads::map(self.records.chunks(self.stride()), of_tile).iter().sum()
    }

    pub fn pass(&mut self, pass: &Pass) -> Change {
        walk(self.level, &mut self.nodes, &mut self.records, pass)
    }
}

fn count_work<T: Real>(nodes: &mut [Node<T>]) -> usize {
    let (left, rest) = nodes.split_at_mut(nodes.len() / 2);
    let Some((root, right)) = rest.split_first_mut() else { return 0 };
    root.work = count_work(left) + count_work(right) + root.patch.len();
    root.work
}

/// Sweeps both subtrees, then the patch that joins them; backward, the other way round. The borrows
/// prove that the subtrees cannot race, and the sums follow the tree, whatever the threads did.
fn walk<T: Real>(
    level: Level,
    nodes: &mut [Node<T>],
    records: &mut [Record<T>],
    pass: &Pass,
) -> Change {
    let (left, rest) = nodes.split_at_mut(nodes.len() / 2);
    let mut change = Change::default();
    let Some((root, right)) = rest.split_first_mut() else {
        return change;
    };
    if pass.is_backward() {
        change += root.patch.sweep(level, records, pass);
    }
    if !left.is_empty() {
        let (lower, upper) = records.split_at_mut(records.len() / 2);
        let mut first = || walk(level, left, lower, pass);
        let mut second = || walk(level, right, upper, pass);
        let halves = if root.work < MIN_PARALLEL_CONSTRAINTS {
            (first(), second())
        } else {
            threads::join(first, second)
        };
        change += halves.0;
        change += halves.1;
    }
    if !pass.is_backward() {
        if let (true, Pass::Scale(share)) = (root.is_mobile, *pass) {
            for record in records.iter_mut().chain(&mut root.earlier) {
                *record = Record::from_parts(record.parts().map(|(v, k)| (v * share, k)));
            }
        } else if root.is_mobile {
            let bodies = records.len() - SPARE_RECORDS;
            dispatch!(level, simd => root.accelerate(simd, &mut records[..bodies], pass));
        }
        change += root.patch.sweep(level, records, pass);
    }
    change
}

impl<T: Real> Node<T> {
    /// Velocities are linear in impulses, so a tile's bodies can take their share of the momentum
    /// before any patch touches them, with no pass over the contacts. The mobilities in a record
    /// never change, so they gain nothing.
    #[inline(always)]
    fn accelerate<S: Simd>(&mut self, simd: S, records: &mut [Record<T>], pass: &Pass) {
        let Pass::Relax(Rule { accelerated: true, beta, .. }) = *pass else { return };
        if beta == 0.0 {
            return records.clone_into(&mut self.earlier);
        }
        for (record, earlier) in records.iter_mut().zip(&mut self.earlier) {
            let now = record.load(simd);
            record.store(now + (now - earlier.load(simd)) * T::of(beta));
            earlier.store(now);
        }
    }
}
