//! The closed shells of a mesh, and which side of each triangle is solid.
//!
//! A *shell* is a set of triangles that are joined by their edges. Files from CAD hold solids that share faces,
//! solids that overlap, and cavities, and their winding may be wrong.

use crate::bvh::Bvh;
use crate::facet::crossing_above;
use crate::mass::{self, Moments};
use glam::DVec3;
use std::iter::repeat_n;

/// The numbers of three vertices.
pub(crate) type Triangle = [u32; 3];

/// A distinct triangle of a file.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    /// Wound as its first copy was.
    pub corners: Triangle,
    /// How often the file has it.
    pub copies: u32,
    /// The copies that are wound as `corners` is, less those that are wound the other way.
    pub net: i32,
}

/// One of the faces that meet at an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Incidence {
    /// Its two vertices, the lower number first.
    edge: [u32; 2],
    face: u32,
    /// Whether the face's winding runs from the first vertex to the second.
    is_forward: bool,
}

/// The surface of a solid.
pub(crate) struct Boundary {
    /// Wound anticlockwise as seen from outside the solid. A face within the solid is here once each way, so it
    /// bounds nothing, but is still a wall if the mesh is a vessel.
    pub triangles: Vec<Triangle>,
    /// Whether it is one shell with two faces at every edge, so that there is nothing to overlap.
    pub is_simple: bool,
    /// Whether a cavity is wound the same way as the largest shell, as a solid would be.
    pub has_ambiguous_cavity: bool,
}

/// Union-find.
struct Sets(Vec<u32>);

impl Sets {
    fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }
}

fn incidences(faces: &[Face]) -> Vec<Incidence> {
    let of_face = |(&Face { corners: [a, b, c], .. }, face): (&Face, u32)| {
        [(a, b), (b, c), (c, a)].map(|(from, to)| Incidence {
            edge: [from.min(to), from.max(to)],
            face,
            is_forward: from < to,
        })
    };
    let mut all: Vec<_> = faces.iter().zip(0..).flat_map(of_face).collect();
    all.sort_unstable();
    all
}

/// The faces round each edge.
fn fans(incidences: &[Incidence]) -> impl Iterator<Item = &[Incidence]> {
    incidences.chunk_by(|a, b| a.edge == b.edge)
}

fn at(vertices: &[DVec3], triangle: Triangle) -> [DVec3; 3] {
    triangle.map(|vertex| vertices[vertex as usize])
}

/// `None` if the mesh is open, or is so tangled that its inside cannot be told.
pub(crate) fn boundary(vertices: &[DVec3], faces: &[Face]) -> Option<Boundary> {
    let (mut joined, mut is_manifold) = (Sets::new(faces.len()), true);
    for fan in fans(&incidences(faces)) {
        fan.get(1)?;
        is_manifold &= fan.len() == 2;
        fan.iter().for_each(|other| joined.join(fan[0].face as usize, other.face as usize));
    }
    let mut by_shell: Vec<_> = (0..faces.len()).map(|k| (joined.find(k), faces[k])).collect();
    by_shell.sort_by_key(|&(shell, _)| shell);
    let oriented = by_shell.chunk_by(|a, b| a.0 == b.0).map(|shell| {
        let faces: Vec<_> = shell.iter().map(|&(_, face)| face).collect();
        let given: Vec<_> = faces.iter().map(|face| face.net).collect();
        let shell = Shell { vertices, incidences: incidences(&faces), faces };
        let volume = shell.encloses(&given).then(|| shell.volume(&given));
        Some((shell.oriented()?, volume.or(given.iter().all(|&net| net == 0).then_some(0.0))))
    });
    // The volume of each by the file's own winding, where that is consistent.
    let (mut shells, volumes): (Vec<_>, Vec<_>) = oriented.collect::<Option<_>>()?;
    let largest = volumes.iter().flatten().copied().max_by(|a, b| a.abs().total_cmp(&b.abs()));
    let (is_simple, mut has_ambiguous_cavity) = (is_manifold && shells.len() == 1, false);
    for k in nested(vertices, &shells) {
        // Unless the whole mesh has two sides, a shell that has is a cavity and the part that fills it.
        if volumes[k] != Some(0.0) || largest == Some(0.0) {
            shells[k].iter_mut().for_each(|triangle| triangle.reverse());
            has_ambiguous_cavity |=
                volumes[k].zip(largest).is_some_and(|(own, most)| own * most > 0.0);
        }
    }
    Some(Boundary { triangles: shells.concat(), is_simple, has_ambiguous_cavity })
}

