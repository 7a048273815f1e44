//! The error in time of one small island, and its verdict. Both follow from what each of its bodies did, so any rank
//! can find them. `backend/accuracy.rs` explains the measure.

use crate::backend::accuracy::{TimeError, chaotic_length, length_of_motion};
use crate::base::ids::BodyId;
use crate::bodies::filter::Filter;
use crate::bodies::record::Verdict;
use cairnsim_collide::BoundingSphere;
use cairnsim_tuning::accuracy as tuning;
use cairnsim_tuning::direct::MIN_MASS_RATIO;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Sums over some bodies that tell whether forces or impulses changed their velocities. All are squares of
/// accelerations, in m²/s⁴.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Evidence {
    pub surprise: f64,
    /// The product of the surprise with the acceleration in the body's history.
    pub along_history: f64,
    pub history: f64,
    pub prescribed: f64,
    /// The square of the difference between this surprise and the last.
    pub novelty: f64,
}

impl Evidence {
    fn combine(&mut self, other: Self, f: impl Fn(f64, f64) -> f64) {
        self.surprise = f(self.surprise, other.surprise);
        self.along_history = f(self.along_history, other.along_history);
        self.history = f(self.history, other.history);
        self.prescribed = f(self.prescribed, other.prescribed);
        self.novelty = f(self.novelty, other.novelty);
    }

    /// A force can be new, end or double from one substep to the next, or change by the acceleration `allowed`. An
    /// impulse over a substep is far larger, and does not recur. `recurrences` counts how often this surprise
    /// has, and `required` how often that of a force must.
    #[inline]
    pub fn verdict(self, allowed: f64, recurrences: u8, required: u32) -> Verdict {
        let size = self.surprise.sqrt();
        let allowed = allowed.max(tuning::FORCE_CHANGE * self.prescribed.sqrt());
        let recurs = self.novelty <= tuning::RECURRENCE_TOLERANCE.powi(2) * self.surprise;
        match recurs {
            _ if self.surprise
                <= size * allowed
                    + (1.0 + tuning::RECURRENCE_TOLERANCE) * self.along_history.abs() =>
            {
                Verdict::Forced
            }
            true if u32::from(recurrences) + 1 >= required => Verdict::Forced,
            true => Verdict::Recurring,
            false => Verdict::Impulsive,
        }
    }
}

/// What one body did in the substep.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Sample {
    pub evidence: Evidence,
    /// The bound on its error in position, in m.
    pub error: f64,
    /// The higher of its speeds before and after, in m/s.
    pub speed: f64,
}

/// A body of a small island.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Member {
    pub id: BodyId,
    pub filter: Filter,
    pub sample: Sample,
    /// In kg.
    pub mass: f64,
    /// Its bounding sphere after the move.
    pub sphere: BoundingSphere,
    /// Its position before the move, in m.
    pub start: DVec3,
    /// The square of its expected acceleration, in m²/s⁴.
    pub expected: f64,
    /// The acceleration from its forces of short range, whose work must be resolved, in m/s².
    pub short_range: f64,
    /// The length on which its arrangement among many is decided, in m.
    pub grain_length: f64,
    /// The least length of its motion, in m. It is zero unless motors drive it.
    pub driven_length: f64,
    /// Its largest error over its tolerance that no mean may hide.
    pub unaveraged: f64,
    /// Its error in position from a jump of friction that may come before the substep ends, in m. It is
    /// `None` unless it is near such a jump.
    pub coming_error: Option<f64>,
    /// Whether it has made no substep yet, and a trial solve has given it an acceleration.
    pub has_guessed: bool,
    pub recurrences: u8,
    pub has_started: bool,
    pub has_struck: bool,
    pub is_jointed: bool,
    pub is_bonded: bool,
}

impl Member {
    /// The acceleration that sets the length of its motion, in m/s². Besides the expected one, it takes in a surprise
    /// that may prove to be a force.
    fn acceleration(&self, verdict: Verdict) -> f64 {
        let may_be_force = verdict != Verdict::Impulsive || !self.has_started;
        let surprise = if may_be_force { self.sample.evidence.surprise } else { 0.0 };
        self.expected.max(surprise).sqrt().max(self.short_range)
    }

    /// Whether the acceleration of its first substep may be that of an impulse. That of a body at rest is not.
    pub fn may_be_struck(&self) -> bool {
        self.has_guessed
            && self.expected > tuning::MIN_FIRST_ACCELERATION.powi(2) * self.sample.evidence.history
    }

    /// Whether it may be judged with the bulk, if many like it are near.
    pub fn is_grain(&self) -> bool {
        !self.is_jointed && !self.is_bonded
    }
}

/// The judgement of one small island.
#[derive(Clone, Copy)]
pub(super) struct Judgement {
    pub error: TimeError,
    /// Its error over the looser tolerance that it has in a crowd.
    pub grain_ratio: f64,
    pub verdict: Verdict,
    /// The highest speed of its bodies, in m/s.
    pub speed: f64,
    /// The kinetic energy of the velocities that surprise it, in J. By Carnot's theorem an inelastic impact loses that.
    pub impact_energy: f64,
    /// Whether it exceeds its tolerance, but is in a crowd, and so is judged as grains are.
    pub is_crowded: bool,
}

