//! A contact point with its force, as measures and reports read it.

use crate::bodies::Bodies;
use crate::model::report::Contact;
use cairnsim_collide::ContactPoint;
use glam::DVec3;
use std::collections::HashMap;

/// A point of contact or of a bond, with the force on its first body.
#[derive(Clone, Copy)]
pub(crate) struct ContactRecord {
    /// The slots of the two bodies.
    pub pair: [u32; 2],
    pub point: ContactPoint,
    /// The force on the first body, in N.
    pub force: DVec3,
}

impl ContactRecord {
    /// Converts it to the public form, with ids in place of slots, the point in world coordinates, and the force times
    /// a `weight`.
    pub fn contact(&self, bodies: &Bodies, weight: f64) -> Contact {
        let [a, b] = bodies.pair(self.pair);
        let (point, normal) = ((a.position + self.point.arms[0]).into(), self.point.normal.into());
        Contact { bodies: [a.id, b.id], point, normal, force: (self.force * weight).into() }
    }
}

/// Adds the contacts of a `later` substep to those of the substeps before. Each takes the place of the nearest earlier
/// point of its pair that no other has taken, and adds that point's force to its own.
pub(crate) fn accumulate(contacts: &mut Vec<Contact>, later: Vec<Contact>) {
    if contacts.is_empty() {
        return *contacts = later;
    }
    let key = |&Contact { bodies: [a, b], .. }: &Contact| (a.min(b), a.max(b));
    let mut earlier: HashMap<_, Vec<usize>> = HashMap::new();
    contacts.iter().enumerate().for_each(|(k, it)| earlier.entry(key(it)).or_default().push(k));
    for contact in later {
        let free = earlier.entry(key(&contact)).or_default();
        let distance =
            |k: usize| DVec3::from(contacts[free[k]].point).distance(contact.point.into());
        match (0..free.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b))) {
            None => contacts.push(contact),
            Some(nearest) => {
                let old = &mut contacts[free.swap_remove(nearest)];
                let sign = if old.bodies == contact.bodies { 1.0 } else { -1.0 };
                let force = DVec3::from(contact.force) + sign * DVec3::from(old.force);
                *old = Contact { force: force.into(), ..contact };
            }
        }
    }
}
