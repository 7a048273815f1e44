//! The names that a scene gives to bodies, joints, inlets, outlets and measures.

use super::coordinates::MotorDefaults;
use crate::formats::rasters::Placement;
use crate::scene::Key;
use crate::scene::schema::MeasureType;
use cairnsim::{BodyId, InletId, JointId, MeasureId, OutletId};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// The longest name. Escaping a name for a track's file can triple its length, and file systems stop at 255 bytes.
const MAX_NAME_BYTES: usize = 80;

/// The message for a joint whose motor is blocked. It follows the joint's label.
pub(crate) const MOTOR_IS_LOCKED: &str = "has a motor with no limit on its force, and other joints or limits hold it back; give the motor a `max_force`, or remove what locks it";

/// A joint or a spring of the world, with its origin in the scene.
#[derive(Clone, Debug)]
pub(crate) struct JointEntry {
    pub id: JointId,
    pub name: Option<String>,
    /// The key of the table that made it.
    pub table: Key,
    /// The joint's two bodies if it is a hinge or a slider, so that a gear can find it by naming one of them.
    pub geared_bodies: [Option<BodyId>; 2],
}

impl JointEntry {
    pub fn is_spring(&self) -> bool {
        self.table.is_within(&Key::top("spring"))
    }

    /// Whether this is the slider that guides a servo wall.
    pub fn is_press(&self) -> bool {
        self.table.is_within(&Key::top("body"))
    }
}

/// A robot's joint that can have a motor.
#[derive(Clone, Debug)]
pub(crate) struct DrivenJoint {
    pub id: JointId,
    /// The key of its robot's table.
    pub robot: Key,
    /// Its name in the URDF file.
    pub name: String,
    pub defaults: MotorDefaults,
}

/// A measure of the world, with what decides the files that it writes.
#[derive(Clone, Debug)]
pub(crate) struct MeasureEntry {
    pub id: MeasureId,
    pub name: String,
    pub kind: MeasureType,
    /// The number of cells along each axis, which is 1 for a measure with no grid.
    pub cells: [usize; 3],
    /// The heading of the first column of a wall's `profile`.
    pub profile: Option<&'static str>,
    /// Where the maps of a rockfall lie.
    pub placement: Option<Placement>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub bodies: BTreeMap<BodyId, String>,
    /// Further names of bodies: those of the URDF links that were merged into them.
    pub aliases: HashMap<String, BodyId>,
    /// The joints and springs, in the order of their ids.
    pub joints: Vec<JointEntry>,
    /// Those of them that a program has removed.
    pub removed_joints: Vec<JointId>,
    pub driven: Arc<Vec<DrivenJoint>>,
    /// For each body and joint that a program has added, how its keys begin, and the number of its addition.
    pub added: BTreeMap<String, usize>,
    pub outlets: Vec<(OutletId, Option<String>)>,
    pub inlets: Vec<(InletId, Option<String>)>,
    pub measures: Vec<MeasureEntry>,
    /// Every name in use, with its body if it names one. They are in lower case, because each name becomes a file, and
    /// some file systems ignore case.
    taken: HashMap<String, Option<BodyId>>,
}

impl Names {
    /// Reserves a name, for a body if one is given.
    pub fn reserve_name(&mut self, name: &str, body: Option<BodyId>) -> Result<(), String> {
        if name.trim().is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control)
        {
            return Err(format!("give a name of one line and 1 to {MAX_NAME_BYTES} bytes"));
        } else if name == "world" {
            return Err("`world` is what joints call the ground; choose another name".into());
        } else if self.taken.insert(name.to_lowercase(), body).is_some() {
            return Err(format!(
                "`{name}` is already the name of something else, letter case aside; choose another"
            ));
        }
        self.bodies.extend(body.map(|id| (id, name.into())));
        Ok(())
    }

    /// A name for the `k`th of the bodies that `body` is split into. It is `body.object`, after the object in the mesh
    /// file, or `body#k` if that name is invalid or taken.
    pub fn of_block(&self, body: &str, object: &str, k: usize) -> String {
        let name = format!("{body}.{object}");
        let unfit =
            object.is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control);
        if unfit || self.taken.contains_key(&name.to_lowercase()) {
            format!("{body}#{k}")
        } else {
            name
        }
    }

    pub fn body(&self, name: &str) -> Option<BodyId> {
        let own = self.taken.get(&name.to_lowercase()).copied().flatten();
        own.filter(|id| self.bodies[id] == name).or(self.aliases.get(name).copied())
    }

    pub fn joint(&self, name: &str) -> Option<JointId> {
        self.joints.iter().find(|entry| entry.name.as_deref() == Some(name)).map(|entry| entry.id)
    }

    pub fn remove_joint(&mut self, id: JointId) {
        self.removed_joints.push(id);
        self.joints
            .get_mut(id.index())
            .into_iter()
            .for_each(|entry| entry.geared_bodies = [None; 2]);
    }

    /// Lets a new joint take this name, and go on with its track, if a removed one has it.
    pub fn release_removed_joint(&mut self, name: &str) {
        if let Some(id) = self.joint(name).filter(|id| self.removed_joints.contains(id)) {
            self.joints[id.index()].name = None;
            self.taken.remove(&name.to_lowercase());
        }
    }

    /// The number of the addition that has the key of an `assignment`, or 0 if the scene itself has it.
    pub fn part_of(&self, assignment: &str) -> usize {
        let path = assignment.trim_start().replace('[', ".").replace(']', "");
        self.added.iter().rfind(|(start, _)| path.starts_with(*start)).map_or(0, |own| *own.1)
    }

    /// The words by which messages refer to a joint.
    pub fn joint_label(&self, id: JointId) -> String {
        match self.joints.get(id.index()) {
            Some(JointEntry { name: Some(name), .. }) => format!("joint `{name}`"),
            Some(JointEntry { table, .. }) => table.to_string(),
            None => "a joint".into(),
        }
    }

    pub fn has_joints(&self) -> bool {
        !self.joints.iter().all(JointEntry::is_press)
    }

    /// The words by which messages refer to an inlet.
    pub fn inlet_label(&self, id: InletId) -> String {
        match self.inlets.iter().enumerate().find(|(_, inlet)| inlet.0 == id) {
            Some((_, (_, Some(name)))) => format!("inlet `{name}`"),
            found => format!("inlet[{}]", found.map_or(0, |(k, _)| k)),
        }
    }

    /// The words by which messages refer to a body.
    pub fn label(&self, id: BodyId) -> String {
        match self.bodies.get(&id) {
            Some(name) => format!("body `{name}`"),
            None => format!("body {}", id.index()),
        }
    }
}
