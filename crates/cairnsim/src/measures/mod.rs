//! Measures at work. They read the state, and write only their own sums.

mod bulk;
mod census;
mod wall;

use crate::base::error::{Result, direction, finite, invalid, span};
use crate::base::ids::OutletId;
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::model::measure::{Field, Measure, Subject};
use crate::model::region::Region;
use crate::physics::contact_record::ContactRecord;
use bulk::Bulk;
use census::{Crossing, Mixing, Residence};
use glam::{DVec3, UVec3};
use wall::Wall;

/// Visits the contacts of a solve.
type ContactRecords<'a> = &'a dyn Fn(&mut dyn FnMut(&ContactRecord));

const MAX_CELLS: usize = 1_000_000;

#[derive(Clone)]
enum Kind {
    Flow(Crossing),
    Bulk(Bulk),
    Wall(Wall),
    Mixing(Mixing),
    Residence(Residence),
}

#[derive(Clone)]
pub(crate) struct Accumulator {
    kind: Kind,
    active: [f64; 2],
    /// Whether this step counts.
    pub is_on: bool,
    /// All that it has gathered over the run. Each kind says what these are.
    pub sums: Vec<f64>,
}

/// The box of a region, cut into cells.
#[derive(Clone, Copy)]
struct Grid {
    origin: DVec3,
    spacing: DVec3,
    counts: UVec3,
}

impl Grid {
    fn new(region: &Region, cells: [usize; 3], bodies: &Bodies) -> Result<Self> {
        let count = cells.iter().try_fold(1_usize, |product, &count| product.checked_mul(count));
        if !count.is_some_and(|count| (1..=MAX_CELLS).contains(&count)) {
            return invalid("cells", format!("is {cells:?}; give 1 to {MAX_CELLS} cells in all"));
        }
        let ([low, high], counts) =
            (region.bounds_in(&bodies.extras.cell).0, UVec3::from(cells.map(|n| n as u32)));
        Ok(Self { origin: low, spacing: (high - low) / counts.as_dvec3(), counts })
    }

    fn len(&self) -> usize {
        self.counts.element_product() as usize
    }

    fn number(&self, cell: UVec3) -> usize {
        (cell.x + self.counts.x * (cell.y + self.counts.y * cell.z)) as usize
    }
}

impl Accumulator {
    pub fn new(Measure { subject, active }: Measure, bodies: &Bodies) -> Result<Self> {
        let kind = match subject {
            Subject::Flow { point, normal, within } => {
                let (point, normal) = (finite("position", point)?, direction("normal", normal)?);
                Kind::Flow(Crossing { point, normal, within })
            }
            Subject::Bulk(region, cells) => Kind::Bulk(Bulk::new(region, cells, bodies)?),
            Subject::Wall(body) => Kind::Wall(Wall::new(body, bodies)?),
            Subject::Mixing(material, region, cells) => {
                Kind::Mixing(Mixing { grid: Grid::new(&region, cells, bodies)?, material, region })
            }
            Subject::Residence(outlet) => Kind::Residence(Residence(outlet)),
        };
        let sums = match &kind {
            Kind::Flow(_) => 2,
            Kind::Bulk(bulk) => bulk.sums(),
            Kind::Wall(wall) => wall.sums(),
            Kind::Mixing(_) => 0,
            Kind::Residence(_) => Residence::HEAD,
        };
        Ok(Self { kind, active: span("active", active)?, is_on: false, sums: vec![0.0; sums] })
    }

    /// Whether it could have gathered these.
    pub fn fits(&self, sums: &[f64]) -> bool {
        sums.len() == self.sums.len()
            || matches!(self.kind, Kind::Residence(_)) && sums.len() > self.sums.len()
    }

    /// Before a step whose middle is at `time`.
    pub fn begin(&mut self, time: f64) {
        self.is_on = (self.active[0]..self.active[1]).contains(&time);
        match &mut self.kind {
            Kind::Bulk(bulk) => bulk.now = Default::default(),
            Kind::Wall(wall) => wall.now = Default::default(),
            _ => {}
        }
    }

    /// The slots of the bodies whose contacts it needs.
    pub fn felt(&self, bodies: &Bodies) -> Vec<u32> {
        match &self.kind {
            Kind::Bulk(bulk) if self.is_on => bulk.felt(bodies),
            Kind::Wall(wall) if self.is_on => wall.slot(bodies).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// After a solve that stands for `span` seconds, which is `share` of the step.
    pub fn feel(&mut self, bodies: &Bodies, touches: ContactRecords, [span, share]: [f64; 2]) {
        match &mut self.kind {
            Kind::Bulk(bulk) if self.is_on => {
                bulk.feel(bodies, touches, [span, share], &mut self.sums)
            }
            Kind::Wall(wall) if self.is_on => {
                wall.feel(bodies, touches, [span, share], &mut self.sums)
            }
            _ => {}
        }
    }

    /// After the move of a substep.
    pub fn follow(&mut self, bodies: &Bodies) {
        if let (Kind::Flow(crossing), true) = (&self.kind, self.is_on) {
            crossing.follow(bodies, &mut self.sums);
        }
    }

    /// A body leaves, having lived between these `times`.
    pub fn see_off(&mut self, outlet: OutletId, body: &BodyState, times: [f64; 2]) {
        if self.is_on && matches!(self.kind, Kind::Residence(Residence(own)) if own == outlet) {
            Residence::add(body, times, &mut self.sums);
        }
    }

    pub fn readings(&self, bodies: &Bodies) -> Vec<(&'static str, f64)> {
        match &self.kind {
            Kind::Flow(_) => vec![("count", self.sums[0]), ("mass", self.sums[1])],
            Kind::Bulk(bulk) => bulk.readings(),
            Kind::Wall(wall) => wall.readings(&self.sums),
            Kind::Mixing(mixing) => vec![("mixing_index", mixing.index(bodies))],
            Kind::Residence(_) => Residence::readings(&self.sums),
        }
    }

    pub fn field(&self, bodies: &Bodies) -> Option<Field> {
        match &self.kind {
            // A mean over no time would pass for a field of zeros.
            Kind::Bulk(_) | Kind::Wall(_) if self.sums.first() == Some(&0.0) => None,
            Kind::Bulk(bulk) => bulk.field(&self.sums),
            Kind::Wall(wall) => Some(wall.field(bodies, &self.sums)),
            Kind::Residence(_) => Some(Residence::field(&self.sums)),
            _ => None,
        }
    }
}
