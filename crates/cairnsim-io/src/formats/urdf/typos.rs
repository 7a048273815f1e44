//! Warns of misspelt tags and attributes. The URDF parser skips them silently, and its defaults would then change the
//! robot.

use super::Urdf;
use crate::base::messages::suggest;
use quick_xml::events::Event;
use std::collections::HashSet;

const MAX_WARNINGS: usize = 20;

/// The tags whose contents matter, each with its attributes and the tags within it.
const TAGS: [(&str, &str, &str); 20] = [
    ("link", "name type", "inertial collision visual"),
    ("inertial", "", "origin mass inertia"),
    ("mass", "value", ""),
    ("inertia", "ixx ixy ixz iyy iyz izz", ""),
    ("collision", "name group concave", "origin geometry material verbose"),
    ("geometry", "name", "box cylinder capsule sphere mesh"),
    ("box", "size", ""),
    ("cylinder", "radius length", ""),
    ("capsule", "radius length", ""),
    ("sphere", "radius", ""),
    ("mesh", "filename scale", ""),
    (
        "joint",
        "name type dont_collapse",
        "origin parent child axis limit dynamics mimic calibration safety_controller",
    ),
    ("origin", "xyz rpy quat_xyzw", ""),
    ("parent", "link", ""),
    ("child", "link", ""),
    ("axis", "xyz", ""),
    ("limit", "lower upper effort velocity acceleration deceleration jerk", ""),
    ("dynamics", "damping friction", ""),
    ("mimic", "joint multiplier offset", ""),
    ("robot", "", "link joint"),
];

impl Urdf {
    /// A warning for the first use of each unknown tag or attribute. A name with a prefix, as in `drake:gear`, is
    /// exempt.
    pub fn typos(&self) -> Vec<String> {
        let mut reader = quick_xml::Reader::from_str(&self.text);
        reader.config_mut().expand_empty_elements = true;
        // For each open tag: its name and the tags within it, unless its contents are ignored.
        let mut open = Vec::<Option<(&str, &str)>>::new();
        let (mut seen, mut warnings) = (HashSet::new(), Vec::new());
        while warnings.len() < MAX_WARNINGS {
            let offset = reader.buffer_position() as usize;
            let tag = match reader.read_event() {
                Ok(Event::Start(tag)) => tag,
                Ok(Event::End(_)) => {
                    open.pop();
                    continue;
                }
                Ok(Event::Eof) | Err(_) => break,
                Ok(_) => continue,
            };
            let (name, mut typos) = (String::from_utf8_lossy(tag.name().0), Vec::new());
            let is_unknown = |name: &str, known: &str| {
                !name.contains(':') && known.split(' ').all(|own| own != name)
            };
            let entry = match open.last() {
                Some(None) => None,
                Some(&Some((outer, known))) if is_unknown(&name, known) => {
                    // Simulators add their own tags to `<robot>` and `<link>`. So there, an unknown tag is reported
                    // only if it is within two edits of a known one, or is a URDF tag in the wrong place.
                    let is_near = |own| strsim::damerau_levenshtein(own, &name.to_lowercase()) <= 2;
                    let counts = known.split(' ').any(is_near)
                        || !["robot", "link"].contains(&outer)
                        || outer == "link" && TAGS.iter().any(|entry| entry.0 == name);
                    typos.extend(counts.then(|| {
                        format!(
                            "<{name}> in a <{outer}> is ignored; {}",
                            suggest(&name, known.split_whitespace())
                        )
                    }));
                    None
                }
                _ => TAGS.iter().find(|entry| entry.0 == name),
            };
            if let Some((_, known, _)) = entry.filter(|_| !open.is_empty()) {
                let attributes =
                    tag.attributes().flatten().map(|own| String::from_utf8_lossy(own.key.0));
                typos.extend(attributes.filter(|own| is_unknown(own, known)).map(|own| {
                    format!(
                        "`{own}` in <{name}> is ignored; {}",
                        suggest(&own, known.split_whitespace())
                    )
                }));
            }
            open.push(entry.map(|&(name, _, inner)| (name, inner)));
            typos.retain(|typo| seen.insert(typo.clone()));
            warnings.extend(typos.iter().map(|typo| self.warning(offset, typo)));
        }
        warnings.truncate(MAX_WARNINGS);
        warnings
    }
}
