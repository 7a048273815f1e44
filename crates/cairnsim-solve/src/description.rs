//! Writes the blocks of a step out as matrices, and takes an answer back to the blocks.

use crate::constraint::{Constraints, Couple, FIXED, Mobility, Row, SphereContact};
use crate::lanes::Real;
use crate::matrix::Matrix;
use crate::mechanism::Twist;
use crate::statement::{Equations, Laws, Roughness, Statement};
use crate::system::System;
use glam::{DMat3, DVec3};

/// The blocks as they were given, which packing would blur.
#[derive(Clone, Default)]
pub(crate) struct Description {
    pub mobilities: Vec<Mobility>,
    pub patches: Vec<Constraints>,
    /// The axis across the plane of a 2D problem.
    pub across: Option<DVec3>,
}

struct Contact<'a> {
    /// Its patch, and its number there.
    place: (usize, usize),
    point: &'a SphereContact,
    levers: [DMat3; 2],
    grip: f64,
    couple: Option<&'a Couple>,
}

/// Gathers `H`, `f` and `w`. A body's six unknowns are the changes of its velocity and scaled spin.
struct Sheet {
    entries: Vec<(usize, usize, f64)>,
    masses: Vec<f64>,
    force: Vec<f64>,
    offset: Vec<f64>,
    guess: Vec<f64>,
}

fn unknowns(ends: &[(u32, Twist)]) -> impl Iterator<Item = (usize, f64)> {
    let free = ends.iter().filter(|(body, _)| *body != FIXED);
    free.flat_map(|(body, twist)| (6 * *body as usize..).zip(*twist)).filter(|entry| entry.1 != 0.0)
}

impl Sheet {
    fn add_row(&mut self, ends: &[(u32, Twist)], bias: f64, guess: f64) {
        let row = self.offset.len();
        self.entries.extend(unknowns(ends).map(|(unknown, weight)| (unknown, row, weight)));
        self.offset.push(bias);
        self.guess.push(guess);
    }

    fn add_known(&mut self, ends: &[(u32, Twist)], impulse: f64) {
        unknowns(ends).for_each(|(unknown, weight)| self.force[unknown] += weight * impulse);
    }

    /// Lets the last row give way, by a mass of its own.
    fn soften(&mut self, compliance: f64) {
        self.entries.push((self.masses.len(), self.offset.len() - 1, 1.0));
        self.masses.push(1.0 / compliance);
        self.force.push(0.0);
    }
}

impl Contact<'_> {
    /// The weights of a row along `axis`: of the contact's velocity or, if it is `turning`, of its couple's.
    fn ends(&self, axis: DVec3, turning: bool) -> [(u32, Twist); 2] {
        [(0, axis), (1, -axis)].map(|(side, axis)| {
            let (v, map) = match self.couple.filter(|_| turning) {
                Some(couple) => (DVec3::ZERO, couple.turns[side]),
                None if turning => (DVec3::ZERO, DMat3::ZERO),
                None => (axis, self.levers[side]),
            };
            let s = map.transpose_mul_vec3(axis);
            (self.point.bodies[side], [v.x, v.y, v.z, s.x, s.y, s.z])
        })
    }
}

