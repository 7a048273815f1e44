//! Rows that act in parallel along one direction, such as the motor, the friction and the damper of a joint. They are
//! reduced to one equation, so the factor is no larger for them.
//!
//! Each free row obeys `u + bᵢ + cᵢ λᵢ = 0`, where `u = J Δv` is the velocity of the direction. Let row 0, the *lead*,
//! be the one with the least compliance, and let `H` be the impulse of the rows that are held at a bound. Then
//!
//! ```text
//! λᵢ = (b₀ − bᵢ + c₀ λ₀) / cᵢ
//! λ₀ = s (Λ − K)                   s = 1 / (1 + c₀ Σ 1 / cᵢ),  K = H + Σ (b₀ − bᵢ) / cᵢ
//! u + (b₀ − s c₀ K) + s c₀ Λ = 0
//! ```
//!
//! where `Λ` is the sum of all the impulses. None of this divides by `c₀`, so the lead may be rigid.

use super::node::Place;
use crate::constraint::Row;
use cairnsim_tuning::articulations as tuning;
use std::ops::Range;

/// A row, and what a solve has found of it.
#[derive(Clone)]
pub(super) struct RowState {
    pub row: Row,
    /// The index of its group.
    pub group: usize,
    pub is_bounded: bool,
    /// Whether it is held at a bound.
    pub is_held: bool,
    /// What the last sweep added to the impulse, NNCG's extrapolation included.
    pub step: f64,
    /// The compliance that the factor adds to its own.
    regularisation: f64,
    /// `1 / cᵢ`. It is zero for the lead, for a held row, and for a rigid row that the lead makes redundant.
    weight: f64,
    /// `bᵢ` in the present linear solve.
    bias: f64,
}

impl RowState {
    #[inline(always)]
    pub fn new(row: Row, group: usize) -> Self {
        let is_bounded = row.bounds != Row::UNBOUNDED;
        let (step, regularisation, weight, bias) = Default::default();
        let mut own =
            Self { row, group, is_bounded, is_held: false, step, regularisation, weight, bias };
        if is_bounded {
            own.clamp();
            own.is_held = own.is_near_bound();
        }
        own
    }

    /// Brings the impulse within its bounds.
    #[inline(always)]
    pub fn clamp(&mut self) {
        let Row { bounds: [low, high], impulse, .. } = &mut self.row;
        *impulse = impulse.max(*low).min(*high);
    }

    #[inline(always)]
    pub fn is_near_bound(&self) -> bool {
        (self.row.impulse - self.bound()).abs() <= tuning::AT_BOUND * self.row.impulse.abs()
    }

    /// The bound that is nearer to the impulse.
    #[inline(always)]
    pub fn bound(&self) -> f64 {
        let Row { bounds: [low, high], impulse, .. } = self.row;
        if impulse - low <= high - impulse { low } else { high }
    }

    /// The compliance that it has in the factor.
    #[inline(always)]
    fn compliance(&self) -> f64 {
        self.row.compliance + self.regularisation
    }
}

/// The rows along one direction.
#[derive(Clone)]
pub(super) struct Group {
    pub place: Place,
    /// Their indices among the articulation's rows.
    pub rows: Range<usize>,
    /// The index of the lead among the articulation's rows, unless all are held.
    pub lead: Option<usize>,
    /// The direction's diagonal, in 1/kg.
    pub diagonal: f64,
    /// `c₀`.
    lead_compliance: f64,
    /// `s`.
    share: f64,
    /// `b₀` in the present linear solve.
    lead_bias: f64,
    /// `K` in that solve. It is the sum of the impulses if the lead has none.
    pub known: f64,
}

impl Group {
    #[inline(always)]
    pub fn new(place: Place, first: usize) -> Self {
        let (diagonal, lead_compliance, share, lead_bias, known) = Default::default();
        let rows = first..first;
        Self { place, rows, lead: None, diagonal, lead_compliance, share, lead_bias, known }
    }

