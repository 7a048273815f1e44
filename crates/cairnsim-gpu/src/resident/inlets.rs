//! Finds room for the particles of inlets. `inlets.wgsl` explains the method.

use super::data;
use super::forecast::{Placing, revised};
use super::interface::{Body, Inlet, Particle, Pose, Turning};
use super::system::ResidentBodies;
use super::units::{to_f32, to_f64, to_quaternion};
use crate::constants::{ANY_WAY, IN_PLANE, NONE, NOT_AT_ALL};
use crate::error::Result;
use crate::runtime::program::Variant;
use crate::runtime::session::{Params, items};
use crate::runtime::usage::Stage;
use cairnsim_collide::Placed;
use cairnsim_tuning::gpu::{MAX_PLACED_RADIUS, MAX_SPAN, MIN_SPARE, TRIES_AT_ONCE};
use cairnsim_tuning::particles::INLET_TRIES;
use glam::{DQuat, DVec3};

/// The inlets of a step with their due particles, as the kernels read them.
#[derive(Default)]
pub struct Offers {
    /// For each inlet: its item, its middle in m, and its particles.
    inlets: Vec<(data::Inlet, DVec3, Vec<data::Particle>)>,
    variant: Variant,
}

impl Offers {
    /// For each inlet, the particles that are tested if the `window` allows so many.
    fn tested(&self, window: usize) -> impl Iterator<Item = &[data::Particle]> {
        self.inlets.iter().map(move |(_, _, all)| &all[..all.len().min(window)])
    }

    /// The number of those particles.
    pub(super) fn count(&self, Placing { window, .. }: Placing) -> usize {
        self.tested(window).map(<[_]>::len).sum()
    }
}

impl ResidentBodies {
    /// Whether the kernels can find room for all particles of these `inlets`. If not, the caller must do so, and the
    /// device's usage counts that.
    pub fn can_place(&self, inlets: &[Inlet]) -> bool {
        let present = self.metadata.present;
        let (size, origin) = (present.size / present.count as f64, self.metadata.grid.origin);
        let is_supported = |particle: &Particle| {
            Body::supports(particle.shape)
                && particle.shape.outer_radius() <= MAX_PLACED_RADIUS * size
        };
        let is_near = |corner: &DVec3| corner.distance(origin) <= MAX_SPAN * size;
        let can = inlets.iter().all(|inlet| {
            inlet.bounds.iter().all(is_near) && inlet.particles.iter().all(is_supported)
        });
        self.session.gpu.count(|usage| usage.refused_offers += u64::from(!can));
        can
    }

    fn describe_particle(&mut self, particle: &Particle, inlet: usize) -> Result<data::Particle> {
        let units = self.metadata.units;
        Ok(data::Particle {
            orientation: particle.orientation.as_quat().into(),
            radius: units.scalar(particle.shape.outer_radius()),
            size: units.scalar(particle.shape.inner_radius()),
            form: self.forms.of(particle.shape, DQuat::IDENTITY)?,
            turning: match particle.turning {
                Turning::NotAtAll => NOT_AT_ALL,
                Turning::InPlane => IN_PLANE,
                Turning::AnyWay => ANY_WAY,
            },
            inlet: inlet as u32,
            chosen: NONE,
            best: NONE,
            ..Default::default()
        })
    }

    fn describe_solid(&mut self, solid: &Placed, middle: DVec3) -> Result<data::Solid> {
        Ok(data::Solid {
            orientation: solid.orientation.as_quat().into(),
            centre: self.metadata.units.vector(solid.position - middle),
            root: self.describe_shape(solid.shape)?.0.root,
        })
    }

