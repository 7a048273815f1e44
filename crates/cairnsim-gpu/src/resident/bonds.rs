//! The cemented bonds: their upload, their download, and their way through a kick.

use super::data::{self, Status, Tag};
use super::deflections::ranges_of;
use super::interface::{Bond, BondState, Bonded};
use super::system::{Metadata, ResidentBodies};
use super::units::{to_f32, to_f64};
use crate::constants::{OF_BONDS, WALL};
use crate::error::Result;
use crate::runtime::session::{Params, items};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// The lengths of the buffers of the bonds, which keep the broken ones too, and the energy that they store in J.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct BondTotals {
    pub count: usize,
    pub points: usize,
    pub energy: f64,
}

impl ResidentBodies {
    /// Replaces the bonds, right after an upload of bodies that had these `ids`.
    pub fn set_bonds(
        &mut self,
        ids: impl Iterator<Item = u32> + Clone,
        mut bonds: Vec<Bond>,
    ) -> Result<()> {
        self.metadata.bonds = BondTotals::default();
        if bonds.is_empty() {
            return Ok(());
        }
        let (units, slots): (_, HashMap<_, _>) =
            (self.metadata.units, ids.clone().zip(0..).collect());
        let (force, mut points) = (|value: f64| units.scalar(value / units.mass), Vec::new());
        bonds.sort_by_key(|bond| bond.state.ids[0]);
        let convert = |bond: &Bond| {
            let first = points.len() as u32;
            let given = bond.anchors.iter().zip(&bond.weights).zip(&bond.state.forces);
            points.extend(given.map(|((&anchor, &weight), forces)| {
                let [force, elastic_force] = forces.map(|own| to_f32(own / units.force()));
                data::BondPoint {
                    anchor: units.vector(anchor),
                    weight: weight as f32,
                    force,
                    elastic_force,
                    ..Default::default()
                }
            }));
            data::Bond {
                normal: to_f32(bond.normal),
                other: bond.state.ids[1],
                bodies: bond.state.ids.map(|id| slots.get(&id).copied().unwrap_or(WALL)),
                points: [first, points.len() as u32],
                tension_limit: force(bond.tension_limit),
                shear_limit: force(bond.shear_limit),
                crushing_limit: force(bond.crushing_limit),
                ductility: units.scalar(bond.ductility),
                compliance: bond.compliance.map(|own| (own * units.mass) as f32),
                friction: bond.friction as f32,
                size: units.scalar(bond.size),
                damage: bond.state.damage as f32,
                ..Default::default()
            }
        };
        self.session.write("bonds", &bonds.iter().map(convert).collect::<Vec<_>>())?;
        self.session.write("bond_points", &points)?;
        self.metadata.bonds = BondTotals {
            count: bonds.len(),
            points: points.len(),
            energy: bonds.iter().map(|bond| bond.energy).sum(),
        };
        self.session
            .write("bond_ranges", &ranges_of(ids, bonds.iter().map(|bond| bond.state.ids[0])))
    }

    /// Downloads the state of the bonds that hold.
    pub fn bonds(&mut self) -> Result<Vec<BondState>> {
        let Metadata { units, slots, bonds: BondTotals { count, points, .. }, .. } = self.metadata;
        if count == 0 {
            return Ok(Vec::new());
        }
        let [tags, bonds, points] =
            self.session.read_all([("tags", slots), ("bonds", count), ("bond_points", points)])?;
        let (tags, points): (Vec<Tag>, Vec<data::BondPoint>) =
            (items(&tags).collect(), items(&points).collect());
        let convert = |own: data::Bond| {
            let points = points.get(own.points[0] as usize..own.points[1] as usize)?.iter();
            Some(BondState {
                ids: [tags.get(own.bodies[0] as usize)?.id, own.other],
                damage: own.damage.into(),
                forces: points
                    .map(|point| {
                        [point.force, point.elastic_force]
                            .map(|force| to_f64(&force) * units.force())
                    })
                    .collect(),
            })
        };
        Ok(items::<data::Bond>(&bonds)
            .filter(|own| own.is_broken == 0)
            .filter_map(convert)
            .collect())
    }

    /// Queues a kernel with a thread for each bond, if there are any.
    pub(super) fn run_on_bonds(&mut self, kernel: &'static str, params: Params) {
        if self.metadata.bonds.count > 0 {
            self.session.run(kernel, self.metadata.bonds.count, params);
        }
    }

    /// Queues the kernels that put the bonds into the problem of a kick.
    pub(super) fn build_bonds(&mut self) -> Result<()> {
        self.session.reserve(&["references"], self.metadata.slots)?;
        self.session.reserve(&["bond_biases"], self.metadata.bonds.points)?;
        self.run_on_bodies("separate_structures", Params::NONE);
        (0..2).for_each(|pass| self.run_on_bonds("join_structures", Params::operand(pass)));
        self.run_on_bonds("predict_bonds", Params::NONE);
        self.run_on_bonds("build_bonds", Params::NONE);
        Ok(())
    }

    /// Queues those that follow its solves.
    pub(super) fn sum_bonds(&mut self) {
        self.sum(&["sum_bonds"], OF_BONDS..OF_BONDS + 1);
        self.run_on_bonds("judge_bonds", Params::NONE);
    }

    /// What a kick has done to the bonds, and the energy in J that they will store more if it is accepted.
    pub(super) fn bonded(&mut self, status: &Status) -> (Bonded, f64) {
        let [energy, holding, broken] = to_f64(&status.sums[OF_BONDS as usize]).into();
        let [drift, error] =
            [status.bond_drift, status.bond_error].map(|bits| f32::from_bits(bits).into());
        self.bond_energy = if self.settings.closed_gap.is_none() {
            energy * self.metadata.units.energy()
        } else {
            self.metadata.bonds.energy
        };
        (
            Bonded { holding: holding as usize, broken: broken as usize, drift, error },
            self.bond_energy - self.metadata.bonds.energy,
        )
    }

    /// Accepts that kick.
    pub(super) fn accept_bonds(&mut self) {
        self.metadata.bonds.energy = self.bond_energy;
        self.run_on_bonds("accept_bonds", Params::NONE);
    }
}
