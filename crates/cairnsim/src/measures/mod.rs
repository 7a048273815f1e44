//! The accumulators that evaluate a scene's measures during a run. The step calls them at fixed points: at its
//! start, after each accepted solve, after each move, and when a body leaves. They only read the bodies and contacts,
//! so a measure changes no result. Among several ranks, the root has their sums.

mod bulk;
pub(crate) mod classes;
mod counting;
mod deposit;
mod heat;
mod profile;
pub(crate) mod rockfall;
mod spectra;
mod wall;

use crate::base::error::{Result, direction, finite, invalid, span};
use crate::base::ids::{BodyId, OutletId};
use crate::base::time::Kick;
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::model::material::Materials;
use crate::model::measure::{Field, Measure, Subject};
use crate::model::region::Region;
use crate::model::size_classes::SizeClasses;
use crate::physics::collisions::{Collision, Events};
use crate::physics::contact_record::ContactRecord;
use crate::physics::grid::Grid;
use crate::physics::heat::Gains;
use bulk::Bulk;
use cairnsim_gpu as gpu;
use counting::{Crossing, Mixing, Residence};
use deposit::Survey;
use glam::DVec3;
use heat::Heat;
use rockfall::{Accelerations, Rockfall};
use wall::Wall;

/// A function that calls its argument with each contact point of a solve. The points of a pair are consecutive.
pub(crate) type ContactRecords<'a> = &'a dyn Fn(&mut dyn FnMut(&ContactRecord));

/// The time for which the contact forces of one solve act.
#[derive(Clone, Copy)]
pub(crate) struct Interval {
    /// In s. It weights the solve in sums over the run.
    pub duration: f64,
    /// The duration as a fraction of the step. It weights the solve in means over the step.
    pub step_fraction: f64,
    /// What it adds to the time measured, in s. That is zero for the substeps that an island takes by itself.
    pub elapsed: f64,
}

#[derive(Clone)]
enum Kind {
    Flow(Crossing),
    Bulk(Bulk),
    Wall(Box<Wall>),
    Mixing(Mixing),
    Residence(Residence),
    Collisions,
    Heat(Heat),
    Rockfall(Rockfall),
    Deposit(Survey),
}

/// The state of one measure.
#[derive(Clone)]
pub(crate) struct Accumulator {
    kind: Kind,
    /// The times between which the measure is taken, in s.
    active: [f64; 2],
    /// Whether the middle of the current step lies between those times.
    pub is_active: bool,
    /// The sums over the run so far, which checkpoints hold. The type of each kind of measure gives their layout.
    pub sums: Vec<f64>,
}

/// The collisions that must be followed for a measure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wanted {
    None,
    /// Those whose bodies are hitting each other.
    Impacts,
    All,
}

impl Accumulator {
    pub fn new(
        Measure { subject, active, profile }: Measure,
        bodies: &Bodies,
        materials: &Materials,
    ) -> Result<Self> {
        if profile.is_some() && !matches!(subject, Subject::Wall(..)) {
            return invalid("profile", "is only for the measure of a wall");
        }
        let kind = match subject {
            Subject::Flow { point, normal, within } => {
                let (point, normal) = (finite("position", point)?, direction("normal", normal)?);
                Kind::Flow(Crossing { point, normal, within })
            }
            Subject::Bulk(region, cells) => Kind::Bulk(Bulk::new(region, cells, bodies)?),
            Subject::Wall(body, law) => {
                Kind::Wall(Box::new(Wall::new(body, law, profile, bodies)?))
            }
            Subject::Mixing(material, region, cells) => Kind::Mixing(Mixing {
                grid: Grid::new(&region, cells, bodies)?,
                material,
                region,
                counted: None,
            }),
            Subject::Residence(outlet) => Kind::Residence(Residence(outlet)),
            Subject::Collisions => Kind::Collisions,
            Subject::Heat(wall) => Kind::Heat(Heat::new(wall, bodies, materials)?),
            Subject::Rockfall(terrain) => Kind::Rockfall(Rockfall::new(terrain, bodies)?),
            Subject::Deposit(outline, deposit) => Kind::Deposit(Survey::new(outline, deposit)?),
        };
        let sums = match &kind {
            Kind::Flow(_) => Crossing::FIRST_ROW,
            Kind::Bulk(bulk) => bulk.sum_count(),
            Kind::Wall(wall) => wall.sum_count(),
            Kind::Mixing(_) | Kind::Rockfall(_) => 0,
            Kind::Residence(_) => Residence::FIRST_ROW,
            Kind::Collisions => spectra::FIRST_ROW,
            Kind::Heat(_) => Heat::SUM_COUNT,
            Kind::Deposit(survey) => survey.names().len(),
        };
        Ok(Self { kind, active: span("active", active)?, is_active: false, sums: vec![0.0; sums] })
    }

