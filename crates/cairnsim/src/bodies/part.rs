//! Sets most bodies aside, so that the stages of a substep see only one island and the walls.

use super::Bodies;
use crate::base::ids::NONE;
use std::mem::{replace, take};

impl Bodies {
    /// Keeps only the dynamic bodies in the slots `island`, and the walls that they may `reach`, in m. Returns all the
    /// bodies, which [`Self::rejoin`] needs. `scratch` must hold nothing but `NONE`.
    pub fn isolate(&mut self, island: &[u32], reach: f64, scratch: &mut Vec<u32>) -> Self {
        let is_near = |&slot: &u32| {
            let wall = &self.now[slot as usize];
            let meets = |&own: &u32| {
                let body = &self.now[own as usize];
                self.extras.offset(body, wall).length() < body.radius + wall.radius + reach
            };
            // A wall that moves, holds a joint or has a charge can act from afar. All of those have extra data.
            wall.extra != NONE || wall.is_jointed || island.iter().any(meets)
        };
        let walls = (self.partition.bodies() as u32..self.now.len() as u32).filter(is_near);
        let sources: Vec<_> = island.iter().copied().chain(walls).collect();
        scratch.resize(self.slots.len(), NONE);
        let now: Vec<_> = sources.iter().map(|&slot| self.now[slot as usize]).collect();
        let part = Self {
            servos: now.iter().filter(|body| body.is_servo).count(),
            now,
            history: sources.iter().map(|&slot| self.history[slot as usize]).collect(),
            columns: self.columns.select(&sources),
            extras: take(&mut self.extras),
            slots: take(scratch),
            ..Self::default()
        };
        let all = replace(self, part);
        self.sort();
        all
    }

    /// Undoes [`Self::isolate`], and keeps the state that the island has reached.
    pub fn rejoin(&mut self, all: Self, scratch: &mut Vec<u32>) {
        let mut part = replace(self, all);
        for (body, history) in part.now.iter().zip(&part.history) {
            part.slots[body.id.index()] = NONE;
            if let Some(slot) = self.slot(body.id).filter(|_| body.is_dynamic()) {
                (self.now[slot], self.history[slot]) = (*body, *history);
            }
        }
        (self.extras, *scratch) = (part.extras, part.slots);
    }
}