struct Shell<'a> {
    vertices: &'a [DVec3],
    faces: Vec<Face>,
    incidences: Vec<Incidence>,
}

impl Shell<'_> {
    /// Its triangles, wound so that they enclose a positive volume.
    fn oriented(&self) -> Option<Vec<Triangle>> {
        let given: Vec<_> = self.faces.iter().map(|face| face.net).collect();
        let once: Vec<_> = given.iter().map(|net| net.signum()).collect();
        // The file's own winding comes first. Only that can tell solids apart that both overlap and share an edge.
        let counts = [&once, &given].into_iter().find(|counts| self.encloses(counts)).cloned();
        let counts = counts
            .or_else(|| Some(self.without_partitions(once)).filter(|counts| self.encloses(counts)))
            .or_else(|| self.by_cells())?;
        let sign = self.volume(&counts).signum() as i32;
        let wound = self.faces.iter().zip(counts).flat_map(|(face, count)| {
            let [a, b, c] = face.corners;
            let copies = if count == 0 { [1, 1] } else { [count * sign, -count * sign] };
            let [forward, backward] = copies.map(|copies| copies.max(0) as usize);
            repeat_n([a, b, c], forward).chain(repeat_n([c, b, a], backward))
        });
        Some(wound.collect())
    }

    /// How much more often the faces of a fan run forward along its edge than back.
    fn imbalance(fan: &[Incidence], counts: &[i32]) -> i32 {
        fan.iter()
            .map(|side| counts[side.face as usize] * if side.is_forward { 1 } else { -1 })
            .sum()
    }

    /// Sets to zero the counts of each face between two solids that the file has only once. That is a sheet whose
    /// whole rim runs the way that those edges are run through too often.
    fn without_partitions(&self, mut counts: Vec<i32>) -> Vec<i32> {
        let mut sheets = Sets::new(self.faces.len());
        for fan in fans(&self.incidences).filter(|fan| fan.len() == 2) {
            sheets.join(fan[0].face as usize, fan[1].face as usize);
        }
        let mut is_needed = vec![false; self.faces.len()];
        for fan in fans(&self.incidences).filter(|fan| fan.len() > 2) {
            for side in fan {
                let is_excess =
                    Self::imbalance(fan, &counts) * Self::imbalance(&[*side], &counts) > 0;
                is_needed[sheets.find(side.face as usize)] |= !is_excess;
            }
        }
        for (face, count) in counts.iter_mut().enumerate() {
            *count *= i32::from(is_needed[sheets.find(face)]);
        }
        counts
    }

    /// The signed volume between a face and the shell's first vertex.
    fn cone(&self, face: &Face) -> f64 {
        let apex = at(self.vertices, self.faces[0].corners)[0];
        Moments::of_cone(at(self.vertices, face.corners).map(|corner| corner - apex)).measure
    }

    /// With each face taken so many times. A negative count reverses it.
    fn volume(&self, counts: &[i32]) -> f64 {
        self.faces.iter().zip(counts).map(|(face, &count)| self.cone(face) * f64::from(count)).sum()
    }

    /// Whether with these counts every edge is run through as often one way as the other, round a volume.
    fn encloses(&self, counts: &[i32]) -> bool {
        let scale: f64 = self.faces.iter().map(|face| self.cone(face).abs()).sum();
        fans(&self.incidences).all(|fan| Self::imbalance(fan, counts) == 0)
            && self.volume(counts).abs() > 1e-9 * scale
    }

    /// The count of each face, whatever its winding: 1 if only its back is solid, −1 if only its front is.
    fn by_cells(&self) -> Option<Vec<i32>> {
        let cells = self.cells();
        let (mut volumes, mut neighbours) =
            (vec![0.0; 2 * cells.len()], vec![Vec::new(); 2 * cells.len()]);
        for (face, &[front, back]) in self.faces.iter().zip(&cells) {
            volumes[front] -= self.cone(face);
            volumes[back] += self.cone(face);
            neighbours[front].push((back, face.copies));
            neighbours[back].push((front, face.copies));
        }
        let outside = (0..volumes.len()).min_by(|&a, &b| volumes[a].total_cmp(&volumes[b]))?;
        // Faces that cross each other have let the outside in.
        if cells.contains(&[outside; 2]) {
            return None;
        }

        // If each solid brought its own copy of a shared face, a single face has a void on one side. If a shared
        // face is stored only once, nothing tells a void from a solid, and all within is solid.
        let copies = |side: &Incidence| self.faces[side.face as usize].copies;
        let has_all_copies =
            fans(&self.incidences).all(|fan| fan.iter().map(copies).sum::<u32>() % 2 == 0);
        let mut is_solid = vec![None; volumes.len()];
        let mut waiting = std::collections::VecDeque::from([(outside, false)]);
        while let Some((cell, own)) = waiting.pop_front() {
            if is_solid[cell].is_none() {
                is_solid[cell] = Some(own);
                let beyond = |copies: u32| !own || !has_all_copies || copies.is_multiple_of(2);
                waiting
                    .extend(neighbours[cell].iter().map(|&(next, copies)| (next, beyond(copies))));
            }
        }
        let solid = |cell: usize| i32::from(is_solid[cell] == Some(true));
        Some(cells.iter().map(|&[front, back]| solid(back) - solid(front)).collect())
    }

    /// The faces cut space into cells. Returns the cell in front of each face, and the one behind it.
    fn cells(&self) -> Vec<[usize; 2]> {
        let mut sides = Sets::new(2 * self.faces.len());
        for fan in fans(&self.incidences) {
            let [from, to] = fan[0].edge.map(|vertex| self.vertices[vertex as usize]);
            let (u, v) = (to - from).normalize().any_orthonormal_pair();
            let v = v * u.cross(v).dot(to - from).signum();
            let angle = |side: &Incidence| {
                let corners = at(self.vertices, self.faces[side.face as usize].corners);
                let outward: DVec3 = corners.iter().map(|corner| corner - from).sum();
                libm::atan2(outward.dot(v), outward.dot(u))
            };
            let mut fan = fan.to_vec();
            fan.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
            // The front of a face that runs forward along the edge looks towards the next face round it.
            for (own, next) in fan.iter().zip(fan.iter().cycle().skip(1)) {
                sides.join(
                    2 * own.face as usize + usize::from(!own.is_forward),
                    2 * next.face as usize + usize::from(next.is_forward),
                );
            }
        }
        (0..self.faces.len()).map(|face| [0, 1].map(|side| sides.find(2 * face + side))).collect()
    }
}

