//! The energy balance of a run: the work that went in, what each law took, and the remainder, which is numerical.

use cairnsim::{Energy, Work, World};
use serde::{Deserialize, Serialize};

/// The least energy that counts as having changed hands, as the height by which it would lift every body, in radii.
/// Without it, the balance of a scene at rest would compare one rounding error with another.
const LEAST_LIFT: f64 = 0.01;

/// The least remainder that is a miss, as such a height.
const NOTABLE_LIFT: f64 = 0.1;

/// The error of the balance that is a miss. Its terms are themselves good to about one percent.
const TOLERANCE: f64 = 0.05;

/// The balance so far, in J. It is stored in checkpoints.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Balance {
    /// The total energy when the balance began.
    initial: f64,
    /// The total energy now.
    present: f64,
    pub work: Work,
    /// The work of the walls in the last step. Half a step of it is not yet counted.
    last_of_walls: f64,
    /// The sum over the steps of the size of each work that went in or came back out.
    gross_work: f64,
    /// The greatest kinetic energy.
    peak_kinetic: f64,
    /// The least and the greatest potential energy, less what bodies had brought in by then.
    potential: [f64; 2],
}

impl Balance {
    /// A balance that begins with this `energy`.
    pub fn new(energy: Energy) -> Self {
        let (initial, potential) = (energy.total(), [energy.potential; 2]);
        Self {
            initial,
            present: initial,
            work: Work::default(),
            last_of_walls: 0.0,
            gross_work: 0.0,
            peak_kinetic: energy.kinetic,
            potential,
        }
    }

    /// Takes in the `work` of a step, and the `energy` at its end.
    pub fn add(&mut self, work: Work, energy: Energy) {
        self.work += work;
        self.gross_work += work.inputs().map(|term| term.1.abs()).sum::<f64>() - work.flows.abs();
        (self.present, self.last_of_walls) = (energy.total(), work.walls);
        self.peak_kinetic = self.peak_kinetic.max(energy.kinetic);
        let potential = energy.potential - self.work.flows;
        self.potential = [self.potential[0].min(potential), self.potential[1].max(potential)];
    }

    /// Takes in a program's edits between two steps, which have left this `energy`. The next step will report `flows`
    /// of the change by itself. The rest counts as a flow too: as if the bodies had left, and entered as they now are.
    pub fn add_edits(&mut self, energy: Energy, flows: f64) {
        self.work.flows += energy.total() - flows - self.present;
        self.present = energy.total() - flows;
        self.peak_kinetic = self.peak_kinetic.max(energy.kinetic);
    }

    /// The energy that the method has added.
    pub fn remainder(&self) -> f64 {
        self.present - self.initial - self.work.net()
    }

    /// The energy that changed hands: the largest of the peak kinetic energy, the range of the potential energy, the
    /// work and the losses. What bodies carry in and out is left out, since its size depends on the origin.
    pub fn exchanged(&self, world: &World) -> f64 {
        let losses = self.work.losses().map(|term| term.1.abs()).sum();
        let range = self.potential[1] - self.potential[0];
        [self.peak_kinetic, range, self.gross_work, losses]
            .into_iter()
            .fold(LEAST_LIFT * lifting_energy(world), f64::max)
    }

    /// The size of the remainder, over the energy that changed hands.
    pub fn error(&self, world: &World) -> f64 {
        let remainder = self.remainder().abs();
        if remainder == 0.0 { 0.0 } else { remainder / self.exchanged(world).max(remainder) }
    }

    /// Whether the remainder is a miss: a large share of the energy that changed hands, and enough to move the bodies.
    pub fn is_off(&self, world: &World) -> bool {
        let least = || lifting_energy(world) * NOTABLE_LIFT + self.last_of_walls.abs();
        // The first test needs no sum over the bodies.
        self.remainder().abs() > TOLERANCE * self.peak_kinetic.max(self.gross_work)
            && self.error(world) > TOLERANCE
            && self.remainder().abs() > least()
    }

    /// The names of its columns in `steps.csv`, each with its value.
    pub fn columns(&self) -> impl Iterator<Item = (String, f64)> + use<> {
        let inputs = self.work.inputs().map(|(name, value)| (format!("work_{name}"), value));
        let losses = self.work.losses().map(|(name, value)| (format!("loss_{name}"), value));
        inputs.chain(losses).chain([("energy_remainder".into(), self.remainder())])
    }

    /// The values of [`Self::columns`].
    pub fn values(&self) -> impl Iterator<Item = f64> + use<> {
        self.work.inputs().chain(self.work.losses()).map(|term| term.1).chain([self.remainder()])
    }
}

/// The energy that lifts every free body by its radius. Without gravity, it is that which would move each by a
/// hundredth of its radius in the time so far.
fn lifting_energy(world: &World) -> f64 {
    let weight = world.gravity().iter().map(|part| part * part).sum::<f64>().sqrt();
    let rate = if world.time() > 0.0 { 0.01 / world.time() } else { 0.0 };
    let [linear, square] = world.size_moments();
    if weight > 0.0 { weight * linear } else { 0.5 * rate * rate * square }
}
