//! The names that a scene gives to bodies, joints, flows and measures.

use crate::scene::Key;
use crate::scene::schema::MeasureType;
use cairnsim::{BodyId, InletId, JointId, MeasureId, OutletId};
use std::collections::{BTreeMap, HashMap};

/// Escaped for a path, a name can triple, and file systems stop at 255 bytes.
const MAX_NAME_BYTES: usize = 80;

/// Follows the label of a joint.
pub(crate) const LOCKED: &str = "has a motor with no limit on its force, and other joints or limits hold it back; give the motor a `max_force`, or remove what locks it";

/// A joint or a spring.
#[derive(Clone, Debug)]
pub(crate) struct Tie {
    pub id: JointId,
    pub name: Option<String>,
    pub table: Key,
    /// Its bodies, if it is a hinge or a slider.
    pub axle_of: [Option<BodyId>; 2],
}

impl Tie {
    pub fn is_spring(&self) -> bool {
        self.table.is_within(&Key::top("spring"))
    }

    /// Whether it is the slider of a wall that presses.
    pub fn is_press(&self) -> bool {
        self.table.is_within(&Key::top("body"))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub bodies: BTreeMap<BodyId, String>,
    /// Further names of bodies: those of the links that were merged into them.
    pub aliases: HashMap<String, BodyId>,
    /// In the order of their ids.
    pub joints: Vec<Tie>,
    pub outlets: Vec<(OutletId, Option<String>)>,
    pub inlets: Vec<(InletId, Option<String>)>,
    pub measures: Vec<(MeasureId, String)>,
    /// The name, type and cells of each measure, which decide the files that it writes.
    pub fields: Vec<(String, MeasureType, [usize; 3])>,
    /// Every name in lower case, because each becomes a file, and some systems ignore case.
    taken: HashMap<String, Option<BodyId>>,
}

impl Names {
    /// Reserves a name, for a body if one is given.
    pub fn claim(&mut self, name: &str, body: Option<BodyId>) -> Result<(), String> {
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

    /// A name for the `k`th block of `body`: after its object if that gives a good one.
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
        self.joints.iter().find(|tie| tie.name.as_deref() == Some(name)).map(|tie| tie.id)
    }

    /// How messages speak of a joint.
    pub fn joint_label(&self, id: JointId) -> String {
        match self.joints.get(id.index()) {
            Some(Tie { name: Some(name), .. }) => format!("joint `{name}`"),
            Some(Tie { table, .. }) => table.to_string(),
            None => "a joint".into(),
        }
    }

    pub fn has_joints(&self) -> bool {
        !self.joints.iter().all(Tie::is_press)
    }

    /// How messages speak of an inlet.
    pub fn inlet_label(&self, id: InletId) -> String {
        match self.inlets.iter().enumerate().find(|(_, inlet)| inlet.0 == id) {
            Some((_, (_, Some(name)))) => format!("inlet `{name}`"),
            found => format!("inlet[{}]", found.map_or(0, |(k, _)| k)),
        }
    }

    /// How messages speak of a body.
    pub fn label(&self, id: BodyId) -> String {
        match self.bodies.get(&id) {
            Some(name) => format!("body `{name}`"),
            None => format!("body {}", id.index()),
        }
    }
}
