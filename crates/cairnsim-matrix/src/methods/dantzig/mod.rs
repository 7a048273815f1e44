//! Baraff's form of Dantzig's pivoting (1994). One force at a time is driven until its complementarity condition holds,
//! while all the conditions that held before go on holding. As in that paper, `r` is called force and `u` acceleration.
//!
//! Static friction is clamped until it meets its cone, and then follows the normal force in a fixed
//! direction, until it would do work. In 3D that direction need not end up exactly against the slip.

mod clamped;
mod factor;

use crate::scaled::cones::{BlockLaw, discs, pair};
use crate::scaled::dense::{Dense, SparseVector, add_multiple, blocked, component};
use crate::scaled::progress::Progress;
use cairnsim_solve::Method;
use cairnsim_tuning::matrix as tuning;
use clamped::{Clamp, Clamps, Owner};
use glam::DVec2;
use std::ops::Range;

/// A normal, or a row with bounds.
struct Row {
    index: usize,
    bounds: [f64; 2],
    discs: Range<usize>,
    /// Whether the row has been driven. Until then it is ignored, even if its condition happens to hold, because
    /// maintaining those conditions too would take several times the pivots.
    was_driven: bool,
}

struct Disc {
    rows: Range<usize>,
    /// The index in `rows` of its contact's normal.
    normal: usize,
    friction: f64,
    /// The direction of its force, while that force is on the surface of the friction cone.
    following: Option<DVec2>,
}

/// What ends a pivoting step. Each holds the index of a row or of a friction disc.
#[derive(Clone, Copy, PartialEq)]
enum Event {
    /// The driven acceleration reaches zero.
    Done,
    /// A row's force reaches a bound.
    AtBound(usize),
    /// The acceleration of a row at a bound reaches zero.
    Touches(usize),
    /// A disc's force reaches the surface of the friction cone.
    AtCone(usize),
    /// A sliding disc's acceleration along its force reaches zero.
    Sticks(usize),
}

struct Dantzig {
    rows: Vec<Row>,
    discs: Vec<Disc>,
    clamps: Clamps,
    forces: Vec<f64>,
    accelerations: Vec<f64>,
    tolerance: f64,
}

/// The least `s ≥ 0` at which `t + s dt` leaves the circle of radius `r + s dr`, which it starts in.
fn time_to_cone([t, dt]: [DVec2; 2], [r, dr]: [f64; 2]) -> Option<f64> {
    let (a, b) = (dt.length_squared() - dr * dr, t.dot(dt) - r * dr);
    let c = (t.length_squared() - r * r).min(0.0);
    let root = (b * b - a * c).max(0.0).sqrt();
    if b > tuning::DANTZIG_NEGLIGIBLE * r {
        (b * b >= a * c || dr < 0.0).then(|| -c / (b + root))
    } else {
        (a > tuning::DANTZIG_NEGLIGIBLE * tuning::DANTZIG_NEGLIGIBLE).then(|| (root - b) / a)
    }
}

impl Dantzig {
    fn of_disc(&self, disc: usize, values: &[f64]) -> DVec2 {
        pair(&values[self.discs[disc].rows.clone()]).into()
    }

    fn along(&self, disc: usize, direction: DVec2) -> SparseVector {
        self.discs[disc].rows.clone().zip(direction.to_array()).collect()
    }

    fn row_clamp(&self, row: usize) -> Clamp {
        let observed = vec![(self.rows[row].index, 1.0)];
        let following = self.rows[row].discs.clone().filter_map(|disc| {
            Some(self.along(disc, self.discs[disc].following? * self.discs[disc].friction))
        });
        let applied = observed.iter().copied().chain(following.flatten()).collect();
        Clamp { owner: Owner::Row(row), observed, applied }
    }

    fn disc_clamp(&self, disc: usize, direction: DVec2) -> Clamp {
        let vector = self.along(disc, direction);
        Clamp { owner: Owner::Disc(disc), observed: vector.clone(), applied: vector }
    }

    /// How far a row's acceleration is from what its force allows.
    fn violation(&self, row: usize) -> f64 {
        let Row { index, bounds: [low, high], .. } = self.rows[row];
        let (force, acceleration) = (self.forces[index], self.accelerations[index]);
        let may_act = if acceleration < 0.0 { force < high } else { force > low };
        if may_act { acceleration.abs() } else { 0.0 }
    }

