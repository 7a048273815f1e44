//! Spheres to the device, and back.

use super::data::{self, GONE, LOST, Motion, NONE, Place, Special, Tag, Units, padded, widen};
use super::grid::Grid;
use super::{ResidentSpheres, SPHERE_ARRAYS, START_ARRAYS, Space, Sphere, SphereState, Walls};
use crate::device::{DeviceError, Result};
use crate::session::items;
use glam::{DQuat, DVec3, Quat};

/// Cells are this many times as wide as the spheres that they are for, which leaves room for their reach.
const ROOM: f64 = 1.2;
/// Those are the spheres of up to so many times the mean size.
const COMMON: f64 = 1.3;

pub(super) fn turn(orientation: [f32; 4]) -> DQuat {
    Quat::from_array(orientation).as_dquat().normalize()
}

impl Units {
    pub(super) fn state(
        self,
        data::Sphere { place, motion, orientation, tag }: data::Sphere,
    ) -> SphereState {
        SphereState {
            id: tag.id,
            position: self.position(place),
            orientation: turn(orientation),
            velocity: widen(&motion.velocity) * self.length,
            spin: widen(&motion.spin),
        }
    }
}

impl ResidentSpheres {
    /// Chooses the units and the grid.
    fn size_up(&mut self, spheres: impl Iterator<Item = Sphere>) -> Result<()> {
        let (mut count, mut sums, mut largest, mut middle) = (0, [0.0; 2], 0.0_f64, DVec3::ZERO);
        let (mut low, mut high, mut furthest) = (DVec3::INFINITY, DVec3::NEG_INFINITY, DVec3::ZERO);
        for Sphere { state: SphereState { id, position, .. }, radius, mass, is_lost, .. } in spheres
        {
            (count, sums, largest) =
                (count + 1, [sums[0] + radius, sums[1] + mass], largest.max(radius));
            (middle, furthest) = (middle + position * mass, furthest.max(position.abs()));
            if !is_lost {
                (low, high) = (low.min(position), high.max(position));
            }
            self.ledger.ids = self.ledger.ids.max(id as usize + 1);
        }
        let ledger = &mut self.ledger;
        (ledger.slots, ledger.here, ledger.until_sort) = (count, count, 0);
        if count > 0 {
            let [radius, mass] = sums.map(|sum| sum / count as f64);
            if !ledger.units.suit(Units::near(radius, mass)) || ledger.past.0 == 0 {
                (ledger.units, ledger.past.0) = (Units::near(radius, mass), 0);
                self.walls = Walls::default();
            }
            let (finest, middle) = (2.0 * ROOM * largest.min(COMMON * radius), middle / sums[1]);
            let origin = if low.x <= high.x { middle.clamp(low, high) } else { middle };
            ledger.grid = Grid::new(
                &self.space.cell,
                finest,
                origin,
                [low.min(origin), high.max(origin)],
                count,
            );
        }
        if ledger.units.holds(furthest) { Ok(()) } else { Err(DeviceError::OutOfRange) }
    }

    /// Replaces the spheres. Those that were here before keep their first guesses.
    pub fn upload(
        &mut self,
        space: Space,
        spheres: impl Iterator<Item = Sphere> + Clone,
    ) -> Result<()> {
        (self.space, self.walls.are_laid) = (space, false);
        self.size_up(spheres.clone())?;
        self.make_room()?;
        let (units, mut specials) = (self.ledger.units, Vec::new());
        let (mut places, mut motions, mut orientations, mut tags) =
            <(Vec<_>, Vec<_>, Vec<[f32; 4]>, Vec<_>)>::default();
        self.ledger.specials.clear();
        for Sphere { state, radius, mass, inertia, material, group, is_lost, extra } in spheres {
            let SphereState { id, position, orientation, velocity, spin } = state;
            places.push(Place {
                radius: units.scalar(radius),
                mass: (mass / units.mass) as f32,
                ..units.place(position)
            });
            let rim_mass = (inertia / (radius * radius * units.mass)) as f32;
            motions.push(Motion {
                velocity: units.vector(velocity),
                reach: 0.0,
                spin: data::narrow(spin),
                rim_mass,
            });
            orientations.push(orientation.as_quat().into());
            let material = u32::from(material) | if is_lost { LOST } else { 0 };
            tags.push(Tag {
                id,
                material,
                group,
                special: extra.map_or(NONE, |_| specials.len() as u32),
            });
            if let Some(extra) = extra {
                self.ledger.specials.push((id, extra.is_tracked));
                specials.push(Special {
                    acceleration: units.vector(extra.force / mass),
                    is_tracked: extra.is_tracked.into(),
                    spin_gain: padded(extra.torque / inertia),
                });
            }
        }
        self.session.write("places", &places)?;
        self.session.write("motions", &motions)?;
        self.session.write("orientations", &orientations)?;
        self.session.write("tags", &tags)?;
        self.session.write("specials", &specials)
    }

    pub(super) fn make_room(&mut self) -> Result<()> {
        self.session.reserve(&SPHERE_ARRAYS, self.ledger.slots)?;
        self.session.reserve(&START_ARRAYS, self.ledger.slots)?;
        self.session.reserve(&["past_rows"], self.ledger.ids)
    }

    /// Brings back every sphere that has not left.
    pub fn download(&mut self, each: impl FnMut(SphereState)) -> Result<()> {
        let [places, motions, orientations, tags] =
            self.session.read_all(SPHERE_ARRAYS.map(|name| (name, self.ledger.slots)))?;
        let spheres =
            items(&places).zip(items(&motions)).zip(items(&orientations)).zip(items(&tags));
        spheres
            .map(|(((place, motion), orientation), tag)| data::Sphere {
                place,
                motion,
                orientation,
                tag,
            })
            .filter(|sphere| sphere.tag.material & GONE == 0)
            .map(|sphere| self.ledger.units.state(sphere))
            .for_each(each);
        Ok(())
    }

    /// The id of the sphere that began the substep fastest.
    pub fn fastest(&mut self) -> Result<Option<u32>> {
        let [motions, tags] = self
            .session
            .read_all(["start_motions", "tags"].map(|name| (name, self.ledger.slots)))?;
        let speed = |own: &(Motion, Tag)| widen(&own.0.velocity).abs().max_element();
        let spheres =
            items(&motions).zip(items::<Tag>(&tags)).filter(|own| own.1.material & GONE == 0);
        Ok(spheres.max_by(|a, b| speed(a).total_cmp(&speed(b))).map(|own| own.1.id))
    }
}
