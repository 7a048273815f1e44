//! Pressure, shear, wear and the work of friction on each triangle of a body, and in the bins of its profile. Wear is
//! the normal force times the distance slid, to which Archard's law makes the worn volume proportional.
//!
//! The sums are, in this order:
//!
//! 1. The time measured, and the wear of the whole wall.
//! 2. For each triangle, its normal impulse, its wear and its work of friction.
//! 3. The volume of impact wear of the whole wall, and the time measured at the last map.
//! 4. For each triangle, its shear impulse, its volume of impact wear, and both its impulses at the last map.
//! 5. For each bin of the profile, all its [`Loads`].
//!
//! A snapshot may end after the second part.

use super::profile::Bins;
use super::{ContactRecords, Interval};
use crate::base::error::{Result, invalid};
use crate::base::ids::BodyId;
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::model::material::Materials;
use crate::model::measure::{Cells, Field};
use crate::model::profile::Profile;
use crate::model::region::SurfaceMesh;
use crate::model::shape::Shape;
use crate::model::wear::ImpactWear;
use crate::physics::collisions::Incidence;
use crate::physics::contact_record::ContactRecord;
use cairnsim_gpu as gpu;
use cairnsim_tuning::measures::TRIANGLE_SEARCH_DISTANCE;
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

const TIME: usize = 0;
const TOTAL_WEAR: usize = 1;

/// What one place of a wall has had. The constants below are its indices.
type Loads = [f64; 5];
/// The normal impulse, in N s.
const IMPULSE: usize = 0;
/// The normal force times the distance slid, in J.
const WEAR: usize = 1;
/// The work that friction has dissipated, in J.
const FRICTION_WORK: usize = 2;
/// The size of the tangential impulse, in N s.
const SHEAR: usize = 3;
/// The volume that impacts have worn off, in m³.
const IMPACT_WEAR: usize = 4;

/// The triangle that a load goes to, and its bin of the profile, where it has those.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Place(Option<usize>, Option<usize>);

/// A measure of the loads on the surface of one body.
#[derive(Clone)]
pub(super) struct Wall {
    body: BodyId,
    /// The body's triangles, in its own frame.
    surface: SurfaceMesh,
    /// The radius of its bounding sphere, in m.
    radius: f64,
    pub impact_wear: Option<ImpactWear>,
    pub profile: Option<Bins>,
    /// The normal force in N and the power of friction in W on the whole wall, averaged over the current step.
    pub step_mean: [f64; 2],
}

impl Wall {
    pub fn new(
        body: BodyId,
        law: Option<ImpactWear>,
        profile: Option<Profile>,
        bodies: &Bodies,
    ) -> Result<Self> {
        let Some(state) = bodies.find(body).filter(|state| state.radius.is_finite()) else {
            let reason = "has no triangles; use a box or a mesh in place of a plane, or read the force in its track";
            return invalid("body", reason);
        };
        let surface =
            SurfaceMesh::of(&Shape::of(bodies.extras.geometry(state), DVec3::ZERO), DVec3::ZERO)?;
        Ok(Self {
            body,
            radius: state.radius,
            impact_wear: law.map(ImpactWear::checked).transpose()?,
            profile: profile.map(|own| Bins::new(own, bodies, state, &surface)).transpose()?,
            surface,
            step_mean: [0.0; 2],
        })
    }

    /// The index of the third part of the sums.
    pub fn third_part(&self) -> usize {
        2 + 3 * self.surface.triangles().len()
    }

    /// The index of a `triangle`'s sum of one of the [`Loads`]. Its impulses at the last map follow those.
    fn index(&self, triangle: usize, load: usize) -> usize {
        match load.checked_sub(SHEAR) {
            None => 2 + 3 * triangle + load,
            Some(later) => self.third_part() + 2 + 4 * triangle + later,
        }
    }

    fn first_bin(&self) -> usize {
        self.index(self.surface.triangles().len(), SHEAR)
    }

    pub fn sum_count(&self) -> usize {
        self.first_bin() + Loads::default().len() * self.profile.as_ref().map_or(0, Bins::len)
    }

    /// The slot of the body or its ghost, if this rank has either.
    pub fn slot(&self, bodies: &Bodies) -> Option<u32> {
        bodies.slots.get(self.body).map(|slot| slot as u32)
    }

