//! A packed problem in one precision, and the parallel passes over its patches.
//!
//! A pass is a post-order walk of each block's tree by fork and join, and then a sweep of all interfaces at once.
//! Sibling subtrees own disjoint slices of the bodies, so the borrow checker rules out races.

use super::interfaces::{self, Interfaces};
use super::membership::{Member, Members};
use crate::articulation::{Articulation, Twist};
use crate::cell::{CellResponse, Coupling};
use crate::constraint::{Constraints, InverseMass, Units};
use crate::partition::Partition;
use crate::pass::{Pass, Rule, UpdateSize};
use crate::patch::{Colouring, EXTRA_ENTRIES, Patch, PatchContext, entry_of};
use crate::simd::lanes::{Real, SolverBody};
use cairnsim_ranks::{Halo, Ranks};
use cairnsim_threads as threads;
use cairnsim_tuning::sweeps::{COARSE_CORRECTION_ROUNDINGS, MIN_PARALLEL_CONSTRAINTS, SUB_BODIES};
use fearless_simd::{Level, Simd, dispatch};
use glam::DVec3;
use serde::{Deserialize, Serialize};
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

/// What the whole problem has, on all ranks.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    /// The contacts, and the rows of articulations.
    pub constraints: usize,
    /// Whether any contact is not a sphere's.
    pub has_general_contacts: bool,
    pub has_rolling_resistance: bool,
    inverse_masses: InverseMasses,
}

impl Totals {
    /// The ratio of the largest finite mass to the smallest.
    pub fn mass_ratio(&self) -> f64 {
        self.inverse_masses.ratio()
    }
}

/// The least and the greatest inverse mass of some bodies, apart from zero.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct InverseMasses([f64; 2]);

impl Default for InverseMasses {
    fn default() -> Self {
        Self([f64::INFINITY, 0.0])
    }
}

impl InverseMasses {
    #[inline]
    fn with(self, own: f64) -> Self {
        if own > 0.0 { self.union(Self([own; 2])) } else { self }
    }

    #[inline]
    fn union(self, Self([least, greatest]): Self) -> Self {
        Self([least.min(self.0[0]), greatest.max(self.0[1])])
    }

    fn of(parts: &[Self]) -> Self {
        parts.iter().copied().fold(Self::default(), Self::union)
    }

    fn ratio(self) -> f64 {
        (self.0[1] / self.0[0]).max(1.0)
    }
}

#[derive(Clone)]
pub(crate) struct System<T: Real> {
    pub level: Level,
    pub units: Units,
    /// `Σ |W λ|²` over the contacts' warm starts, once those have been applied to the bodies.
    pub warm_start_squared: Option<f64>,
    pub totals: Totals,
    pub partition: Partition,
    pub ranks: Ranks,
    /// Each tile's bodies, followed by its dummy static bodies and its room for sub-bodies.
    solver_bodies: Vec<SolverBody<T>>,
    nodes: Vec<Node<T>>,
    interfaces: Interfaces<T>,
    pub articulations: Vec<Articulation>,
    members: Members,
    /// The deforming cell, if its strain rate is an unknown.
    pub cell: Option<Coupling<T>>,
}

impl<T: Real> System<T> {
    pub fn new() -> Self {
        let (partition, units) = (Partition::default(), Units { mass: 1.0, velocity: 1.0 });
        Self {
            level: Level::new(),
            units,
            warm_start_squared: None,
            totals: Totals::default(),
            partition,
            ranks: Ranks::default(),
            solver_bodies: Vec::new(),
            nodes: Vec::new(),
            interfaces: Interfaces::default(),
            articulations: Vec::new(),
            members: Members::default(),
            cell: None,
        }
    }

    fn stride(&self) -> usize {
        self.partition.tile_size() + EXTRA_ENTRIES
    }

