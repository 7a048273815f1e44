//! The control of a periodic cell that deforms, and its stress and fabric. Users describe one with a [`Deformation`].
//!
//! Against rigid grains, a strain rate that is steered by the stress of the last step would jam or chatter. So each
//! component `L` of the velocity gradient whose stress is held has an inertia `I`, and obeys `I dL/dt = V (σ −
//! σ_held)`. It then comes out of the same solve as the velocities of the grains. The stress of the volume `V` is Love
//! and Weber's, with the momentum that the bodies carry: `V σ = Σ f ⊗ l + Σ m v ⊗ v`.

use crate::base::error::{Result, invalid, positive};
use crate::base::knots::Knots;
use crate::base::time::Kick;
use crate::bodies::Bodies;
use crate::bodies::deforming_cell::{CellState, branch, norm, outer};
use crate::bodies::record::BodyState;
use crate::model::cell::{CellReport, Component, Control, Deformation};
use crate::physics::contact_record::ContactRecord;
use cairnsim_solve::CellResponse;
use cairnsim_tuning::cell as tuning;
use glam::{DMat3, DVec3};

/// Sums over the bodies in a cell.
#[derive(Clone, Copy, Default)]
struct Sample {
    /// In m³.
    volume: f64,
    /// The inertia of the cell's velocity gradient, in kg m².
    inertia: f64,
    /// The greatest bounding radius, in m.
    radius: f64,
    /// The greatest width across the plane of a 2D problem, in m. It is one in three dimensions.
    thickness: f64,
}

impl Sample {
    fn of(bodies: &Bodies) -> Self {
        let extras = &bodies.extras;
        let mut sample =
            Self { thickness: extras.plane_normal.map_or(1.0, |_| 0.0), ..Self::default() };
        for body in bodies.iter() {
            sample.volume += extras.shape(body).mass_properties().volume;
            sample.inertia += tuning::INERTIA * body.mass * body.radius * body.radius;
            sample.radius = sample.radius.max(body.radius);
            if let Some(normal) = extras.plane_normal {
                let [low, high] =
                    extras.placed(&BodyState { position: DVec3::ZERO, ..*body }).bounds();
                sample.thickness = sample.thickness.max((high - low).dot(normal));
            }
        }
        sample
    }

    /// The speed `√(P / ρ)` that a `stress` gives the grains, in m/s.
    fn speed(&self, bodies: &Bodies, stress: f64) -> f64 {
        (stress * self.volume / bodies.totals.mass).sqrt()
    }

    fn inverse_inertia(&self) -> f64 {
        if self.inertia > 0.0 { 1.0 / self.inertia } else { 0.0 }
    }
}

/// The means over a step.
#[derive(Clone, Copy)]
pub(crate) struct Means {
    /// In Pa.
    pub stress: DMat3,
    /// `Σ n ⊗ n` over the pairs that carry force. Its trace is their number.
    pub normals: DMat3,
}

impl Means {
    pub const ZERO: Self = Self { stress: DMat3::ZERO, normals: DMat3::ZERO };
}

/// The controls of a world's cell, and what it has measured. Its shape is with the bodies.
#[derive(Clone)]
pub(crate) struct CellTest {
    pub deformation: Deformation,
    /// The cell before it deformed.
    pub initial: CellState,
    pub means: Means,
    /// The work that it has done on the bodies, in J.
    pub work: f64,
    /// As of the start of the step.
    sample: Sample,
    /// `Σ m v ⊗ v` at the start of the present kick, with the velocities less their mean, in J.
    momentum_flux: DMat3,
    /// The held stresses in that kick, times the volume, in J.
    held: DMat3,
    /// How the velocity gradient answers the impulses of that kick.
    pub response: CellResponse,
}

fn entry(matrix: &mut DMat3, component: Component) -> &mut f64 {
    let [row, column] = component.axes();
    &mut matrix.col_mut(column)[row]
}

fn components(mut matrix: DMat3) -> [f64; 6] {
    Component::ALL.map(|component| *entry(&mut matrix, component))
}

fn trace(matrix: DMat3) -> f64 {
    matrix.x_axis.x + matrix.y_axis.y + matrix.z_axis.z
}

/// The greatest set rate in 1/s, and the greatest held stress in Pa, of some controls with their values.
fn greatest<'a>(controls: impl Iterator<Item = (&'a Control, f64)>) -> [f64; 2] {
    controls.fold([0.0; 2], |mut most, (control, value)| {
        let own = &mut most[usize::from(control.is_stress)];
        *own = value.abs().max(*own);
        most
    })
}

/// `Σ f ⊗ l` over some contacts, in N m.
pub(crate) fn virial<'a>(contacts: impl Iterator<Item = &'a ContactRecord>) -> DMat3 {
    contacts.fold(DMat3::ZERO, |sum, own| sum + outer(own.force, branch(&own.point)))
}

