//! Tags and attributes that the parser passes over, where a default would then move a joint or a part.

use super::Urdf;
use crate::text::suggest;
use quick_xml::events::Event;
use std::collections::HashSet;

const MAX_WARNINGS: usize = 20;

/// The tags of a joint, each with its attributes.
const JOINT: [(&str, &str); 9] = [
    ("origin", "xyz rpy"),
    ("parent", "link"),
    ("child", "link"),
    ("axis", "xyz"),
    ("limit", "lower upper effort velocity"),
    ("dynamics", "damping friction"),
    ("mimic", "joint multiplier offset"),
    ("calibration", "rising falling reference_position"),
    ("safety_controller", "soft_lower_limit soft_upper_limit k_position k_velocity"),
];

impl Urdf {
    /// A warning for the first use of each. A name with a prefix, as in `drake:gear`, is no slip.
    pub fn typos(&self) -> Vec<String> {
        let mut reader = quick_xml::Reader::from_str(&self.text);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut seen, mut warnings) = (Vec::new(), HashSet::new(), Vec::new());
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
            open.push(String::from_utf8_lossy(tag.name().as_ref()).into_owned());
            let path: Vec<_> = open.iter().map(String::as_str).collect();
            let ([_, "joint", name] | [_, "link", "inertial" | "collision", name @ "origin"]) =
                path[..]
            else {
                continue;
            };
            let attributes = tag.attributes().flatten();
            let attributes = attributes.map(|own| String::from_utf8_lossy(own.key.0).into_owned());
            for slip in slips(name, attributes) {
                if warnings.len() < MAX_WARNINGS && seen.insert(slip.clone()) {
                    warnings.push(self.warning(offset, &slip));
                }
            }
        }
        warnings
    }
}

fn slips(tag: &str, attributes: impl Iterator<Item = String>) -> Vec<String> {
    match JOINT.iter().find(|known| known.0 == tag) {
        Some((_, known)) => attributes
            .filter(|own| !own.contains(':') && known.split(' ').all(|name| name != own))
            .map(|own| {
                format!("`{own}` in <{tag}> is ignored; {}", suggest(&own, known.split(' ')))
            })
            .collect(),
        None if tag.contains(':') => Vec::new(),
        None => {
            let cure = suggest(tag, JOINT.iter().map(|known| known.0));
            vec![format!("<{tag}> in a <joint> is ignored; {cure}")]
        }
    }
}