    pub fn build(
        &mut self,
        (partition, halo): (Partition, &Halo),
        units: Units,
        inverse_mass: impl Fn(usize) -> InverseMass + Sync,
        describe: impl Fn(usize, &mut Constraints) + Sync,
    ) {
        (self.partition, self.units, self.warm_start_squared) = (partition, units, None);
        self.ranks.clone_from(&halo.ranks);
        self.cell = None;
        let stride = self.stride();
        self.solver_bodies.resize(partition.tiles() * stride, SolverBody::default());
        let ranges = threads::map(self.solver_bodies.chunks_mut(stride), |tile, solver_bodies| {
            let mut range = InverseMasses::default();
            solver_bodies.fill(SolverBody::default());
            for (solver_body, body) in solver_bodies.iter_mut().zip(partition.bodies_of(2 * tile)) {
                let InverseMass { linear, angular } = inverse_mass(body);
                *solver_body = SolverBody::from_parts(
                    [linear, angular].map(|k| (DVec3::ZERO, k * units.mass)),
                );
                range = range.with(linear);
            }
            range
        });

        self.members.list(partition.bodies(), &self.articulations);
        self.nodes.resize_with(partition.patches(), Node::default);
        let described = threads::map(self.nodes.iter_mut(), |index, node| {
            SCRATCH.with_borrow_mut(|(constraints, colouring)| {
                constraints.spheres.clear();
                constraints.general.clear();
                constraints.resistances.clear();
                constraints.compliances.clear();
                describe(index, constraints);
                let (span, tiles) = (partition.bodies_of(index), partition.tiles_under(index));
                let condensed = self.members.condensed_contacts((index, span.clone()), constraints);
                let range = InverseMasses::of(&ranges[tiles.clone()]);
                node.is_mobile = index.is_multiple_of(2) && range.0[1] > 0.0;
                if partition.is_interface(index) {
                    let slots = interfaces::renumber(constraints, partition, halo);
                    return (condensed, Some(Box::new((constraints.clone(), slots))));
                }
                let context = PatchContext {
                    span,
                    room: partition.expected_contacts(index),
                    tile_size: partition.tile_size() as u32,
                    solver_bodies: &self.solver_bodies[tiles.start * stride..tiles.end * stride],
                    may_split: range.ratio() > SUB_BODIES as f64,
                    units,
                    level: self.level,
                };
                node.patch.pack(&context, colouring, constraints);
                (condensed, None)
            })
        });
        let mut interfaces = Vec::new();
        for (condensed, interface) in described {
            for (articulation, contact) in condensed {
                self.articulations[articulation].condensed_contacts().push(contact);
            }
            interfaces.extend(interface.map(|own| *own));
        }
        if !partition.is_one_block() {
            self.pack_interfaces(halo, interfaces);
        }
        self.articulations.iter_mut().for_each(|articulation| articulation.close(self.level));
        self.count(InverseMasses::of(&ranges));
    }

    /// Packs the contacts of each interface, which come with the slots of the bodies that they are numbered by.
    fn pack_interfaces(&mut self, halo: &Halo, given: Vec<(Constraints, Vec<u32>)>) {
        let (given, slots): (Vec<_>, Vec<_>) = given.into_iter().unzip();
        self.interfaces.connect((self.partition, halo), &slots);
        self.interfaces.split(&self.ranks, &self.solver_bodies);
        let nodes = interface_nodes(self.partition, &mut self.nodes);
        threads::map(nodes.zip(self.interfaces.own()).zip(given), |_, ((node, bodies), given)| {
            let inverse_masses = bodies.iter().map(|body| body.parts()[0].1);
            let range = inverse_masses.fold(InverseMasses::default(), InverseMasses::with);
            let count = bodies.len() - EXTRA_ENTRIES;
            let context = PatchContext {
                span: 0..count,
                room: 0,
                tile_size: count as u32,
                solver_bodies: bodies,
                may_split: range.ratio() > SUB_BODIES as f64,
                units: self.units,
                level: self.level,
            };
            SCRATCH.with_borrow_mut(|(_, colouring)| node.patch.pack(&context, colouring, &given));
        });
    }

    /// Finds the work of each subtree, and the totals.
    fn count(&mut self, inverse_masses: InverseMasses) {
        for block in self.nodes.chunks_mut(self.partition.block_patches()) {
            count_work(&mut block[..self.partition.block_patches() - 1]);
        }
        let patches = || self.nodes.iter().map(|node| &node.patch);
        let rows = self.articulations.iter().map(Articulation::len);
        let own = Totals {
            constraints: patches().map(Patch::len).chain(rows).sum(),
            has_general_contacts: patches().any(Patch::has_general_contacts),
            has_rolling_resistance: patches().any(Patch::has_rolling_resistance),
            inverse_masses,
        };
        self.totals = self.ranks.reduce(own, |a, b| Totals {
            constraints: a.constraints + b.constraints,
            has_general_contacts: a.has_general_contacts || b.has_general_contacts,
            has_rolling_resistance: a.has_rolling_resistance || b.has_rolling_resistance,
            inverse_masses: a.inverse_masses.union(b.inverse_masses),
        });
    }

    pub fn couple_cell(
        &mut self,
        response: CellResponse,
        branches: impl Fn(usize) -> Vec<DVec3> + Sync,
    ) {
        let patches: Vec<_> = self.nodes.iter_mut().map(|node| &mut node.patch).collect();
        self.cell = Some(Coupling::new(response, (self.units, self.level), &patches, branches));
    }

    /// Calls `work` with the cell and all patches, if a cell is coupled.
    #[inline]
    pub fn with_cell(&mut self, work: impl FnOnce(&mut Coupling<T>, &mut [&mut Patch<T>])) {
        if let Some(cell) = &mut self.cell {
            work(cell, &mut Vec::from_iter(self.nodes.iter_mut().map(|node| &mut node.patch)));
        }
    }