    /// The sums that a checkpoint holds.
    pub fn saved_sums(&self) -> Vec<f64> {
        match &self.kind {
            Kind::Rockfall(rockfall) => rockfall.sums(),
            _ => self.sums.clone(),
        }
    }

    /// Takes the `sums` of a checkpoint. Returns whether they have a length that this measure could have produced.
    pub fn restore(&mut self, mut sums: Vec<f64>) -> bool {
        if let Kind::Rockfall(rockfall) = &mut self.kind {
            return rockfall.restore(&sums).is_some();
        }
        let has_rows = |first: usize, width: usize| {
            sums.len().checked_sub(first).is_some_and(|rest| rest % width == 0)
        };
        let fits = match &self.kind {
            Kind::Flow(_) => has_rows(Crossing::FIRST_ROW, classes::SPLIT_WIDTH),
            Kind::Residence(_) => has_rows(Residence::FIRST_ROW, 1),
            Kind::Collisions => has_rows(spectra::FIRST_ROW, spectra::WIDTH),
            Kind::Wall(wall) if sums.len() == wall.third_part() => {
                sums.resize(self.sums.len(), 0.0);
                true
            }
            _ => sums.len() == self.sums.len(),
        };
        self.sums = sums;
        fits
    }

    /// The time from which it is taken, in s.
    pub fn start(&self) -> f64 {
        self.active[0]
    }

    /// Starts a step whose middle is at `time`: decides whether the measure is active, and clears its means over a
    /// step.
    pub fn begin_step(&mut self, time: f64) {
        self.is_active = (self.active[0]..self.active[1]).contains(&time);
        match &mut self.kind {
            Kind::Bulk(bulk) => bulk.step_mean = Default::default(),
            Kind::Wall(wall) => wall.step_mean = Default::default(),
            Kind::Mixing(mixing) => mixing.counted = None,
            Kind::Heat(heat) => heat.step_mean = Default::default(),
            _ => {}
        }
    }

    /// Ends a step.
    pub fn end_step(&mut self, bodies: &Bodies) {
        if let (Kind::Mixing(mixing), false) = (&mut self.kind, bodies.ranks().is_single()) {
            mixing.gather(bodies);
        } else if let Kind::Rockfall(rockfall) = &mut self.kind {
            rockfall.end_step(bodies);
        } else if let (Kind::Deposit(survey), true) = (&self.kind, self.is_active) {
            self.sums = survey.take(bodies);
        }
    }

    /// Whether it needs the contacts of bodies at rest.
    pub fn reads_contacts(&self) -> bool {
        matches!(self.kind, Kind::Bulk(_) | Kind::Wall(_) | Kind::Collisions)
    }

    /// Adds the paths of the bodies in an accepted substep, which may be one that an island takes by itself.
    pub fn on_paths(&mut self, bodies: &Bodies, accelerations: Accelerations, kick: Kick) {
        if let (Kind::Rockfall(rockfall), true) = (&mut self.kind, self.is_active) {
            rockfall.on_paths(bodies, accelerations, kick);
        }
    }