    /// The next force to drive, with its direction: the row with the largest violation or, if no row has any, the disc
    /// with the largest.
    fn next(&self) -> Option<(Owner, DVec2)> {
        let worst = |count: usize, residual: &dyn Fn(usize) -> f64| {
            let residuals = (0..count).map(|k| (k, residual(k))).filter(|it| it.1 > self.tolerance);
            residuals.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
        };
        if let Some(row) = worst(self.rows.len(), &|row| self.violation(row)) {
            let sign = -self.accelerations[self.rows[row].index].signum();
            return Some((Owner::Row(row), DVec2::X * sign));
        }
        let slip = |disc: usize| self.of_disc(disc, &self.accelerations);
        let disc = worst(self.discs.len(), &|disc| match self.discs[disc].following {
            _ if self.forces[self.rows[self.discs[disc].normal].index] <= 0.0 => 0.0,
            Some(direction) => slip(disc).dot(direction),
            None => slip(disc).length(),
        })?;
        Some((Owner::Disc(disc), -slip(disc).normalize()))
    }

    /// The step length to the first event, and that event, as the forces and accelerations change at the rates `df` and
    /// `da`.
    fn first_event(&self, driven: &Clamp, [df, da]: &[Vec<f64>; 2]) -> Option<(f64, Event)> {
        let (f, a) = (&self.forces, &self.accelerations);
        let (mut first, least) =
            (None, tuning::DANTZIG_NEGLIGIBLE * df.iter().fold(1.0, |most, x| x.abs().max(most)));
        let mut note = |time: f64, event| {
            if first.is_none_or(|(first, _)| time.max(0.0) < first) {
                first = Some((time.max(0.0), event));
            }
        };
        let (value, rate) = (component(&driven.observed, a), component(&driven.observed, da));
        if value.abs() <= self.tolerance {
            return Some((0.0, Event::Done));
        } else if rate * value.signum() < -tuning::DANTZIG_NEGLIGIBLE {
            note(-value / rate, Event::Done);
        }
        for (row, &Row { index: k, bounds: [low, high], .. }) in self.rows.iter().enumerate() {
            let bound = if df[k] < 0.0 { low } else { high };
            if df[k].abs() > least && bound.is_finite() {
                note((bound - f[k]) / df[k], Event::AtBound(row));
            }
            let inward = f64::from(f[k] <= low) - f64::from(f[k] >= high);
            let is_met =
                self.rows[row].was_driven && df[k] == 0.0 && inward * a[k] >= -self.tolerance;
            if is_met && inward * da[k] < -least {
                note(-a[k] / da[k], Event::Touches(row));
            }
        }
        for (disc, &Disc { normal, friction, following, .. }) in self.discs.iter().enumerate() {
            let limit = [f, df].map(|values| friction * values[self.rows[normal].index]);
            match following {
                Some(direction) => {
                    let [work, rate] = [a, da].map(|it| self.of_disc(disc, it).dot(direction));
                    if rate > least && work <= self.tolerance {
                        note(-work / rate, Event::Sticks(disc));
                    }
                }
                None => {
                    let force = [f, df].map(|values| self.of_disc(disc, values));
                    if force != [DVec2::ZERO; 2] {
                        time_to_cone(force, limit)
                            .into_iter()
                            .for_each(|it| note(it, Event::AtCone(disc)));
                    }
                }
            }
        }
        first
    }

    /// Makes a disc's force follow its normal force in this `direction`, or stops that. The normal's clamp is made
    /// again, because its column includes the friction that follows it.
    fn set_following(&mut self, disc: usize, direction: Option<DVec2>) {
        let normal = self.discs[disc].normal;
        self.clamps.release(Owner::Disc(disc));
        if self.discs[disc].following != direction {
            self.discs[disc].following = direction;
            if self.clamps.release(Owner::Row(normal)) {
                self.clamps.add(self.row_clamp(normal));
            }
        }
    }

    /// Updates the clamped set for an `event`. Returns whether that ends the drive of `driven`.
    fn apply_event(&mut self, event: Event, driven: Clamp, df: &[f64]) -> bool {
        match event {
            Event::Done => _ = self.clamps.add(driven.clone()),
            Event::AtBound(row) => {
                let Row { index, bounds, .. } = self.rows[row];
                self.forces[index] = bounds[usize::from(df[index] > 0.0)];
                self.clamps.release(Owner::Row(row));
                for disc in self.rows[row].discs.clone() {
                    self.set_following(disc, None);
                    self.forces[self.discs[disc].rows.clone()].fill(0.0);
                }
                let mut owners = self.rows[row].discs.clone().map(Owner::Disc);
                return driven.owner == Owner::Row(row) || owners.any(|it| it == driven.owner);
            }
            Event::Touches(row) => {
                if !self.clamps.add(self.row_clamp(row)) {
                    // The row depends on those already clamped. A small violation makes it get a drive of its own
                    // later.
                    let index = self.rows[row].index;
                    let inward =
                        if self.forces[index] <= self.rows[row].bounds[0] { 1.0 } else { -1.0 };
                    self.accelerations[index] = -2.0 * inward * self.tolerance;
                }
            }
            Event::AtCone(disc) => {
                let [force, rate] = [&self.forces[..], df].map(|values| self.of_disc(disc, values));
                self.set_following(disc, force.try_normalize().or(rate.try_normalize()));
                return driven.owner == Owner::Disc(disc);
            }
            Event::Sticks(disc) => {
                let direction = self.discs[disc].following.unwrap_or(DVec2::X);
                self.set_following(disc, None);
                self.clamps.add(self.disc_clamp(disc, direction));
            }
        }
        event == Event::Done
    }

