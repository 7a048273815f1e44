//! Reads the links and joints of a URDF file into a tree, and keeps their positions in the text for messages.

pub(crate) mod packages;
mod inertia;
mod ranges;
mod typos;

use crate::base::error::InputError;
use crate::base::messages::suggest;
pub(crate) use inertia::{MassProperties, frame};
use quick_xml::events::Event;
pub(crate) use ranges::{Range, has_coordinate, limits};
use std::collections::HashMap;
use std::path::PathBuf;
pub(crate) use urdf_rs::{Geometry, Joint, JointType, Link};

/// The deepest nesting of XML tags, which bounds the recursion of the URDF parser.
const MAX_DEPTH: usize = 50;
const MAX_ELEMENTS: usize = 20_000;
/// Tags with no effect on mechanics. They are cut out before parsing, so that an error in one does not matter.
const IGNORED: [&[u8]; 4] = [b"visual", b"material", b"safety_controller", b"calibration"];

/// A link or a joint in the text: where it begins, and its XML without the [`IGNORED`] tags.
struct Excerpt {
    offset: usize,
    xml: String,
}

/// A link or a joint, and the offset of its tag.
pub(crate) struct Element<T> {
    pub value: T,
    offset: usize,
}

/// The kinematic tree of a URDF file.
pub(crate) struct Urdf {
    pub path: PathBuf,
    text: String,
    /// The links, with the root first and every other link after its parent.
    pub links: Vec<Element<Link>>,
    /// The joints, each with the index of its parent link. The child of joint `k` is link `k + 1`.
    pub joints: Vec<(Element<Joint>, usize)>,
}

impl Urdf {
    pub fn read(path: PathBuf, text: String) -> Result<Self, InputError> {
        let mut urdf = Self { path, text, links: Vec::new(), joints: Vec::new() };
        let (mut links, mut joints) = (Vec::new(), Vec::new());
        let (root, excerpts) = urdf.split_elements()?;
        // Each element is parsed by itself, because the parser's messages do not say where in the file an error is.
        for Excerpt { offset, xml: element } in excerpts {
            let robot = urdf_rs::read_from_string(&format!("{root}{element}</robot>")).map_err(
                |error| match urdf.text[offset..].find("${").filter(|_| element.contains("${")) {
                    Some(at) => urdf.xacro(offset + at),
                    None => urdf.at(
                        offset,
                        format!(
                            "cannot read this element: {error}; {}",
                            if error.to_string().contains("EndElement") {
                                "give each <geometry> one shape"
                            } else {
                                "mend it"
                            }
                        ),
                    ),
                },
            )?;
            links.extend(robot.links.into_iter().map(|value| Element { value, offset }));
            joints.extend(robot.joints.into_iter().map(|value| Element { value, offset }));
        }
        urdf.sort_into_tree(links, joints).map(|()| urdf)
    }

    fn at(&self, offset: usize, message: impl Into<String>) -> InputError {
        InputError::new(&self.path, message).at(&self.text, offset)
    }

    pub fn link_error(&self, link: &Element<Link>, message: impl Into<String>) -> InputError {
        self.at(link.offset, message).about("link", Some(&link.value.name))
    }

    pub fn joint_error(&self, joint: &Element<Joint>, message: impl Into<String>) -> InputError {
        self.at(joint.offset, message).about("joint", Some(&joint.value.name))
    }

    fn warning(&self, offset: usize, message: &str) -> String {
        let line = self.at(offset, "").line().unwrap_or(1);
        format!("{}, line {line}: {message}", self.path.display())
    }

    pub fn link_warning(&self, link: &Element<Link>, message: &str) -> String {
        self.warning(link.offset, &format!("link `{}` {message}", link.value.name))
    }

    pub fn joint_warning(&self, joint: &Element<Joint>, message: &str) -> String {
        self.warning(joint.offset, &format!("joint `{}` {message}", joint.value.name))
    }

    fn xacro(&self, offset: usize) -> InputError {
        self.at(offset, "this is a xacro file, not yet a URDF; expand it first, as in `xacro robot.xacro > robot.urdf`")
    }