/// Refuses a `deformation` that makes no sense for a cell with this plane, if it has one.
pub(crate) fn check(deformation: &Deformation, plane_normal: Option<DVec3>) -> Result<()> {
    deformation.max_rate.map(|rate| positive("cell.max_rate", rate)).transpose()?;
    let starts = &deformation.starts;
    if !(starts.iter().all(|start| start.is_finite()) && starts.is_sorted_by(|a, b| a < b)) {
        let reason = format!("the stages start at {starts:?} s; give finite times in rising order");
        return invalid("cell.stage", reason);
    }
    let is_across = |axis: &usize| plane_normal == Some(DVec3::AXES[*axis]);
    match deformation.controls.iter().find(|own| own.component.axes().iter().any(is_across)) {
        Some(Control { component, .. }) => invalid(
            "cell",
            format!("`{}` is out of the plane of this 2D problem; remove it", component.name()),
        ),
        None => Ok(()),
    }
}

impl CellTest {
    pub fn new(deformation: Deformation, initial: CellState) -> Self {
        let zero = DMat3::ZERO;
        Self {
            deformation,
            initial,
            means: Means::ZERO,
            work: 0.0,
            sample: Sample::default(),
            momentum_flux: zero,
            held: zero,
            response: CellResponse {
                free: zero,
                bounds: [zero; 2],
                inverse_inertia: 0.0,
                length: 0.0,
            },
        }
    }

    /// The same test under other controls.
    pub fn with(&self, deformation: Deformation) -> Self {
        Self { deformation, ..*self }
    }

    /// Whether any stress is ever held.
    pub fn holds_stress(&self) -> bool {
        self.deformation.controls.iter().any(|control| control.is_stress)
    }

    fn greatest_at(&self, time: f64) -> [f64; 2] {
        greatest(self.deformation.at(time).map(|control| (control, (control.value)(time))))
    }

    /// Begins a step whose middle is at `time`, with the cell's present velocity gradient. Returns the greatest
    /// strain rate that is expected, in 1/s.
    pub fn begin_step(&mut self, bodies: &Bodies, rate: DMat3, time: f64) -> f64 {
        (self.sample, self.means) = (Sample::of(bodies), Means::ZERO);
        let present = components(rate).into_iter().map(f64::abs);
        present.fold(self.greatest_at(time)[0], f64::max)
    }

    /// The longest step that suits the rates and stresses at these `times`, in s, if the least body has this `size`.
    pub fn suggested_step(
        &self,
        bodies: &Bodies,
        size: f64,
        times: impl Iterator<Item = f64>,
    ) -> f64 {
        let sample = Sample::of(bodies);
        let at = |time| {
            let [rate, stress] = self.greatest_at(time);
            (tuning::STEP_STRAIN / rate)
                .min(tuning::STEP_TIME * size / sample.speed(bodies, stress))
        };
        times.map(at).fold(f64::INFINITY, f64::min)
    }

    /// Refuses a cell in which a body could touch two images of another, or that has grown without bound. `radius` is
    /// the greatest bounding radius of a body.
    pub fn check_width(bodies: &Bodies, radius: f64) -> Result<()> {
        let cell = &bodies.extras.cell;
        let (width, least) = (cell.shortest(), tuning::MIN_WIDTH * radius);
        if !(cell.period().length() < 1e12 && width > 1e-12) {
            return invalid(
                "cell",
                "its size has left the range from 1e-12 to 1e12 m; lower the rates",
            );
        } else if width < least {
            let reason = format!(
                "is {width:.3e} m wide, and its largest body needs {least:.3e} m; \
                 use more grains, or less strain"
            );
            return invalid("cell", reason);
        }
        Ok(())
    }

    /// Finds how a cell that is as it is `now` answers the impulses of a kick. Each component has the control of the
    /// middle of the substep.
    pub fn prepare_kick(
        &mut self,
        (bodies, now): (&Bodies, &CellState),
        knots: &Knots,
        kick: Kick,
    ) -> Result<()> {
        Self::check_width(bodies, self.sample.radius)?;
        self.momentum_flux = momentum_flux(bodies);
        let mut values = Vec::new();
        for control in self.deformation.at(kick.time + kick.h / 2.0) {
            let whole = [kick.time, kick.time + kick.h];
            let interval = if control.is_stress { kick.interval() } else { whole };
            let value = knots.mean(interval, |time| DVec3::X * (control.value)(time)).x;
            if !value.is_finite() {
                let (name, time) = (control.component.name(), kick.time);
                return invalid("cell", format!("its `{name}` is not finite near t = {time} s"));
            }
            values.push((control, value));
        }
        let ([rate, stress], diameter) = (greatest(values.iter().copied()), 2.0 * bodies.mean.size);
        let approach = tuning::APPROACH_RATE * self.sample.speed(bodies, stress) / diameter;
        let limit = self.deformation.max_rate.unwrap_or(approach + tuning::FOLLOWING_RATE * rate);

        let (inverse_inertia, volume) = (self.sample.inverse_inertia(), self.volume(now));
        let [mut least, mut most, mut held] = [DMat3::ZERO; 3];
        for (&Control { component, is_stress, .. }, value) in values {
            [*entry(&mut least, component), *entry(&mut most, component)] = match value {
                _ if !is_stress => [value; 2],
                _ if inverse_inertia == 0.0 => [0.0; 2],
                0.0 => [f64::NEG_INFINITY, f64::INFINITY],
                ..0.0 => [f64::NEG_INFINITY, limit],
                _ => [-limit, f64::INFINITY],
            };
            *entry(&mut held, component) = if is_stress { value * volume } else { 0.0 };
        }
        self.held = held;
        let free = now.rate + (self.momentum_flux - held) * (kick.span() * inverse_inertia);
        let length = diameter * (tuning::RESIDUAL_SHARE * bodies.totals.count as f64).sqrt();
        self.response = CellResponse { free, bounds: [least, most], inverse_inertia, length };
        Ok(())
    }