    /// Drives one force after another until all conditions hold. If no event ever ends a drive, returns the ray on
    /// which the forces grow.
    fn drive(&mut self, go_on: &mut impl FnMut() -> bool) -> Option<Vec<f64>> {
        while let Some((owner, direction)) = self.next() {
            self.clamps.release(owner);
            if let Owner::Row(row) = owner {
                self.rows[row].was_driven = true;
            } else if let Owner::Disc(disc) = owner {
                self.set_following(disc, None);
                if self.discs[disc].rows.len() == 2 {
                    self.clamps.add(self.disc_clamp(disc, direction.perp()));
                }
            }
            loop {
                if !go_on() {
                    return None;
                }
                let (driven, sign) = match owner {
                    Owner::Row(row) => (self.row_clamp(row), direction.x),
                    Owner::Disc(disc) => (self.disc_clamp(disc, direction), 1.0),
                };
                let rates = self.clamps.direction(&driven.applied, sign);
                let Some((time, event)) = self.first_event(&driven, &rates) else {
                    return rates.into_iter().next();
                };
                add_multiple(&mut self.forces, time, &rates[0]);
                add_multiple(&mut self.accelerations, time, &rates[1]);
                if self.apply_event(event, driven, &rates[0]) {
                    break;
                }
            }
        }
        None
    }
}

/// What Dantzig's method reports besides its forces.
pub(crate) struct Report {
    /// The number of multiplications that it made.
    pub operations: u64,
    /// The direction in which the forces grow without bound, if they do.
    pub ray: Option<Vec<f64>>,
}

/// Runs Dantzig's method from zero forces.
pub(crate) fn pivot<const D: usize>(progress: &mut Progress<D>) -> Report {
    progress.method = Method::Dantzig;
    let problem = progress.problem;
    let (mut rows, mut all) = (Vec::new(), Vec::new());
    for (index, block) in (0..).step_by(D).zip(problem.blocks) {
        match *block {
            BlockLaw::Rows(bounds) => {
                rows.extend((0..D).map(|k| Row {
                    index: index + k,
                    bounds: bounds[k],
                    discs: 0..0,
                    was_driven: false,
                }));
            }
            BlockLaw::Contact { friction, .. } => {
                let (first, normal) = (all.len(), rows.len());
                all.extend(discs(D).filter(|(disc, _)| friction[*disc] > 0.0).map(
                    |(disc, own)| {
                        let rows = index + own.start..index + own.end;
                        Disc { rows, normal, friction: friction[disc], following: None }
                    },
                ));
                rows.push(Row {
                    index,
                    bounds: [0.0, f64::INFINITY],
                    discs: first..all.len(),
                    was_driven: false,
                });
            }
        }
    }
    let forces = problem.admissible(&problem.zeros());
    let accelerations = problem.velocities(&forces);
    let residuals = problem.residuals(&forces, &accelerations, 0.0);
    let worst =
        residuals.as_flattened().iter().fold(1e-150, |most, residual| residual.abs().max(most));
    let mut dantzig = Dantzig {
        rows,
        discs: all,
        clamps: Clamps::new(Dense::of(&problem)),
        forces: forces.into_flattened(),
        accelerations: accelerations.into_flattened(),
        tolerance: tuning::DANTZIG_TOLERANCE * worst,
    };
    // With friction, the method is not proved to terminate, so its pivots are limited.
    let last = progress.iterations
        + tuning::PIVOTS_BASE
        + tuning::PIVOTS_PER_VARIABLE * dantzig.forces.len();
    let ray = dantzig.drive(&mut || {
        progress.iterations += 1;
        progress.iterations < last && !progress.is_late()
    });
    progress.offer(&problem.admissible(&blocked(&dantzig.forces)));
    Report { operations: dantzig.clamps.factor.operations, ray }
}