impl Judgement {
    pub fn is_inaccurate(&self) -> bool {
        self.error.ratio() > 1.0 && !self.is_crowded
    }

    /// Whether it is in a crowd, and is inaccurate even as a grain.
    pub fn joins_bulk(&self) -> bool {
        self.is_crowded && self.grain_ratio > 1.0
    }

    /// That of a body that touches nothing and has no error, as most falling grains do.
    pub fn of_free_flight(speed: f64, has_started: bool) -> Self {
        // A smooth start would be corrected by its surprise, which here is only rounding.
        let verdict = if has_started { Verdict::Smooth } else { Verdict::Forced };
        Self {
            error: TimeError::default(),
            grain_ratio: 0.0,
            verdict,
            speed,
            impact_energy: 0.0,
            is_crowded: false,
        }
    }

    /// That of an island with these `members`, in a substep of `h` seconds, at the solver's `accuracy`. The
    /// shortest substep is held to no share of that, so that only a true miss is reported.
    pub fn of(members: &[Member], (h, is_shortest): (f64, bool), accuracy: f64) -> Self {
        let (mut evidence, mut most) = (Evidence::default(), Evidence::default());
        let (mut speed, mut recurrences, mut collides) = (0.0_f64, u8::MAX, false);
        // The sums of the speeds of the bodies that have no joints, and of their squares.
        let mut sums = [0.0; 2];
        for member @ Member { sample, .. } in members {
            evidence.combine(sample.evidence, |a, b| a + b);
            most.combine(sample.evidence, f64::max);
            speed = speed.max(sample.speed);
            recurrences = recurrences.min(member.recurrences);
            collides |= member.has_struck;
            let own = if member.is_jointed { 0.0 } else { sample.speed };
            sums = [sums[0] + own, sums[1] + own * own];
        }
        let allowed = if collides { 0.0 } else { tuning::SMOOTH_CHANGE * speed / h };
        if collides {
            evidence.novelty = f64::INFINITY;
        }
        let is_steady = evidence.novelty.min(evidence.surprise.powi(2) / evidence.history)
            <= tuning::SMOOTH_FRACTION.powi(2) * evidence.surprise;
        // In the sums over many bodies, the impact of one could pass for a small change of them all.
        let is_sudden = most.surprise.sqrt()
            > allowed.max(tuning::FORCE_CHANGE * most.prescribed.sqrt())
                + (1.0 + tuning::RECURRENCE_TOLERANCE) * most.history.sqrt();
        let verdict = match evidence.verdict(allowed, recurrences, tuning::RECURRENCES) {
            Verdict::Forced if collides && is_sudden => Verdict::Impulsive,
            Verdict::Forced if !collides && is_steady => Verdict::Smooth,
            verdict => verdict,
        };
        // The effective number of moving bodies, which is their number if all move alike. Up to two are never chaotic.
        let moving = if sums[1] > 0.0 { (sums[0] * sums[0] / sums[1] - 2.0).max(0.0) } else { 0.0 };
        let acceleration = members.iter().map(|own| own.acceleration(verdict)).fold(0.0, f64::max);
        // A heavy body on a light one is costly to solve, and ever more so at shorter substeps.
        let masses = || members.iter().map(|own| own.mass);
        let mass_ratio = masses().fold(0.0, f64::max) / masses().fold(f64::INFINITY, f64::min);
        let is_cheap = members.len() <= tuning::MAX_CHEAP_ISLAND && mass_ratio <= MIN_MASS_RATIO;
        let share = match verdict {
            _ if !is_cheap || is_shortest => 1.0,
            Verdict::Smooth => tuning::CHEAP_SMOOTH_SHARE,
            _ => tuning::CHEAP_ABRUPT_SHARE,
        };
        let [mut error, mut as_grains] = [TimeError::default(); 2];
        for member in members {
            let chaos =
                if moving > 0.0 { chaotic_length(moving) * member.grain_length } else { 0.0 };
            let length = length_of_motion(member.sphere.radius, speed, acceleration);
            let length = length.max(member.driven_length);
            let is_start = verdict.is_force() && !member.has_started;
            let own = if is_start { tuning::START_WEIGHT } else { 1.0 } * member.sample.error;
            let coming =
                member.coming_error.filter(|_| is_cheap || !member.is_jointed).unwrap_or(0.0);
            let tolerance = accuracy * (share * length + chaos);
            // The substep nears a jump by single halvings, because a sudden one leaves a slip at contacts that stick.
            error.add(
                member.id,
                (own / tolerance).max((coming / tolerance).min(tuning::SMALL_ISLAND_GROWTH)),
            );
            as_grains.add(member.id, own / (accuracy * (length + chaos)));
            error.add_unaveraged(member.unaveraged);
            as_grains.add_unaveraged(member.unaveraged);
        }
        let impact_energy =
            members.iter().map(|own| 0.5 * own.mass * own.sample.evidence.surprise * h * h).sum();
        Self {
            error,
            grain_ratio: as_grains.ratio(),
            verdict,
            speed,
            impact_energy,
            is_crowded: false,
        }
    }
}
