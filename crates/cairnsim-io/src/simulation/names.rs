//! The names that a scene gives to bodies, joints and outlets.

use cairnsim::{BodyId, JointId, OutletId};
use std::collections::{BTreeMap, HashMap};

/// Escaped for a path, a name can triple, and file systems stop at 255 bytes.
const MAX_NAME_BYTES: usize = 80;

#[derive(Debug, Default)]
pub(crate) struct Names {
    pub bodies: BTreeMap<BodyId, String>,
    pub joints: Vec<(JointId, Option<String>)>,
    pub outlets: Vec<(OutletId, Option<String>)>,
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
        self.taken.get(&name.to_lowercase()).copied()?.filter(|id| self.bodies[id] == name)
    }

    /// How messages speak of a joint.
    pub fn joint_label(&self, id: JointId) -> String {
        match self.joints.get(id.index()) {
            Some((_, Some(name))) => format!("joint `{name}`"),
            _ => format!("joint[{}]", id.index()),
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