    /// Converts the `inlets` for [`Self::end_step`], and uploads their shapes. The walls must be set after this.
    pub fn offer(&mut self, inlets: &[Inlet]) -> Result<Offers> {
        let (units, first_form) = (self.metadata.units, self.forms.lengths());
        let (mut offers, mut solids) = (Offers::default(), Vec::new());
        for (number, inlet) in inlets.iter().enumerate() {
            let ([low, high], first_solid) = (inlet.bounds, solids.len() as u32);
            let middle = low.midpoint(high);
            for solid in &inlet.solids {
                solids.push(self.describe_solid(solid, middle)?);
            }
            let in_plane = 1.0 - self.space.plane_normal.unwrap_or_default();
            let item = data::Inlet {
                middle: units.position(middle),
                region: self.describe_region_from(&inlet.region, middle)?,
                half: units.vector((high - low) / 2.0 * in_plane),
                bounded: to_f32((!inlet.unbounded).into()),
                seed: bytemuck::cast(inlet.seed),
                solids: [first_solid, solids.len() as u32],
                ..Default::default()
            };
            let particles = inlet.particles.iter().map(|own| self.describe_particle(own, number));
            offers.inlets.push((item, middle, particles.collect::<Result<_>>()?));
        }
        let forms = || offers.inlets.iter().flat_map(|own| &own.2).map(|particle| particle.form);
        offers.variant = Variant {
            is_general: self.metadata.has_shapes || forms().any(|form| form != NONE),
            is_convex: self.metadata.has_convex_parts
                || forms().any(|form| self.forms.has_convex_part(form)),
            resists: false,
        };
        self.upload_forms(first_form)?;
        self.write_if_changed("solids", &solids).map(|()| offers)
    }

    /// Queues the rounds in which the particles choose their poses.
    pub(super) fn queue_placing(&mut self, offers: &Offers, placing: Placing) -> Result<()> {
        let (count, mut first) = (offers.count(placing), 0);
        if count == 0 {
            return Ok(());
        }
        let inlets = offers.inlets.iter().zip(offers.tested(placing.window));
        let inlets = inlets.map(|(&(inlet, ..), tested)| {
            first += tested.len();
            data::Inlet { first: (first - tested.len()) as u32, ..inlet }
        });
        self.session.write("inlets", &inlets.collect::<Vec<_>>())?;
        self.session
            .write("particles", &offers.tested(placing.window).collect::<Vec<_>>().concat())?;
        self.metadata.slots += count;
        let queued = self.queue_rounds(count, placing.rounds, offers.variant);
        self.metadata.slots -= count;
        queued
    }

    /// The same, once the last `count` slots have been set aside for the particles.
    fn queue_rounds(&mut self, count: usize, rounds: usize, variant: Variant) -> Result<()> {
        let arrays = ["positions", "motions", "orientations", "tags"];
        self.session.reserve(&arrays, self.metadata.slots + TRIES_AT_ONCE)?;
        self.begin(Stage::Flows)?;
        self.session.variant = variant;
        self.session.run("choose_tries", count, Params::NONE);
        for mode in 1..=rounds as u32 {
            self.fill_grid(false)?;
            for first in (0..count * INLET_TRIES).step_by(TRIES_AT_ONCE) {
                let threads = TRIES_AT_ONCE.min(count * INLET_TRIES - first);
                let params = Params { operand: first as u32, mode };
                self.session.run_threads("test_tries", threads, count, params);
            }
            self.session.run("find_failures", count, Params::mode(mode));
            self.session.run("choose_tries", count, Params::mode(mode));
        }
        Ok(())
    }

    /// For each inlet, the poses in the `bytes` of `particles`. If the `placing` had too few rounds or particles, it is
    /// enlarged, and there are none. `last_change` is the last round in which a choice changed.
    pub(super) fn take_poses(
        &mut self,
        offers: &Offers,
        placing: &mut Placing,
        (bytes, last_change): (&[u8], usize),
    ) -> Option<Vec<Vec<Pose>>> {
        let (mut particles, length) = (items::<data::Particle>(bytes), self.metadata.units.length);
        let (mut all, mut is_cut_short) = (Vec::new(), false);
        for ((_, middle, due), tested) in offers.inlets.iter().zip(offers.tested(placing.window)) {
            let placed = particles.by_ref().take(tested.len()).filter(|own| own.chosen != NONE);
            let pose = |own: data::Particle| {
                (middle + to_f64(&own.centre) * length, to_quaternion(own.turn))
            };
            let poses: Vec<_> = placed.map(pose).collect();
            is_cut_short |= poses.len() == tested.len() && tested.len() < due.len();
            all.push(poses);
        }
        if last_change == placing.rounds || is_cut_short {
            placing.rounds *= if last_change == placing.rounds { 2 } else { 1 };
            placing.window *= if is_cut_short { MIN_SPARE } else { 1 };
            return None;
        }
        if offers.count(*placing) > 0 {
            let Placing { window, rounds } = self.forecast.placing;
            self.forecast.placing = Placing {
                window: revised(window, all.iter().map(Vec::len).max().unwrap_or(0)),
                rounds: revised(rounds, last_change),
            };
        }
        Some(all)
    }
}
