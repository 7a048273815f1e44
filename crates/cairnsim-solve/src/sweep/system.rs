//! A packed problem in one precision, and the parallel walk over its tree of patches.
//!
//! A pass is a post-order walk by fork and join. Sibling subtrees own disjoint slices of the bodies, so the borrow
//! checker rules out races, and there is no barrier to stall on a busy machine.

use super::membership::{Member, Members};
use crate::articulation::{Articulation, Twist};
use crate::constraint::{Constraints, InverseMass, Units};
use crate::partition::Partition;
use crate::pass::{Pass, Rule, UpdateSize};
use crate::patch::{Colouring, EXTRA_ENTRIES, Patch, PatchContext};
use crate::simd::lanes::{Real, SolverBody};
use cairnsim_threads as threads;
use cairnsim_tuning::sweeps::{COARSE_CORRECTION_ROUNDINGS, MIN_PARALLEL_CONSTRAINTS, SUB_BODIES};
use fearless_simd::{Level, Simd, dispatch};
use glam::DVec3;
use std::cell::RefCell;

thread_local! {
    static SCRATCH: RefCell<(Constraints, Colouring)> = RefCell::default();
}

/// A node of the partition's tree.
#[derive(Clone, Default)]
struct Node<T: Real> {
    patch: Patch<T>,
    /// A tile's bodies after the sweep before the last, for NNCG. It is empty in the nodes above the tiles.
    earlier: Vec<SolverBody<T>>,
    /// Whether the node is a tile with any body of nonzero inverse mass.
    is_mobile: bool,
    /// The number of contacts in the whole subtree.
    work: usize,
}