impl Description {
    fn contacts(&self) -> impl Iterator<Item = Contact<'_>> {
        self.patches.iter().enumerate().flat_map(|(patch, given)| {
            let spheres = given.spheres.iter().map(|point| (point, point.levers(), 0.0));
            let general = given.general.iter().map(|it| (&it.point, it.levers, it.grip));
            spheres.chain(general).enumerate().map(move |(k, (point, levers, grip))| Contact {
                place: (patch, k),
                point,
                levers,
                grip,
                couple: given.couples.get(k),
            })
        })
    }

    fn width(&self) -> usize {
        match self.across {
            _ if self.patches.iter().any(|given| !given.couples.is_empty()) => 6,
            Some(_) => 2,
            None => 3,
        }
    }

    /// The axes of a contact's rows. The first tangent is the world's x, or else its y, as near as it can be.
    fn axes(&self, n: DVec3) -> [DVec3; 6] {
        let flat = self.across.and_then(|across| across.cross(n).try_normalize());
        let near = if n.x.abs() < 0.9 { DVec3::X } else { DVec3::Y };
        let t = flat.unwrap_or_else(|| near.reject_from_normalized(n).normalize());
        [n, t, n.cross(t), n.cross(t), t, n]
    }

    /// With the impulses that `system` has now as the first guess. If it is to be `portable`, all that FCLIB
    /// has no form for acts with those impulses as a known force: spinning friction, bonds and bounded rows.
    pub fn write<T: Real>(&self, system: &System<T>, is_portable: bool) -> Statement {
        let masses: Vec<_> = (self.mobilities.iter())
            .flat_map(|it| [it.linear, it.angular].map(|mobility| [(1.0 / mobility).min(1e100); 3]))
            .flatten()
            .collect();
        let (force, unit) = (vec![0.0; masses.len()], system.units.impulse());
        let mut sheet =
            Sheet { entries: Vec::new(), masses, force, offset: Vec::new(), guess: Vec::new() };
        let width = self.width().min(if is_portable { 5 } else { 6 });
        let mut laws = Laws { width, contacts: Vec::new(), bounds: Vec::new() };
        for contact in self.contacts() {
            let Contact { place: (patch, k), point, grip, couple, .. } = contact;
            let patch = system.patch(patch);
            let impulses =
                [patch.lane(k)[1], patch.couple(k).unwrap_or_default()].map(|it| it * unit);
            let biases = [point.bias, couple.map_or(DVec3::ZERO, |couple| couple.bias)];
            let is_known = is_portable && grip != 0.0;
            sheet.add_known(&contact.ends(point.normal, false), -point.pull);
            for (row, axis) in self.axes(point.normal).into_iter().enumerate().take(self.width()) {
                let (ends, impulse) = (contact.ends(axis, row >= 3), impulses[row / 3].dot(axis));
                match row < width && !is_known {
                    true => sheet.add_row(&ends, biases[row / 3].dot(axis), impulse),
                    false => sheet.add_known(&ends, impulse),
                }
            }
            let [rolling, spinning] = couple.map_or([0.0; 2], |it| [it.rolling, it.spinning]);
            let roughness = Roughness { friction: [point.friction, rolling, spinning], grip };
            laws.contacts.extend(Some(roughness).filter(|_| !is_known));
        }
        for (Row { bias, compliance, bounds, impulse }, ends) in
            system.mechanisms.iter().flat_map(|mechanism| mechanism.rows())
        {
            if is_portable && bounds != Row::UNBOUNDED {
                sheet.add_known(&ends, impulse);
                continue;
            }
            sheet.add_row(&ends, bias, impulse);
            laws.bounds.push(bounds);
            if compliance > 0.0 {
                sheet.soften(compliance);
            }
        }
        let Sheet { entries, masses, force, offset, guess } = sheet;
        let diagonal = masses.iter().enumerate().map(|(k, &mass)| (k, k, mass));
        let mass = Matrix::new([masses.len(); 2], diagonal);
        let directions = Matrix::new([masses.len(), offset.len()], entries);
        Statement { equations: Equations::Global { mass, directions, force, offset }, laws, guess }
    }

    /// Of each contact: its patch and its number there, and the axes of its rows.
    pub fn frames(&self) -> impl Iterator<Item = ((usize, usize), [DVec3; 6])> {
        self.contacts().map(|contact| (contact.place, self.axes(contact.point.normal)))
    }

    /// Leaves `system` as a solve that found these `impulses`, and this `motion`, would.
    pub fn adopt<T: Real>(&self, system: &mut System<T>, mut impulses: &[f64], motion: &[f64]) {
        let (units, width) = (system.units, self.width());
        for ((patch, k), axes) in self.frames() {
            let mut sums = [DVec3::ZERO; 2];
            for (row, impulse) in impulses.split_off(..width).into_iter().flatten().enumerate() {
                sums[row / 3] += axes[row] * (impulse / units.impulse());
            }
            system.patch_mut(patch).set_impulse(k, sums[0]);
            system.patch_mut(patch).set_couple(k, sums[1]);
        }
        let twists: &[Twist] = motion.as_chunks().0;
        for (body, twist) in twists.iter().enumerate().take(self.mobilities.len()) {
            system.set_change(body, twist);
        }
        for mechanism in &mut system.mechanisms {
            let found = impulses.split_off(..mechanism.len()).unwrap_or_default();
            let rows = mechanism.rows().zip(found);
            let snapped = rows
                .map(|((row, ends), &impulse)| self.snapped(Row { impulse, ..row }, &ends, twists));
            mechanism.adopt(&snapped.collect::<Vec<_>>(), twists);
        }
    }

    /// A row's impulse, or the bound that it belongs at. A method that comes from inside never quite reaches one,
    /// and a slack rope with any force in it would be pulled taut when the joints are closed.
    fn snapped(&self, row: Row, ends: &[(u32, Twist)], twists: &[Twist]) -> f64 {
        let Row { bias, compliance, bounds: [low, high], impulse } = row;
        let (mut velocity, mut response) = (bias + compliance * impulse, compliance);
        for (unknown, weight) in unknowns(ends) {
            let Mobility { linear, angular } = self.mobilities[unknown / 6];
            velocity += weight * twists.as_flattened()[unknown];
            response += weight * weight * if unknown % 6 < 3 { linear } else { angular };
        }
        match impulse - velocity / response {
            aim if aim <= low => low,
            aim if aim >= high => high,
            _ => impulse,
        }
    }
}
