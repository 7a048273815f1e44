//! The narrow phase: which neighbours are near enough to enter the solve.

use super::body_set::BodySet;
use super::neighbours::{Neighbours, Pairs};
use super::selection::Selection;
use crate::bodies::record::{BodyState, Kind};
use crate::state::State;
use cairnsim_collide::{
    self as collide, CompositeManifolds, ContactPoint, PairQuery, Separation, SimplexCache,
};
use cairnsim_threads as threads;

/// Between faces, a gap below this share of the target for overlap is none. It comes from what a solve leaves
/// undone, and a wall that falls back through every such gap never stops rocking.
const SEATED: f64 = 0.1;

/// Pairs of slots, each with its contact points.
#[derive(Clone, Default)]
pub(super) struct ConvexManifolds {
    /// A pair, and how many of the points are its own.
    pairs: Vec<([u32; 2], u32)>,
    points: Vec<ContactPoint>,
}

/// What a search for contacts allows for.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    pub h: f64,
    /// Past the bodies' reach, as a share of the smaller size.
    pub margin: f64,
    /// Pairs with neither body in it are left out.
    pub region: Option<&'a BodySet>,
}

impl Outlook<'_> {
    #[inline]
    fn leaves_out(self, pair: [u32; 2]) -> bool {
        self.region.is_some_and(|region| !region.has_either(pair))
    }

    #[inline(always)]
    fn meeting(self, state: &State, a: &BodyState, b: &BodyState) -> PairQuery {
        let (size, travel) =
            (state.bodies.extras.pair_size(a, b), state.bodies.extras.travel(a, b, self.h));
        // However a body turns, it does not get out of its ball.
        let swing = |body: &BodyState| match body.kind {
            Kind::Sphere => 0.0,
            _ if body.is_servo => 0.0,
            _ if body.is_dynamic() => (self.h * body.spin.length() * body.radius)
                .min(body.radius - 0.5 * state.bodies.extras.size(body)),
            _ => (self.h * body.spin.length()).min(1.0) * a.radius,
        };
        let swing = swing(a) + swing(b);
        let envelope = self.margin * size
            + a.alert_distance
            + b.alert_distance
            + swing
            + 0.5 * travel.length();
        // At rest nothing can trip on a seam, and every overlap has to be seen.
        let flush = if self.h > 0.0 { state.solver.max_overlap * size } else { 0.0 };
        PairQuery { travel, margin: envelope, size, coplanar_tolerance: flush }
    }
}

impl ConvexManifolds {
    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = ([u32; 2], &[ContactPoint])> {
        let mut rest = &self.points[..];
        self.pairs.iter().map(move |&(pair, count)| {
            let points;
            (points, rest) = rest.split_at(count as usize);
            (pair, points)
        })
    }

    /// `hints` has one for each pair, or is empty.
    fn find(
        &mut self,
        state: &State,
        pairs: &[[u32; 2]],
        hints: &mut [SimplexCache],
        outlook: Outlook,
    ) {
        self.pairs.clear();
        self.points.clear();
        let (mut convex, mut pieces) =
            (collide::ConvexManifolds::default(), CompositeManifolds::default());
        let (mut others, mut ends, mut hints) = (Vec::new(), Vec::new(), hints.iter_mut());
        // The walls around one body are taken together, so that it does not trip where they join.
        let is_wall = |pair: &[u32; 2]| state.bodies.now[pair[1] as usize].is_general_wall();
        for group in pairs.chunk_by(|p, q| p[0] == q[0] && is_wall(p) && is_wall(q)) {
            let ([a, b], hint) = (state.bodies.pair(group[0]), hints.nth(group.len() - 1));
            if outlook.leaves_out(group[0]) {
                continue;
            }
            if b.is_dynamic()
                && !balls_meet(
                    state,
                    [a, b],
                    outlook.h,
                    outlook.margin * state.bodies.extras.pair_size(a, b),
                )
            {
                continue;
            }
            let first = state.bodies.extras.placed(a);
            let images = |b: &BodyState, meeting: PairQuery| {
                let images = state.bodies.extras.images(b, (a.position, a.radius), meeting.margin);
                images.map(move |image| (image, meeting))
            };
            match hint {
                Some(hint)
                    if !(b.is_general_wall()
                        || first.shape.is_composite()
                        || state.bodies.extras.shape(b).is_composite()) =>
                {
                    let before = self.points.len();
                    for (second, meeting) in images(b, outlook.meeting(state, a, b)) {
                        convex.of_convex([&first, &second], &meeting, hint, &mut self.points);
                    }
                    self.close(state, group[0], before, outlook);
                }
                _ => {
                    others.clear();
                    ends.clear();
                    for b in group.iter().map(|pair| &state.bodies.now[pair[1] as usize]) {
                        others.extend(images(b, outlook.meeting(state, a, b)));
                        ends.push(others.len());
                    }
                    let (found, mut next) = (pieces.manifolds(&first, &others), 0);
                    for (&pair, &end) in group.iter().zip(&ends) {
                        let before = self.points.len();
                        found[next..end].iter().for_each(|points| self.points.extend(points));
                        self.close(state, pair, before, outlook);
                        next = end;
                    }
                }
            }
        }
    }