#[derive(Clone)]
pub(crate) struct System<T: Real> {
    pub level: Level,
    pub units: Units,
    /// `Σ |W λ|²` over the contacts' warm starts, once those have been applied to the bodies.
    pub warm_start_squared: Option<f64>,
    /// The ratio of the largest finite mass to the smallest.
    pub mass_ratio: f64,
    pub partition: Partition,
    /// Each tile's bodies, followed by its dummy static bodies and its room for sub-bodies.
    solver_bodies: Vec<SolverBody<T>>,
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
            warm_start_squared: None,
            mass_ratio: 1.0,
            partition,
            solver_bodies: Vec::new(),
            nodes: Vec::new(),
            articulations: Vec::new(),
            members: Members::default(),
        }
    }

    fn stride(&self) -> usize {
        self.partition.tile_size() + EXTRA_ENTRIES
    }

    pub fn build(
        &mut self,
        partition: Partition,
        units: Units,
        inverse_mass: impl Fn(usize) -> InverseMass + Sync,
        describe: impl Fn(usize, &mut Constraints) + Sync,
    ) {
        (self.partition, self.units, self.warm_start_squared) = (partition, units, None);
        let stride = self.stride();
        self.solver_bodies.resize(partition.tiles() * stride, SolverBody::default());
        let ranges = threads::map(self.solver_bodies.chunks_mut(stride), |tile, solver_bodies| {
            let mut range = [f64::INFINITY, 0.0];
            solver_bodies.fill(SolverBody::default());
            for (solver_body, body) in solver_bodies.iter_mut().zip(partition.bodies_of(2 * tile)) {
                let InverseMass { linear, angular } = inverse_mass(body);
                *solver_body = SolverBody::from_parts(
                    [linear, angular].map(|k| (DVec3::ZERO, k * units.mass)),
                );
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
        let condensed_contacts = threads::map(self.nodes.iter_mut(), |index, node| {
            SCRATCH.with_borrow_mut(|(constraints, colouring)| {
                constraints.spheres.clear();
                constraints.general.clear();
                constraints.resistances.clear();
                constraints.compliances.clear();
                describe(index, constraints);
                let tiles = Partition::tiles_under(index);
                node.is_mobile = tiles.len() == 1 && ranges[tiles.start][1] > 0.0;
                let context = PatchContext {
                    span: partition.bodies_of(index),
                    room: partition.expected_contacts(index),
                    tile_size: partition.tile_size() as u32,
                    solver_bodies: &self.solver_bodies[tiles.start * stride..tiles.end * stride],
                    may_split: mass_ratio(&ranges[tiles]) > SUB_BODIES as f64,
                    units,
                    level: self.level,
                };
                node.patch.pack(&context, colouring, constraints);
                self.members.condensed_contacts((index, context.span), constraints)
            })
        });
        for (articulation, condensed_contact) in condensed_contacts.into_iter().flatten() {
            self.articulations[articulation].condensed_contacts().push(condensed_contact);
        }
        self.articulations.iter_mut().for_each(|articulation| articulation.close(self.level));
        count_work(&mut self.nodes);
    }

    pub fn constraints(&self) -> usize {
        self.nodes.get(self.nodes.len() / 2).map_or(0, |root| root.work)
            + self.articulations.iter().map(Articulation::len).sum::<usize>()
    }

    /// Whether any contact is not a sphere's.
    pub fn has_general_contacts(&self) -> bool {
        self.nodes.iter().any(|node| node.patch.has_general_contacts())
    }

    pub fn has_rolling_resistance(&self) -> bool {
        self.nodes.iter().any(|node| node.patch.has_rolling_resistance())
    }

    pub fn patch(&self, index: usize) -> &Patch<T> {
        &self.nodes[index].patch
    }

    pub fn patch_mut(&mut self, index: usize) -> &mut Patch<T> {
        &mut self.nodes[index].patch
    }

    #[inline]
    fn slot(&self, body: usize) -> usize {
        body + (body as u32 / self.partition.tile_size() as u32) as usize * EXTRA_ENTRIES
    }

    pub fn solver_body_mut(&mut self, body: usize) -> &mut SolverBody<T> {
        let slot = self.slot(body);
        &mut self.solver_bodies[slot]
    }

    /// Sets a body's change of velocity and scaled spin, from SI units.
    pub fn set_change(&mut self, body: usize, twist: &Twist) {
        let [v, s] = [0, 3].map(|first| DVec3::from_slice(&twist[first..]) / self.units.velocity);
        let solver_body = self.solver_body_mut(body);
        let [(_, linear), (_, angular)] = solver_body.parts();
        *solver_body = SolverBody::from_parts([(v, linear), (s, angular)]);
    }

    pub fn shift_biases(&mut self, shift: impl Fn(usize, usize) -> f64 + Sync) {
        let scale = 1.0 / self.units.velocity;
        threads::map(self.nodes.iter_mut(), |index, node| {
            node.patch.shift_biases(|k| shift(index, k) * scale);
        });
    }

    /// A body's change of velocity and scaled spin, in SI units. A jointed body's comes from its articulation, which is
    /// solved last in a sweep and keeps its result in `f64`.
    #[inline]
    pub fn velocity_change(&self, body: usize) -> [DVec3; 2] {
        let Some(Member { articulation, index: place }) = self.members.find(body) else {
            return self.stored_change(body);
        };
        let twist = &self.articulations[articulation as usize].velocities[place as usize];
        [DVec3::from_slice(twist), DVec3::from_slice(&twist[3..])]
    }

    #[inline]
    pub fn stored_change(&self, body: usize) -> [DVec3; 2] {
        self.solver_bodies[self.slot(body)]
            .parts()
            .map(|(velocity, _)| velocity * self.units.velocity)
    }

    /// `Σ Δvᵀ M Δv / m` over the bodies, where `m` is each body's mass. It is a squared speed, in the problem's units.
    pub fn speed_squared(&self) -> f64 {
        self.sum_over_bodies(|speed_squared, _| speed_squared)
    }

    /// A coarse correction that scales all impulses by one factor. A deep bed that each solve leaves slightly
    /// unconverged acts as a spring, and oscillates. While it expands its impulses do work,
    /// `λᵀ u = λᵀ bias + Δvᵀ M Δv > 0`, which those of a solution never do. Scaling them until they do none keeps each
    /// in its cone, and removes the slowest error at once.
    ///
    /// It only ever lowers the impulses. Raising them needs an estimate of the work of sliding, whose noise keeps a
    /// heavily loaded bed from resting. The rows of joints have just been solved exactly, so their work is no error,
    /// and is left out.
    pub fn coarse_correction(&mut self) {
        let response =
            self.sum_over_bodies(|speed_squared, inverse_mass| speed_squared / inverse_mass);
        let of_rows: f64 = self.articulations.iter().map(Articulation::work).sum();
        let of_rows = of_rows / (self.units.impulse() * self.units.velocity);
        let factor = (of_rows - self.pass(&Pass::SumBiasWork).energy) / response;
        if (0.0..1.0 - COARSE_CORRECTION_ROUNDINGS * T::EPSILON).contains(&factor) {
            self.pass(&Pass::Scale(factor));
            self.articulations.iter_mut().for_each(|articulation| articulation.scale(factor));
        }
    }

    /// Sums `term(Δvᵀ M Δv / m, 1 / m)` over the bodies, in an order that does not depend on the threads.
    fn sum_over_bodies(&self, term: impl Fn(f64, f64) -> f64 + Sync) -> f64 {
        let of_tile = |_, solver_bodies: &[SolverBody<T>]| -> f64 {
            let free = solver_bodies
                .iter()
                .map(SolverBody::parts)
                .filter(|[_, (_, angular)]| *angular > 0.0);
            free.map(|[(v, linear), (s, angular)]| {
                term(v.length_squared() + s.length_squared() * linear / angular, linear)
            })
            .sum()
        };
        threads::map(self.solver_bodies.chunks(self.stride()), of_tile).iter().sum()
    }

    pub fn pass(&mut self, pass: &Pass) -> UpdateSize {
        walk(self.level, &mut self.nodes, &mut self.solver_bodies, pass)
    }
}

fn count_work<T: Real>(nodes: &mut [Node<T>]) -> usize {
    let (left, rest) = nodes.split_at_mut(nodes.len() / 2);
    let Some((root, right)) = rest.split_first_mut() else { return 0 };
    root.work = count_work(left) + count_work(right) + root.patch.len();
    root.work
}

/// Makes a pass over both subtrees, and then over the patch that joins them. A backward pass takes that patch first.
/// The sums follow the tree, so they do not depend on the threads.
fn walk<T: Real>(
    level: Level,
    nodes: &mut [Node<T>],
    solver_bodies: &mut [SolverBody<T>],
    pass: &Pass,
) -> UpdateSize {
    let (left, rest) = nodes.split_at_mut(nodes.len() / 2);
    let mut change = UpdateSize::default();
    let Some((root, right)) = rest.split_first_mut() else {
        return change;
    };
    if pass.is_backward() {
        change += root.patch.sweep(level, solver_bodies, pass);
    }
    if !left.is_empty() {
        let (lower, upper) = solver_bodies.split_at_mut(solver_bodies.len() / 2);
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
        if let (true, Pass::Scale(factor)) = (root.is_mobile, *pass) {
            for solver_body in solver_bodies.iter_mut().chain(&mut root.earlier) {
                *solver_body =
                    SolverBody::from_parts(solver_body.parts().map(|(v, k)| (v * factor, k)));
            }
        } else if root.is_mobile {
            let bodies = solver_bodies.len() - EXTRA_ENTRIES;
            dispatch!(level, simd => root.accelerate(simd, &mut solver_bodies[..bodies], pass));
        }
        change += root.patch.sweep(level, solver_bodies, pass);
    }
    change
}

impl<T: Real> Node<T> {
    /// NNCG's extrapolation of a tile's velocities, before any patch touches them. Velocities are linear in the
    /// impulses, so this needs no pass over the contacts. The inverse masses go through the same formula, and stay as
    /// they are because their difference is zero.
    #[inline(always)]
    fn accelerate<S: Simd>(&mut self, simd: S, solver_bodies: &mut [SolverBody<T>], pass: &Pass) {
        let Pass::Relax(Rule { accelerated: true, beta, .. }) = *pass else { return };
        if beta == 0.0 {
            return solver_bodies.clone_into(&mut self.earlier);
        }
        for (solver_body, earlier) in solver_bodies.iter_mut().zip(&mut self.earlier) {
            let now = solver_body.load(simd);
            solver_body.store(now + (now - earlier.load(simd)) * T::of(beta));
            earlier.store(now);
        }
    }
}