    /// How the cell's strain answers the projection that follows the present kick. Only the components whose stress is
    /// held give way.
    pub fn projection_response(&self) -> CellResponse {
        let ([least, most], mut bound) = (self.response.bounds.map(components), DMat3::ZERO);
        for component in
            Component::ALL.into_iter().filter(|&k| least[k as usize] < most[k as usize])
        {
            *entry(&mut bound, component) = tuning::MAX_PROJECTED_STRAIN;
        }
        CellResponse { free: DMat3::ZERO, bounds: [-bound, bound], ..self.response }
    }

    /// The work that a `strain` does against the held stresses, in J.
    pub fn work_against_stress(&self, strain: DMat3) -> f64 {
        trace(self.held.transpose() * strain)
    }

    fn volume(&self, cell: &CellState) -> f64 {
        cell.edges.determinant() * self.sample.thickness
    }

    /// Adds the `contacts` that carried force in an accepted kick to the means, with this `weight`. The points of a
    /// pair are consecutive, and `start` is the cell in which they were found.
    pub fn accept(&mut self, contacts: &[&ContactRecord], start: &CellState, weight: f64) {
        let moment = virial(contacts.iter().copied()) + self.momentum_flux;
        if self.sample.inertia > 0.0 {
            self.means.stress +=
                (moment + moment.transpose()) * (0.5 * weight / self.volume(start));
        }
        for points in contacts.chunk_by(|a, b| a.pair == b.pair) {
            let normal =
                points.iter().map(|own| own.point.normal).sum::<DVec3>().normalize_or_zero();
            self.means.normals += outer(normal * weight, normal);
        }
    }

    /// What users read of a cell that is as it is `now`.
    pub fn report(&self, bodies: &Bodies, now: &CellState) -> CellReport {
        let (sample, extras, Means { stress, normals }) =
            (Sample::of(bodies), &bodies.extras, self.means);
        let across = extras.plane_normal.unwrap_or_default();
        let (lengths, dimensions) =
            (extras.cell.period() + across * sample.thickness, 3.0 - across.element_sum());
        let (pressure, pairs) = (trace(stress) / dimensions, trace(normals));
        let deviator = stress - DMat3::from_diagonal(1.0 - across) * pressure;
        let [xy, xz, yz] = extras.cell.tilts().to_array();
        // With no body or no contact, the quotients are zero.
        let per = |total: f64| if total > 0.0 { 1.0 / total } else { 0.0 };
        CellReport {
            lengths: lengths.into(),
            tilts: [xy, yz, xz],
            strain: components(now.strain),
            stress: components(stress),
            pressure,
            deviator: norm(deviator) * (dimensions / (dimensions - 1.0)).sqrt(),
            fabric: components(normals * per(pairs)),
            coordination: 2.0 * pairs * per(bodies.totals.count as f64),
            solid_fraction: sample.volume * per(lengths.element_product()),
            work: self.work,
            at_max_rate: self.at_max_rate(now.rate),
        }
    }

    /// A component of a `rate` that is at the limit which the last kick set for a held stress.
    fn at_max_rate(&self, rate: DMat3) -> Option<Component> {
        let ([least, most], rates) = (self.response.bounds.map(components), components(rate));
        Component::ALL.into_iter().find(|&component| {
            let k = component as usize;
            let is_near = |limit: f64| rates[k] / limit > tuning::AT_MAX_RATE;
            least[k] < most[k] && (is_near(least[k]) || is_near(most[k]))
        })
    }
}

/// `Σ m v ⊗ v` over the bodies, with their velocities less that of their centre of mass, in J.
fn momentum_flux(bodies: &Bodies) -> DMat3 {
    let add = |a: (DMat3, DVec3), b: (DMat3, DVec3)| (a.0 + b.0, a.1 + b.1);
    let of_body = |body: &BodyState| {
        let momentum = body.velocity * body.mass;
        (outer(momentum, body.velocity), momentum)
    };
    let none = (DMat3::ZERO, DVec3::ZERO);
    let tiles = bodies.map_tiles(|_, tile| {
        tile.iter().filter(|body| body.is_free()).map(of_body).fold(none, add)
    });
    let (flux, momentum) = tiles.into_iter().fold(none, add);
    flux - outer(momentum, momentum / bodies.totals.mass.max(f64::MIN_POSITIVE))
}
