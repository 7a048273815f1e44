//! Measures at work. They read the state, and write only their own sums.

mod bulk;
mod census;
mod wall;

use crate::backend::Touch;
use crate::error::{Result, direction, finite, invalid, span};
use crate::measure::Subject;
use crate::state::{Solid, State};
use crate::{Field, Measure, OutletId, Region};
use bulk::Bulk;
use census::{Crossing, Mixing, Residence};
use glam::{DVec3, UVec3};
use wall::Wall;

/// Visits the contacts of a solve.
type Touches<'a> = &'a dyn Fn(&mut dyn FnMut(&Touch));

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
pub(crate) struct Probe {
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
    fn new(region: &Region, cells: [usize; 3], state: &State) -> Result<Self> {
        let count = cells.iter().try_fold(1_usize, |product, &count| product.checked_mul(count));
        if !count.is_some_and(|count| (1..=MAX_CELLS).contains(&count)) {
            return invalid("cells", format!("is {cells:?}; give 1 to {MAX_CELLS} cells in all"));
        }
        let ([low, high], counts) =
            (region.bounds_in(&state.details.cell).0, UVec3::from(cells.map(|n| n as u32)));
        Ok(Self { origin: low, spacing: (high - low) / counts.as_dvec3(), counts })
    }

    fn len(&self) -> usize {
        self.counts.element_product() as usize
    }

    fn number(&self, cell: UVec3) -> usize {
        (cell.x + self.counts.x * (cell.y + self.counts.y * cell.z)) as usize
    }
}

impl Probe {
    pub fn new(Measure { subject, active }: Measure, state: &State) -> Result<Self> {
        let kind = match subject {
            Subject::Flow { point, normal, within } => {
                let (point, normal) = (finite("position", point)?, direction("normal", normal)?);
                Kind::Flow(Crossing { point, normal, within })
            }
            Subject::Bulk(region, cells) => Kind::Bulk(Bulk::new(region, cells, state)?),
            Subject::Wall(body) => Kind::Wall(Wall::new(body, state)?),
            Subject::Mixing(material, region, cells) => {
                Kind::Mixing(Mixing { grid: Grid::new(&region, cells, state)?, material, region })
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
    pub fn felt(&self, state: &State) -> Vec<u32> {
        match &self.kind {
            Kind::Bulk(bulk) if self.is_on => bulk.felt(state),
            Kind::Wall(wall) if self.is_on => wall.slot(state).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// After a solve that stands for `span` seconds, which is `share` of the step.
    pub fn feel(&mut self, state: &State, touches: Touches, [span, share]: [f64; 2]) {
        match &mut self.kind {
            Kind::Bulk(bulk) if self.is_on => {
                bulk.feel(state, touches, [span, share], &mut self.sums)
            }
            Kind::Wall(wall) if self.is_on => {
                wall.feel(state, touches, [span, share], &mut self.sums)
            }
            _ => {}
        }
    }

    /// After the move of a substep.
    pub fn follow(&mut self, state: &State) {
        if let (Kind::Flow(crossing), true) = (&self.kind, self.is_on) {
            crossing.follow(state, &mut self.sums);
        }
    }

    /// A body leaves, having lived between these `times`.
    pub fn see_off(&mut self, outlet: OutletId, body: &Solid, times: [f64; 2]) {
        if self.is_on && matches!(self.kind, Kind::Residence(Residence(own)) if own == outlet) {
            Residence::add(body, times, &mut self.sums);
        }
    }

    pub fn readings(&self, state: &State) -> Vec<(&'static str, f64)> {
        match &self.kind {
            Kind::Flow(_) => vec![("count", self.sums[0]), ("mass", self.sums[1])],
            Kind::Bulk(bulk) => bulk.readings(),
            Kind::Wall(wall) => wall.readings(&self.sums),
            Kind::Mixing(mixing) => vec![("mixing_index", mixing.index(state))],
            Kind::Residence(_) => Residence::readings(&self.sums),
        }
    }

    pub fn field(&self, state: &State) -> Option<Field> {
        match &self.kind {
            // A mean over no time would pass for a field of zeros.
            Kind::Bulk(_) | Kind::Wall(_) if self.sums.first() == Some(&0.0) => None,
            Kind::Bulk(bulk) => bulk.field(&self.sums),
            Kind::Wall(wall) => Some(wall.field(state, &self.sums)),
            Kind::Residence(_) => Some(Residence::field(&self.sums)),
            _ => None,
        }
    }
}

impl State {
    /// Calls `each` with every probe and the rest of the state.
    pub fn probe(&mut self, mut each: impl FnMut(&mut Probe, &Self)) {
        let mut probes = std::mem::take(&mut self.probes);
        probes.iter_mut().for_each(|probe| each(probe, self));
        self.probes = probes;
    }
}