    /// Where the load of a body of this `size` goes, at an `arm` of the wall that has this `orientation`.
    fn place(&self, arm: DVec3, orientation: DQuat, size: f64) -> Place {
        let at = orientation.conjugate() * arm;
        // The second, wider search is for a round shape, whose triangles lie some way inside its true surface.
        let mut limits = [TRIANGLE_SEARCH_DISTANCE * size, self.radius].into_iter();
        let nearest = limits.find_map(|limit| self.surface.nearest(at, limit));
        Place(nearest.map(|own| own.0), self.profile.as_ref().map(|bins| bins.of(at, orientation)))
    }

    fn add(&self, Place(triangle, bin): Place, loads: Loads, sums: &mut [f64]) {
        sums[TOTAL_WEAR] += loads[WEAR];
        sums[self.third_part()] += loads[IMPACT_WEAR];
        for (k, load) in loads.into_iter().enumerate() {
            let of_bin = bin.map(|bin| self.first_bin() + loads.len() * bin + k);
            triangle
                .map(|own| self.index(own, k))
                .into_iter()
                .chain(of_bin)
                .for_each(|index| sums[index] += load);
        }
    }

    /// Adds the `loads` of a kick or a step to the means over a `step` of so many seconds.
    fn add_to_means(&mut self, loads: Loads, step: f64) {
        self.step_mean = [
            self.step_mean[0] + loads[IMPULSE] / step,
            self.step_mean[1] + loads[FRICTION_WORK] / step,
        ];
    }

    pub fn on_contacts(
        &mut self,
        (bodies, materials): (&Bodies, &Materials),
        contacts: ContactRecords,
        Interval { duration, step_fraction, elapsed }: Interval,
        sums: &mut [f64],
    ) {
        let (slot, mut all) = (self.slot(bodies), Vec::new());
        sums[TIME] += if slot.is_some() { elapsed } else { 0.0 };
        contacts(&mut |&ContactRecord { pair, point, force }| {
            let Some(end) = pair.iter().position(|&other| Some(other) == slot) else { return };
            // The slip velocity is the mean of those before and after the solve, at which an impulse does its work.
            let slip = [&bodies.start, &bodies.now].map(|states| {
                let velocity = |k: usize| {
                    bodies.extras.surface_velocity(
                        &states[pair[k] as usize],
                        point.arms[k],
                        point.normal,
                    )
                };
                (velocity(0) - velocity(1)).reject_from_normalized(point.normal) / 2.0
            });
            let (slip, normal_force) = (slip[0] + slip[1], force.dot(point.normal));
            // If friction stayed below its limit, the contact slid only for that fraction of the impulse, and then
            // stuck.
            let ([a, b], shear) =
                (bodies.pair(pair), force.reject_from_normalized(point.normal).length());
            let friction = materials
                .law(a.material, bodies.extras.material_at(b, point.arms[1]))
                .friction(slip.length());
            let sliding = normal_force
                .clamp(0.0, if friction > 0.0 { shear / friction } else { f64::INFINITY });
            let rates = [normal_force, sliding * slip.length(), -force.dot(slip), shear, 0.0];
            let orientation = bodies.start[pair[end] as usize].orientation;
            all.push((
                self.place(point.arms[end], orientation, bodies.extras.size(a)),
                rates.map(|rate| rate * duration),
            ));
        });
        for (place, loads) in bodies.ranks().gather(all) {
            self.add_to_means(loads, duration / step_fraction);
            self.add(place, loads, sums);
        }
    }

    /// Adds the wear of the impacts that have `begun`.
    pub fn on_impacts(&self, bodies: &Bodies, begun: &[Incidence], sums: &mut [f64]) {
        let Some(law) = self.impact_wear else { return };
        let worn = begun.iter().filter_map(|own| {
            let end = own.bodies.iter().position(|&id| id == self.body)?;
            let [mass, size] = own.properties[1 - end];
            let volume = mass.is_finite().then(|| law.volume([mass, 2.0 * size], own.speeds))?;
            Some((own.bodies, self.place(own.arms[end], own.orientations[end], size), volume))
        });
        let mut all = bodies.ranks().gather(worn.collect());
        all.sort_by_key(|own| own.0);
        all.into_iter()
            .for_each(|(_, place, volume)| self.add(place, [0.0, 0.0, 0.0, 0.0, volume], sums));
    }