    /// The slots of the bodies whose contacts [`Self::on_contacts`] needs.
    pub fn watched_slots(&self, bodies: &Bodies) -> Vec<u32> {
        match &self.kind {
            Kind::Bulk(bulk) if self.is_active => bulk.watched_slots(bodies),
            Kind::Wall(wall) if self.is_active => wall.slot(bodies).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Adds the contact forces of an accepted solve.
    pub fn on_contacts(
        &mut self,
        (bodies, materials): (&Bodies, &Materials),
        contacts: ContactRecords,
        interval: Interval,
    ) {
        match &mut self.kind {
            Kind::Bulk(bulk) if self.is_active => {
                bulk.on_contacts(bodies, contacts, interval, &mut self.sums)
            }
            Kind::Wall(wall) if self.is_active => {
                wall.on_contacts((bodies, materials), contacts, interval, &mut self.sums)
            }
            _ => {}
        }
    }

    /// Adds the bodies' motion in an accepted substep.
    pub fn on_motion(&mut self, bodies: &Bodies, classes: &SizeClasses) {
        if let (Kind::Flow(crossing), true) = (&self.kind, self.is_active) {
            crossing.on_motion(bodies, classes, &mut self.sums);
        }
    }

    pub fn wanted_collisions(&self) -> Wanted {
        match &self.kind {
            Kind::Collisions => Wanted::All,
            Kind::Wall(wall) if wall.impact_wear.is_some() => Wanted::Impacts,
            _ => Wanted::None,
        }
    }

    /// Adds what an accepted kick has done to the collisions.
    pub fn on_collisions(&mut self, (bodies, classes): (&Bodies, &SizeClasses), events: &Events) {
        match &self.kind {
            Kind::Collisions if self.is_active => {
                let ended = at_root(bodies, events.ended.clone());
                ended.iter().for_each(|own| spectra::add(own, classes, &mut self.sums));
            }
            Kind::Wall(wall) if self.is_active => {
                wall.on_impacts(bodies, &events.begun, &mut self.sums)
            }
            _ => {}
        }
    }

    /// Adds the heat of an accepted kick.
    pub fn on_heat(&mut self, world: (&Bodies, &Materials), gains: &Gains, interval: Interval) {
        if let (Kind::Heat(heat), true) = (&mut self.kind, self.is_active) {
            heat.on_heat(world, gains, interval, &mut self.sums);
        }
    }

    /// Whether it measures at a plane or in a region that is fixed in space.
    pub fn has_place(&self) -> bool {
        matches!(self.kind, Kind::Flow(_) | Kind::Bulk(_) | Kind::Mixing(_) | Kind::Deposit(_))
    }

    /// The terrain on whose cells it keeps maps, if it does.
    pub fn terrain(&self) -> Option<BodyId> {
        if let Kind::Rockfall(rockfall) = &self.kind { Some(rockfall.terrain) } else { None }
    }

    /// Whether only the CPU can take it.
    pub fn needs_host(&self) -> bool {
        self.wanted_collisions() > Wanted::None
            || matches!(self.kind, Kind::Deposit(_))
            || matches!(&self.kind, Kind::Wall(wall) if wall.profile.is_some())
    }

    /// What a GPU must sum for this measure in the present step, if anything. `is_resident` tells whether it holds a
    /// body.
    pub fn on_gpu<'a>(
        &'a self,
        (bodies, materials, classes): (&Bodies, &Materials, &SizeClasses),
        is_resident: impl Fn(&BodyState) -> bool,
    ) -> Option<gpu::Measure<'a>> {
        match &self.kind {
            Kind::Mixing(Mixing { region, grid, material, .. }) => Some(gpu::Measure::Mixing {
                region: region.on_gpu(),
                cells: grid.on_gpu(),
                material: material.0,
            }),
            _ if !self.is_active => None,
            &Kind::Flow(Crossing { point, normal, ref within }) => {
                let everywhere = gpu::Region::between([DVec3::NEG_INFINITY, DVec3::INFINITY]);
                Some(gpu::Measure::Flow {
                    point,
                    normal,
                    within: within.as_ref().map_or(everywhere, Region::on_gpu),
                    materials: materials.all().len(),
                    sieves: classes.radii().collect(),
                })
            }
            Kind::Bulk(bulk) => Some(bulk.on_gpu(bodies)),
            Kind::Wall(wall) => wall.on_gpu(bodies, is_resident),
            Kind::Heat(heat) => Some(gpu::Measure::Heat { wall: heat.wall.map(|id| id.on_gpu()) }),
            Kind::Residence(_) | Kind::Collisions | Kind::Rockfall(_) | Kind::Deposit(_) => None,
        }
    }