    pub fn patch(&self, index: usize) -> &Patch<T> {
        &self.nodes[index].patch
    }

    pub fn patch_mut(&mut self, index: usize) -> &mut Patch<T> {
        &mut self.nodes[index].patch
    }

    #[inline]
    fn slot(&self, body: usize) -> usize {
        entry_of(body as u32, self.partition.tile_size()) as usize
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
        let of_blocks = self.pass(&Pass::SumBiasWork);
        let of_rows = UpdateSize { energy: -of_rows, ..UpdateSize::default() };
        let factor = -self.total(of_blocks, of_rows).energy / response;
        if (0.0..1.0 - COARSE_CORRECTION_ROUNDINGS * T::EPSILON).contains(&factor) {
            self.pass(&Pass::Scale(factor));
            self.articulations.iter_mut().for_each(|articulation| articulation.scale(factor));
        }
    }

    /// Sums `term(Δvᵀ M Δv / m, 1 / m)` over the bodies, of all ranks.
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
        let tiles = threads::map(self.solver_bodies.chunks(self.stride()), of_tile);
        self.partition.sum(&self.ranks, (tiles, self.partition.block_tiles()), |a, b| a + b)
    }

    /// Makes a pass over all patches, and returns the size of its update in each block of this rank.
    pub fn pass(&mut self, pass: &Pass) -> Vec<UpdateSize> {
        let mut changes = vec![UpdateSize::default(); self.partition.blocks().len()];
        if pass.is_backward() {
            self.pass_interfaces(pass, &mut changes);
        }
        walk_blocks(self.level, (&mut self.nodes, &mut self.solver_bodies), pass, &mut changes);
        if !pass.is_backward() {
            self.pass_interfaces(pass, &mut changes);
        }
        changes
    }

    fn pass_interfaces(&mut self, pass: &Pass, changes: &mut [UpdateSize]) {
        if self.partition.is_one_block() {
            return;
        }
        let moves_bodies = matches!(pass, Pass::ApplyStep | Pass::Relax(_));
        if moves_bodies {
            self.interfaces.split(&self.ranks, &self.solver_bodies);
        }
        let nodes = interface_nodes(self.partition, &mut self.nodes);
        threads::map(
            nodes.zip(self.interfaces.own()).zip(changes),
            |_, ((node, bodies), change)| {
                *change += node.patch.sweep(self.level, bodies, pass);
            },
        );
        if moves_bodies {
            self.interfaces.merge(&self.ranks, &mut self.solver_bodies);
        }
    }

    /// The sum over all ranks of the sizes of an update, by block and in the articulations. A block that has none
    /// counts as zero.
    #[inline]
    pub fn total(&self, of_blocks: Vec<UpdateSize>, of_joints: UpdateSize) -> UpdateSize {
        let (blocks, last) = (self.partition.blocks(), self.partition.whole().blocks().end - 1);
        let of_block = |(k, block)| {
            let own: UpdateSize = of_blocks.get(k).copied().unwrap_or_default();
            if block == last { own + of_joints } else { own }
        };
        self.ranks.sum_by_tree(blocks.start, blocks.enumerate().map(of_block), |a, b| a + b)
    }
}

fn interface_nodes<T: Real>(
    partition: Partition,
    nodes: &mut [Node<T>],
) -> impl Iterator<Item = &mut Node<T>> {
    nodes.chunks_exact_mut(partition.block_patches()).filter_map(<[_]>::last_mut)
}

/// Walks the trees of some blocks at once, and adds to the size of the update in each.
fn walk_blocks<T: Real>(
    level: Level,
    (nodes, solver_bodies): (&mut [Node<T>], &mut [SolverBody<T>]),
    pass: &Pass,
    changes: &mut [UpdateSize],
) {
    let (count, half) = (changes.len(), changes.len() / 2);
    if let [change] = changes {
        // A tree has an odd number of nodes, and the interface may follow it.
        let tree = nodes.len() - usize::from(nodes.len().is_multiple_of(2));
        *change += walk(level, &mut nodes[..tree], solver_bodies, pass);
    } else if half > 0 {
        let nodes = nodes.split_at_mut(nodes.len().div_ceil(count) * half);
        let bodies = solver_bodies.split_at_mut(solver_bodies.len() / count * half);
        let changes = changes.split_at_mut(half);
        pass.over_both(
            true,
            [&mut || walk_blocks(level, (nodes.0, bodies.0), pass, changes.0), &mut || {
                walk_blocks(level, (nodes.1, bodies.1), pass, changes.1)
            }],
        );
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
        let halves = pass.over_both(
            root.work >= MIN_PARALLEL_CONSTRAINTS,
            [&mut || walk(level, left, lower, pass), &mut || walk(level, right, upper, pass)],
        );
        change += halves[0];
        change += halves[1];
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