    /// Chooses the lead among the rows that are free now.
    #[inline(always)]
    pub fn choose_lead(&mut self, rows: &mut [RowState], diagonal: f64) {
        let (mut lead, mut least) = (None, f64::INFINITY);
        for (own, k) in rows[self.rows.clone()].iter_mut().zip(self.rows.start..) {
            own.regularisation =
                if own.is_bounded { tuning::BOUNDED_ROW_COMPLIANCE * diagonal } else { 0.0 };
            if !own.is_held && own.compliance() < least {
                (lead, least) = (Some(k), own.compliance());
            }
        }
        let mut sum = 0.0;
        for (own, k) in rows[self.rows.clone()].iter_mut().zip(self.rows.start..) {
            let follows = !own.is_held
                && lead != Some(k)
                && own.compliance() > tuning::REDUNDANT_PIVOT * diagonal;
            own.weight = if follows { 1.0 / own.compliance() } else { 0.0 };
            sum += own.weight;
        }
        (self.lead, self.diagonal) = (lead, diagonal);
        self.lead_compliance = if lead.is_some() { least } else { 0.0 };
        self.share = 1.0 / (1.0 + self.lead_compliance * sum);
    }

    /// The compliance of the one equation.
    #[inline(always)]
    pub fn compliance(&self) -> f64 {
        self.share * self.lead_compliance
    }

    /// Puts the held rows at their bounds, and returns the bias of the one equation. The regularisation acts only on
    /// the change of an impulse, so repeated solves remove its error.
    #[inline(always)]
    pub fn reduce(&mut self, rows: &mut [RowState]) -> f64 {
        let mut held = 0.0;
        for own in &mut rows[self.rows.clone()] {
            if own.is_held {
                own.row.impulse = own.bound();
                held += own.row.impulse;
            }
            own.bias = own.row.bias - own.regularisation * own.row.impulse;
        }
        self.reduce_biases(rows, held)
    }

    /// Gives the rows the impulses that add up to `total`, after [`Self::reduce`].
    #[inline(always)]
    pub fn divide(&self, rows: &mut [RowState], total: f64) {
        for (own, k) in rows[self.rows.clone()].iter_mut().zip(self.rows.start..) {
            if !own.is_held {
                own.row.impulse = self.part(own, k, total);
            }
        }
    }

    /// The bias of the one equation for the changes of impulse that cancel these `errors` of all rows' velocities.
    #[inline(always)]
    pub fn reduce_errors(&mut self, rows: &mut [RowState], errors: &[f64]) -> f64 {
        for (own, error) in rows[self.rows.clone()].iter_mut().zip(&errors[self.rows.clone()]) {
            own.bias = *error;
        }
        self.reduce_biases(rows, 0.0)
    }

    /// Writes those changes, which add up to `total`, after [`Self::reduce_errors`].
    #[inline(always)]
    pub fn divide_change(&self, rows: &[RowState], total: f64, changes: &mut [f64]) {
        for k in self.rows.clone() {
            changes[k] = if rows[k].is_held { 0.0 } else { self.part(&rows[k], k, total) };
        }
    }

    /// `Σ 1 / cᵢ` over the free rows but for row `k`, in kg.
    pub fn mass_beside(&self, rows: &[RowState], k: usize) -> f64 {
        let others = self.rows.clone().filter(|&other| other != k && !rows[other].is_held);
        others.map(|other| 1.0 / rows[other].compliance()).sum()
    }

    #[inline(always)]
    fn reduce_biases(&mut self, rows: &[RowState], held: f64) -> f64 {
        (self.lead_bias, self.known) = (self.lead.map_or(0.0, |lead| rows[lead].bias), held);
        for own in rows[self.rows.clone()].iter().filter(|own| own.weight != 0.0) {
            self.known += (self.lead_bias - own.bias) * own.weight;
        }
        self.lead_bias - self.compliance() * self.known
    }

    /// The part of a `total` impulse that goes to the free row `own`, whose index is `k`.
    #[inline(always)]
    fn part(&self, own: &RowState, k: usize, total: f64) -> f64 {
        let lead = self.share * (total - self.known);
        match self.lead == Some(k) {
            true => lead,
            false => (self.lead_bias - own.bias + self.lead_compliance * lead) * own.weight,
        }
    }
}