/// The shells that lie wholly within an odd number of others.
fn nested(vertices: &[DVec3], shells: &[Vec<Triangle>]) -> Vec<usize> {
    let corners = |triangle: &Triangle| at(vertices, *triangle);
    let boxes: Vec<_> = shells.iter().map(|s| mass::bounds(s.iter().flat_map(corners))).collect();
    let tree = Bvh::new(boxes.iter().copied());
    let trees: Vec<_> = shells.iter().map(|_| std::cell::OnceCell::new()).collect();
    let contains = |shell: usize, point: DVec3| {
        let triangles = &shells[shell];
        let build = || Bvh::new(triangles.iter().map(|t| mass::bounds(corners(t))));
        let mut winding = 0;
        trees[shell].get_or_init(build).visit([point, point.with_z(f64::INFINITY)], |k| {
            winding += crossing_above(corners(&triangles[k]), point);
        });
        winding != 0
    };
    let is_cavity = |(shell, &[low, high]): (&Vec<Triangle>, &[DVec3; 2])| {
        // Just outside it, because a part that sits flush in a recess of another is no cavity.
        let around = shell.iter().map(corners).flat_map(|[a, b, c]| {
            let lift = (b - a).cross(c - a).normalize_or_zero() * 1e-6 * low.distance(high);
            [a, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0].map(|p| p + lift)
        });
        let mut is_cavity = false;
        tree.visit([low, high], |other| {
            is_cavity ^= (boxes[other][0].cmplt(low) & high.cmplt(boxes[other][1])).all()
                && around.clone().all(|point| contains(other, point));
        });
        is_cavity
    };
    (0..shells.len()).filter(|&k| is_cavity((&shells[k], &boxes[k]))).collect()
}
