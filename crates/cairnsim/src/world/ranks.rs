//! One world on several processes, or *ranks*.
//!
//! Every rank builds the world by the same calls, and [spreads](World::spread) it before its particles are added. The
//! root then uses it as any other, while the others [serve](World::serve) its requests.

use super::World;
use crate::base::error::{Result, invalid};
use crate::base::ids::{BodyId, MeasureId};
use crate::model::method::Friction;
use crate::model::report::RankReport;
use cairnsim_ranks::{Ranks, Traffic};
use cairnsim_tuning::sorting::TILE_SPHERES;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

/// A call of the root that the other ranks must make too.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Request {
    Step { length: f64, records_contacts: bool },
    Overlap,
    Bond,
    SuggestStep(f64),
    Energy,
    SizeMoments,
    Field(usize),
    Part(BodyId),
    Save,
    Reports,
}

/// What the steps of this process have taken.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    steps: usize,
    time: Duration,
    traffic: Traffic,
}

impl Effort {
    /// Makes a `step`, and counts it.
    pub fn count<T>(&mut self, ranks: &Ranks, step: impl FnOnce() -> T) -> T {
        let (began, before) = (Instant::now(), ranks.traffic());
        let result = step();
        (self.steps, self.time) = (self.steps + 1, self.time + began.elapsed());
        self.traffic = self.traffic + (ranks.traffic() - before);
        result
    }
}

/// Several ranks.
impl World {
    /// Makes this a rank's part of one world. It must have no particles yet, and all its joints.
    #[doc(hidden)]
    pub fn spread(&mut self, ranks: &Ranks) {
        if !ranks.is_single() {
            self.state.bodies.spread(ranks);
            self.stepper.move_to(None);
            self.stepper.violation = None;
        }
    }

    /// Has later sorts make tiles of at most so many `spheres`. A small test can then have many blocks.
    #[doc(hidden)]
    pub fn limit_tiles(&mut self, spheres: usize) {
        self.state.bodies.tile_spheres = Some(spheres.min(TILE_SPHERES));
    }

    /// The ranks that share this world.
    #[doc(hidden)]
    pub fn ranks(&self) -> &Ranks {
        self.state.bodies.ranks()
    }

    /// Refuses what a world cannot do on several ranks, if it is on several.
    #[doc(hidden)]
    pub fn check_ranks(&self) -> Result<()> {
        let solver = &self.state.solver;
        if let Some(key) = self.state.forces.needing_one_rank() {
            self.require_one_rank(key, "acts between all bodies")
        } else if self.state.cell.is_some() {
            self.require_one_rank("cell", "acts on all contacts at once")
        } else if solver.needs_matrix() {
            let key = if solver.friction == Friction::Polyhedral { "friction" } else { "method" };
            self.require_one_rank(key, "needs the matrix of all contacts")
        } else {
            Ok(())
        }
    }

    /// Refuses the value `key` on several ranks. `why` says what it does.
    pub(super) fn require_one_rank(&self, key: &'static str, why: &str) -> Result<()> {
        match self.ranks().count() {
            1 => Ok(()),
            count => invalid(
                key,
                format!("{why}, so it cannot be spread over {count} ranks; use one, with threads"),
            ),
        }
    }

    /// On the root, has the other ranks make the same call.
    pub(super) fn request(&self, request: Request) {
        if self.ranks().is_root() {
            self.pass_on(Some(request));
        }
    }

    fn pass_on(&self, request: Option<Request>) -> Option<Request> {
        self.ranks().of_root(request)
    }

    /// On any rank but the root, makes the root's calls with it until the ranks are ended.
    #[doc(hidden)]
    pub fn serve(&mut self) -> ! {
        // The root gets every error too, and decides what follows.
        loop {
            let Some(request) = self.pass_on(None) else { continue };
            match request {
                Request::Step { length, records_contacts } => {
                    self.record_contacts(records_contacts);
                    _ = self.step(length);
                }
                Request::Overlap => _ = self.overlap(),
                Request::Bond => _ = self.bond(),
                Request::SuggestStep(duration) => _ = self.suggested_step_for(duration),
                Request::Energy => _ = self.energy(),
                Request::SizeMoments => _ = self.size_moments(),
                Request::Field(index) => _ = self.field(MeasureId(index)),
                Request::Part(first) => _ = self.part(first),
                Request::Save => _ = self.save(std::io::sink()),
                Request::Reports => _ = self.rank_reports(),
            }
        }
    }

    /// What each rank has, and what its steps have taken since it started.
    #[doc(hidden)]
    pub fn rank_reports(&self) -> Vec<RankReport> {
        self.request(Request::Reports);
        let (bodies, Effort { steps, time, traffic }) = (&self.state.bodies, self.effort);
        self.ranks().concat(vec![RankReport {
            blocks: bodies.partition.blocks().len(),
            bodies: bodies.iter().filter(|body| body.is_free()).count(),
            ghosts: bodies.halo.ghosts().len(),
            steps,
            working: time.saturating_sub(traffic.waiting),
            traffic,
        }])
    }
}