    /// What a GPU must sum, if the body is in the world. The kick must have been opened, and the body not moved yet.
    pub fn on_gpu(
        &self,
        bodies: &Bodies,
        is_resident: impl Fn(&BodyState) -> bool,
    ) -> Option<gpu::Measure<'_>> {
        let body = bodies.present(self.body)?;
        let axes = bodies.extras.of(body).map_or(DQuat::IDENTITY, |extra| extra.axes);
        let rotation = if is_resident(body) { axes } else { body.orientation.conjugate() };
        Some(gpu::Measure::Wall {
            id: self.body.on_gpu(),
            surface: self.surface.on_gpu(),
            rotation,
            radius: body.radius,
        })
    }

    /// Adds the integrals over a `step`, as [`gpu::Measure::Wall`] lays them out.
    pub fn on_bins(&mut self, bins: &[DVec3], step: f64, sums: &mut [f64]) {
        sums[TIME] += step;
        for (number, [first, shear]) in bins.as_chunks().0.iter().enumerate() {
            let loads = [first.x, first.y, first.z, shear.x, 0.0];
            self.add_to_means(loads, step);
            self.add(Place(number.checked_sub(1), None), loads, sums);
        }
    }

    pub fn readings(&self, sums: &[f64]) -> Vec<(&'static str, f64)> {
        let always = [
            ("normal_force", self.step_mean[0]),
            ("friction_power", self.step_mean[1]),
            ("wear", sums[TOTAL_WEAR]),
        ];
        always
            .into_iter()
            .chain(self.impact_wear.map(|_| ("impact_wear", sums[self.third_part()])))
            .collect()
    }

    /// The loads on its triangles, with the means over the whole time, or over that since the last map if `is_map`.
    pub fn field(&self, bodies: &Bodies, sums: &[f64], is_map: bool) -> Field {
        let pose = bodies.find(self.body).map(|body| (body.position, body.orientation));
        let (position, orientation) = pose.unwrap_or((DVec3::ZERO, DQuat::IDENTITY));
        let areas: Vec<_> =
            self.surface.triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).collect();
        let earlier = |index: usize| if is_map { sums[index] } else { 0.0 };
        let time = (sums[TIME] - earlier(self.third_part() + 1)).max(f64::MIN_POSITIVE);
        let per_area = |value: &dyn Fn(usize) -> f64| {
            (0..).zip(&areas).map(|(k, area)| value(k) / area).collect()
        };
        let total = |load: usize| per_area(&|k| sums[self.index(k, load)]);
        let mean = |load: usize, mark: usize| {
            per_area(&|k| {
                (sums[self.index(k, load)] - earlier(self.index(k, IMPACT_WEAR) + mark)) / time
            })
        };
        let mut arrays = vec![
            ("pressure", 1, mean(IMPULSE, 1)),
            ("wear", 1, total(WEAR)),
            ("friction_work", 1, total(FRICTION_WORK)),
            ("area", 1, areas.clone()),
            ("shear", 1, mean(SHEAR, 2)),
        ];
        arrays.extend(self.impact_wear.map(|_| ("impact_wear", 1, total(IMPACT_WEAR))));
        let triangles = self
            .surface
            .triangles()
            .map(|corners| corners.map(|at| (position + orientation * at).into()));
        Field { cells: Cells::Triangles(triangles.collect()), arrays }
    }

    /// Notes that a map has been taken.
    pub fn mark(&self, sums: &mut [f64]) {
        sums[self.third_part() + 1] = sums[TIME];
        for triangle in 0..self.surface.triangles().len() {
            let impulses = [IMPULSE, SHEAR].map(|load| sums[self.index(triangle, load)]);
            sums[self.index(triangle, IMPACT_WEAR) + 1..][..2].copy_from_slice(&impulses);
        }
    }

    /// The mean forces and the totals of each bin of its profile, if it has one.
    pub fn profile(&self, sums: &[f64]) -> Option<Field> {
        let (name, middles) = self.profile.as_ref()?.middles();
        let bins: &[Loads] = sums[self.first_bin()..].as_chunks().0;
        let column = |name, load: usize, time: f64| {
            (name, 1, bins.iter().map(|own| own[load] / time).collect())
        };
        let mut arrays = vec![
            (name, 1, middles),
            column("normal_force", IMPULSE, sums[TIME]),
            column("shear_force", SHEAR, sums[TIME]),
            column("wear", WEAR, 1.0),
            column("friction_work", FRICTION_WORK, 1.0),
        ];
        arrays.extend(self.impact_wear.map(|_| column("impact_wear", IMPACT_WEAR, 1.0)));
        Some(Field { cells: Cells::Classes, arrays })
    }
}