    /// Adds the `bins` that a GPU has summed over a `step` of so many seconds, and counts that time. `others` are the
    /// bodies that it does not hold.
    pub fn on_bins(
        &mut self,
        bins: &[DVec3],
        step: f64,
        (others, classes): (&Bodies, &SizeClasses),
    ) {
        match &mut self.kind {
            Kind::Flow(_) => Crossing::on_bins(bins, classes, &mut self.sums),
            Kind::Bulk(bulk) => bulk.on_bins(bins, step, &mut self.sums),
            Kind::Wall(wall) => wall.on_bins(bins, step, &mut self.sums),
            Kind::Mixing(mixing) => mixing.on_bins(bins, others),
            Kind::Heat(heat) => heat.on_bins(bins, step, &mut self.sums),
            Kind::Residence(_) | Kind::Collisions | Kind::Rockfall(_) | Kind::Deposit(_) => {}
        }
    }

    /// Records that `outlet` has removed a body. `times` holds the times at which the body entered and left, in s.
    pub fn on_removal(&mut self, outlet: OutletId, body: &BodyState, times: [f64; 2]) {
        if self.is_active && matches!(self.kind, Kind::Residence(Residence(own)) if own == outlet) {
            Residence::add(body, times, &mut self.sums);
        }
    }

    /// The names and values of the measure's track, for the step that has just ended.
    pub fn readings(&self, bodies: &Bodies) -> Vec<(&'static str, f64)> {
        match &self.kind {
            Kind::Flow(_) => Crossing::readings(&self.sums),
            Kind::Bulk(bulk) => bulk.readings(),
            Kind::Wall(wall) => wall.readings(&self.sums),
            Kind::Mixing(mixing) => vec![("mixing_index", mixing.index(bodies))],
            Kind::Residence(_) => Residence::readings(&self.sums),
            Kind::Collisions => spectra::readings(&self.sums),
            Kind::Heat(heat) => heat.readings(&self.sums),
            Kind::Rockfall(rockfall) => rockfall.readings(),
            Kind::Deposit(survey) => {
                survey.names().iter().copied().zip(self.sums.clone()).collect()
            }
        }
    }

    /// The measure's values by cell, triangle, body or class over the run so far, if it has any. `open` are the
    /// collisions that go on.
    pub fn field(
        &self,
        (bodies, classes): (&Bodies, &SizeClasses),
        open: &[Collision],
    ) -> Option<Field> {
        match &self.kind {
            // The first sum is the time measured. While it is zero there is no mean, and zeros would be misleading.
            Kind::Bulk(_) | Kind::Wall(_) if self.sums.first() == Some(&0.0) => None,
            Kind::Bulk(bulk) => bulk.field(&self.sums),
            Kind::Wall(wall) => Some(wall.field(bodies, &self.sums, false)),
            Kind::Residence(_) => Some(Residence::field(&self.sums)),
            Kind::Flow(_) => Some(classes::split(&self.sums[Crossing::FIRST_ROW..], classes)),
            Kind::Collisions => {
                let open = open.iter().filter(|_| self.is_active);
                Some(spectra::field(
                    self.sums.clone(),
                    &at_root(bodies, open.copied().collect()),
                    classes,
                ))
            }
            Kind::Rockfall(rockfall) => rockfall.field(bodies),
            Kind::Mixing(_) | Kind::Heat(_) | Kind::Deposit(_) => None,
        }
    }

    /// The field of a wall, with the means since its map began.
    pub fn map(&self, bodies: &Bodies) -> Option<Field> {
        let Kind::Wall(wall) = &self.kind else { return None };
        Some(wall.field(bodies, &self.sums, true))
    }

    pub fn begin_map(&mut self) {
        if let Kind::Wall(wall) = &self.kind {
            wall.mark(&mut self.sums);
        }
    }

    pub fn profile(&self) -> Option<Field> {
        let Kind::Wall(wall) = &self.kind else { return None };
        wall.profile(&self.sums).filter(|_| self.sums[0] > 0.0)
    }
}

/// On the root, the `collisions` of all ranks in the order of their bodies.
fn at_root(bodies: &Bodies, collisions: Vec<Collision>) -> Vec<Collision> {
    let mut all = bodies.ranks().gather(collisions);
    all.sort_by_key(|own| own.bodies);
    all
}