    /// Gives the points from `first` on to `pair`.
    #[inline]
    fn close(&mut self, state: &State, pair: [u32; 2], first: usize, outlook: Outlook) {
        let points = &mut self.points[first..];
        if points.len() > 2 && outlook.h > 0.0 && state.solver.stabilization.is_none() {
            let [a, b] = state.bodies.pair(pair);
            let closed = SEATED * state.solver.max_overlap * state.bodies.extras.pair_size(a, b);
            for point in points.iter_mut().filter(|point| (0.0..closed).contains(&point.gap)) {
                point.gap = 0.0;
            }
        }
        if !points.is_empty() {
            self.pairs.push((pair, points.len() as u32));
        }
        for ContactPoint { normal, gap, .. } in
            points.iter_mut().filter(|_| state.bodies.extras.plane_normal.is_some())
        {
            let apart = Separation { normal: *normal, distance: *gap };
            let apart =
                state.bodies.extras.confined(apart, state.bodies.now[pair[0] as usize].radius);
            (*normal, *gap) = (apart.normal, apart.distance);
        }
    }
}

/// The contacts of one patch. The solver counts them in this order. They go with the [`Pairs`] that they were
/// found among, until those are listed again.
#[derive(Clone, Default)]
pub(super) struct Touching {
    /// Of [`Pairs::spheres`]. Their geometry is cheaper to compute again than to store.
    pub spheres: Selection,
    /// Of round bodies with walls. They too take the solver's path for spheres.
    pub seats: ConvexManifolds,
    pub general: ConvexManifolds,
}

impl Touching {
    pub fn len(&self) -> usize {
        self.spheres.len() + self.seats.points.len() + self.general.points.len()
    }

    /// Calls `each` with the number of a pair's first contact, the pair and its points, if `wanted`.
    #[inline]
    pub fn visit(
        &self,
        pairs: &Pairs,
        (state, h): (&State, f64),
        wanted: impl Fn(usize, [u32; 2]) -> bool,
        mut each: impl FnMut(usize, [u32; 2], &[ContactPoint]),
    ) {
        for (k, pair) in self.spheres.of(&pairs.spheres).enumerate() {
            if !wanted(k, pair) {
                continue;
            }
            let [a, b] = state.bodies.pair(pair);
            each(k, pair, &[sphere_point(a, b, sphere_geometry(state, a, b, h))]);
        }
        let mut next = self.spheres.len();
        for (pair, points) in self.seats.iter().chain(self.general.iter()) {
            if (next..next + points.len()).any(|k| wanted(k, pair)) {
                each(next, pair, points);
            }
            next += points.len();
        }
    }

    fn find(&mut self, state: &State, pairs: &mut Pairs, outlook: Outlook) {
        let is_near = |pair| !outlook.leaves_out(pair) && sphere_meets(state, pair, outlook);
        self.spheres.choose(&pairs.spheres, is_near);
        self.seats.find(state, &pairs.seats, &mut [], outlook);
        self.general.find(state, &pairs.general, &mut pairs.hints, outlook);
    }
}

#[inline]
fn sphere_meets(state: &State, pair: [u32; 2], Outlook { h, margin, .. }: Outlook) -> bool {
    let [a, b] = state.bodies.pair(pair);
    if b.kind == Kind::Sphere {
        return balls_meet(state, [a, b], h, margin * a.radius.min(b.radius));
    }
    let middle = a.position + state.bodies.extras.travel(a, b, 0.5 * h);
    state.bodies.extras.placed(b).distance_to(middle).distance
        < a.radius * (1.0 + margin) + a.alert_distance
}

#[inline]
fn balls_meet(state: &State, [a, b]: [&BodyState; 2], h: f64, margin: f64) -> bool {
    let offset = a.position - b.position + (a.velocity - b.velocity) * (0.5 * h);
    let offset = state.bodies.extras.cell.nearest(offset);
    let radii = a.radius + b.radius + a.alert_distance + b.alert_distance + margin;
    offset.length_squared() < radii * radii
}

/// The normal and gap of a sphere with a sphere or a plane.
#[inline(always)]
pub(super) fn sphere_geometry(state: &State, a: &BodyState, b: &BodyState, h: f64) -> Separation {
    let apart = if b.kind == Kind::Sphere {
        let travel = (a.velocity - b.velocity) * h;
        collide::spheres_approach(state.bodies.extras.offset(a, b), a.radius + b.radius, travel)
    } else {
        let centre = state.bodies.extras.placed(b).distance_to(a.position);
        Separation { distance: centre.distance - a.radius, ..centre }
    };
    state.bodies.extras.confined(apart, a.radius)
}

#[inline]
pub(super) fn sphere_point(a: &BodyState, b: &BodyState, apart: Separation) -> ContactPoint {
    let Separation { normal, distance: gap } = apart;
    let on_b = match b.kind {
        Kind::Sphere => normal * b.radius,
        Kind::General => a.position - b.position - normal * (a.radius + gap),
    };
    ContactPoint { normal, arms: [normal * -a.radius, on_b], gap }
}

#[derive(Clone, Default)]
pub(super) struct Contacts {
    pub patches: Vec<Touching>,
}

impl Contacts {
    /// Keeps the pairs that may meet, or come within the margin.
    pub fn find(&mut self, state: &State, neighbours: &mut Neighbours, outlook: Outlook) {
        self.patches.resize_with(neighbours.patches.len(), Touching::default);
        let patches = self.patches.iter_mut().zip(&mut neighbours.patches);
        threads::map(patches, |patch, (touching, pairs)| {
            match outlook.region.is_none_or(|region| region.may_be_in(patch)) {
                true => touching.find(state, pairs, outlook),
                false => touching.find(state, &mut Pairs::default(), outlook),
            }
        });
    }
}