    /// Splits the text into the opening `<robot>` tag and one excerpt for each link and joint.
    fn split_elements(&self) -> Result<(&str, Vec<Excerpt>), InputError> {
        let mut reader = quick_xml::Reader::from_str(&self.text);
        reader.config_mut().expand_empty_elements = true;
        let (mut root, mut excerpts, mut open) = (None, Vec::new(), Vec::new());
        // The ranges of the outermost ignored tags within the link or joint that is being read.
        let mut gaps = Vec::<std::ops::Range<usize>>::new();
        loop {
            let from = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                self.at(reader.error_position() as usize, format!("not valid XML: {error}"))
            })?;
            let until = reader.buffer_position() as usize;
            match event {
                Event::Start(tag) if tag.name().as_ref().starts_with(b"xacro:") => {
                    return Err(self.xacro(from));
                }
                Event::Start(tag) if open.is_empty() && tag.name().as_ref() != b"robot" => {
                    return Err(
                        self.at(from, "is no URDF, which starts with <robot>; convert it to one")
                    );
                }
                Event::Start(_) if open.len() == MAX_DEPTH || excerpts.len() == MAX_ELEMENTS => {
                    return Err(self.at(from, format!("is past the limits of {MAX_ELEMENTS} links and joints, and tags {MAX_DEPTH} deep")));
                }
                Event::Start(_) => {
                    root = root.or(self.text.get(from..until));
                    open.push(from);
                }
                Event::End(tag) => {
                    let (start, name) = (open.pop().unwrap_or(from), tag.name().0);
                    if open.len() > 1 && IGNORED.contains(&name) {
                        gaps.retain(|gap| gap.start < start);
                        gaps.push(start..until);
                    } else if open.len() == 1 {
                        let (mut xml, mut next) = (String::new(), start);
                        for gap in gaps.drain(..).chain(std::iter::once(until..until)) {
                            xml += &self.text[next..gap.start];
                            next = gap.end;
                        }
                        let is_part = [&b"link"[..], b"joint"].contains(&name);
                        excerpts.extend(is_part.then_some(Excerpt { offset: start, xml }));
                    }
                }
                Event::Eof => break,
                _ => {}
            }
        }
        match (root, open.last()) {
            (_, Some(&start)) => {
                Err(self.at(start, "this tag is never closed; is the file cut short?"))
            }
            (Some(root), None) if !excerpts.is_empty() => Ok((root, excerpts)),
            _ => Err(self.at(0, "is no URDF, which is a <robot> with at least one <link>")),
        }
    }

    /// Checks that the links and joints form one tree, and stores them in depth-first order.
    fn sort_into_tree(
        &mut self,
        links: Vec<Element<Link>>,
        joints: Vec<Element<Joint>>,
    ) -> Result<(), InputError> {
        let mut indices = HashMap::new();
        for (k, link) in links.iter().enumerate() {
            if indices.insert(link.value.name.as_str(), k).is_some() {
                return Err(self.link_error(link, "is the name of an earlier link too; rename one"));
            }
        }
        let mut children: Vec<Vec<_>> = links.iter().map(|_| Vec::new()).collect();
        let mut is_child = vec![false; links.len()];
        for joint in joints {
            let find = |name: &String| {
                indices.get(name.as_str()).copied().ok_or_else(|| {
                    let hint = suggest(name, links.iter().map(|link| link.value.name.as_str()));
                    self.joint_error(&joint, format!("there is no link `{name}`; {hint}"))
                })
            };
            let (parent, child) = (find(&joint.value.parent.link)?, find(&joint.value.child.link)?);
            if std::mem::replace(&mut is_child[child], true) {
                return Err(self.joint_error(&joint, "its child has a parent already; close a loop with a [[joint]] in the scene instead"));
            }
            children[parent].push((joint, child));
        }
        let mut links: Vec<_> = links.into_iter().map(Some).collect();
        let root = is_child.iter().position(|&is_child| !is_child);
        let mut waiting = Vec::from_iter(root.map(|root| (None, root)));
        while let Some((joint, link)) = waiting.pop() {
            let below = children[link].drain(..).rev();
            waiting.extend(below.map(|(joint, child)| (Some((joint, self.links.len())), child)));
            self.joints.extend(joint);
            self.links.extend(links[link].take());
        }
        match links.iter().flatten().next() {
            Some(link) => Err(self.link_error(
                link,
                "is not joined to the one root that a robot has; add its joint, or remove it",
            )),
            None if self.links.is_empty() => Err(self.at(0, "has no <link>; add one")),
            None => Ok(()),
        }
    }
}
