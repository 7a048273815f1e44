//! The closed shells of a mesh, and the repair of their winding so that every triangle faces out of the solid.
//!
//! A *shell* is a set of triangles that are connected by their edges. Files from CAD programs hold solids that share
//! faces, solids that overlap, and cavities, and their winding may be wrong.
//!
//! An orientation is stated as a *count* for each distinct triangle: how many times the surface contains it, negative
//! if reversed. The surface is closed if the counts of the triangles at each edge cancel.

use crate::math::bvh::Bvh;
use crate::math::moments::Moments;
use crate::math::{bounds, winding};
use glam::DVec3;
use std::iter::repeat_n;

/// The indices of three vertices.
pub(crate) type Triangle = [u32; 3];

/// A distinct triangle of a file.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    /// The vertices, in the order of the triangle's first copy in the file.
    pub corners: Triangle,
    /// The number of copies of the triangle in the file, with either winding.
    pub copies: u32,
    /// The number of copies that are wound as `corners` is, less the number that are wound the other way.
    pub net: i32,
}

/// One of the faces that meet at an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Incidence {
    /// The edge's two vertices, with the lower index first.
    edge: [u32; 2],
    face: u32,
    /// Whether the face's winding runs from the first vertex to the second.
    is_forward: bool,
}

/// The surface of a solid.
pub(crate) struct Boundary {
    /// The triangles, anticlockwise as seen from outside the solid. A face inside the solid is listed once with each
    /// winding. It then adds no volume, but still acts as a wall if the mesh is a vessel.
    pub triangles: Vec<Triangle>,
    /// Whether the surface is a single shell with two faces at every edge. It then bounds no overlapping solids.
    pub is_simple: bool,
    /// Whether an inner shell, which is treated as a cavity, has the same winding in the file as the largest shell.
    pub has_ambiguous_cavity: bool,
}

/// Disjoint sets of indices, stored as the parent of each.
struct UnionFind(Vec<u32>);

impl UnionFind {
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

/// The three edges of every face, sorted so that the faces at one edge are adjacent.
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

/// Groups sorted incidences by edge. Each group is the *fan* of faces round one edge.
fn fans(incidences: &[Incidence]) -> impl Iterator<Item = &[Incidence]> {
    incidences.chunk_by(|a, b| a.edge == b.edge)
}

fn at(vertices: &[DVec3], triangle: Triangle) -> [DVec3; 3] {
    triangle.map(|vertex| vertices[vertex as usize])
}

/// The outward-facing surface of the solid that `faces` bound. It is `None` if the mesh is open, or intersects itself
/// so that its inside cannot be determined.
pub(crate) fn boundary(vertices: &[DVec3], faces: &[Face]) -> Option<Boundary> {
    let (mut joined, mut is_manifold) = (UnionFind::new(faces.len()), true);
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
    // `volumes` holds each shell's signed volume under the file's own winding. It is zero for a shell that has each
    // triangle with both windings, and `None` if the winding is inconsistent.
    let (mut shells, volumes): (Vec<_>, Vec<_>) = oriented.collect::<Option<_>>()?;
    let largest = volumes.iter().flatten().copied().max_by(|a, b| a.abs().total_cmp(&b.abs()));
    let (is_simple, mut has_ambiguous_cavity) = (is_manifold && shells.len() == 1, false);
    for k in nested(vertices, &shells) {
        // A nested shell is reversed, to make it a cavity. The exception is a two-sided shell in a mesh that is
        // otherwise one-sided: it stands for a cavity together with the solid that fills it.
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
    /// The shell's triangles, wound so that they enclose a positive volume.
    fn oriented(&self) -> Option<Vec<Triangle>> {
        let given: Vec<_> = self.faces.iter().map(|face| face.net).collect();
        let once: Vec<_> = given.iter().map(|net| net.signum()).collect();
        // Try the file's own winding first, since nothing else can tell apart solids that both overlap and share an
        // edge.
        let counts = [&once, &given].into_iter().find(|counts| self.encloses(counts)).cloned();
        let counts = counts
            .or_else(|| {
                Some(self.without_shared_faces(once)).filter(|counts| self.encloses(counts))
            })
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

    /// The sum of the counts of a fan's faces, each signed by its direction along the edge. It is zero at every edge of
    /// a closed surface.
    fn imbalance(fan: &[Incidence], counts: &[i32]) -> i32 {
        fan.iter()
            .map(|side| counts[side.face as usize] * if side.is_forward { 1 } else { -1 })
            .sum()
    }

    /// Sets to zero the counts of the faces that two solids share but the file stores only once, because such faces
    /// keep the surface from closing. Faces are grouped into sheets, across the edges where exactly two meet. A sheet
    /// is taken to be shared if it adds to the [`Self::imbalance`] at each of its edges where three or more faces meet.
    fn without_shared_faces(&self, mut counts: Vec<i32>) -> Vec<i32> {
        let mut sheets = UnionFind::new(self.faces.len());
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

    /// The signed volume of the tetrahedron between a face and the shell's first vertex.
    fn tetrahedron_volume(&self, face: &Face) -> f64 {
        let apex = at(self.vertices, self.faces[0].corners)[0];
        Moments::of_tetrahedron(at(self.vertices, face.corners).map(|corner| corner - apex)).measure
    }

    /// The signed volume that the shell encloses with these `counts`.
    fn volume(&self, counts: &[i32]) -> f64 {
        self.faces
            .iter()
            .zip(counts)
            .map(|(face, &count)| self.tetrahedron_volume(face) * f64::from(count))
            .sum()
    }

    /// Whether these `counts` make a closed surface whose volume is not zero.
    fn encloses(&self, counts: &[i32]) -> bool {
        let scale: f64 = self.faces.iter().map(|face| self.tetrahedron_volume(face).abs()).sum();
        fans(&self.incidences).all(|fan| Self::imbalance(fan, counts) == 0)
            && self.volume(counts).abs() > 1e-9 * scale
    }

    /// Counts that ignore the file's winding. It divides space into cells, and decides which are solid by a search from
    /// the outside. A face gets 1 if only the cell behind it is solid, −1 if only the one in front is, and else 0.
    fn by_cells(&self) -> Option<Vec<i32>> {
        let cells = self.cells();
        let (mut volumes, mut neighbours) =
            (vec![0.0; 2 * cells.len()], vec![Vec::new(); 2 * cells.len()]);
        for (face, &[front, back]) in self.faces.iter().zip(&cells) {
            volumes[front] -= self.tetrahedron_volume(face);
            volumes[back] += self.tetrahedron_volume(face);
            neighbours[front].push((back, face.copies));
            neighbours[back].push((front, face.copies));
        }
        let outside = (0..volumes.len()).min_by(|&a, &b| volumes[a].total_cmp(&volumes[b]))?;
        // A face with the outside on both sides means that the shell intersects itself, so its cells are not valid.
        if cells.contains(&[outside; 2]) {
            return None;
        }

        // Walk inwards from the outside, and decide whether each cell is solid. The cell next to an empty one is solid.
        // If every edge has an even number of face copies, the file stores a shared face once for each of its two
        // solids. The cell beyond a solid one is then solid only if the face between them has an even number of copies.
        // Otherwise cavities cannot be told from solids, and every inner cell is taken to be solid.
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

    /// The cells into which the faces divide space: for each face, the index of the cell in front and of the one
    /// behind.
    fn cells(&self) -> Vec<[usize; 2]> {
        let mut sides = UnionFind::new(2 * self.faces.len());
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
            // Consecutive faces round the edge bound the same cell. A face that runs forward along the edge has its
            // front towards the next face.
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

/// The indices of the shells that lie wholly inside an odd number of other shells.
fn nested(vertices: &[DVec3], shells: &[Vec<Triangle>]) -> Vec<usize> {
    let corners = |triangle: &Triangle| at(vertices, *triangle);
    let boxes: Vec<_> =
        shells.iter().map(|s| bounds::of_points(s.iter().flat_map(corners))).collect();
    let tree = Bvh::new(boxes.iter().copied());
    let trees: Vec<_> = shells.iter().map(|_| std::cell::OnceCell::new()).collect();
    let contains = |shell: usize, point: DVec3| {
        let triangles = &shells[shell];
        let build = || Bvh::new(triangles.iter().map(|t| bounds::of_points(corners(t))));
        winding::contains(trees[shell].get_or_init(build), |k| corners(&triangles[k]), point)
    };
    let is_cavity = |(shell, &[low, high]): (&Vec<Triangle>, &[DVec3; 2])| {
        // Test points just outside the shell. A part that sits flush in a recess of another solid then has some of them
        // outside that solid, and is not taken for a cavity.
        let outside_points = shell.iter().map(corners).flat_map(|[a, b, c]| {
            let offset = (b - a).cross(c - a).normalize_or_zero() * 1e-6 * low.distance(high);
            [a, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0].map(|p| p + offset)
        });
        let mut is_cavity = false;
        tree.visit([low, high], |other| {
            is_cavity ^= (boxes[other][0].cmplt(low) & high.cmplt(boxes[other][1])).all()
                && outside_points.clone().all(|point| contains(other, point));
        });
        is_cavity
    };
    (0..shells.len()).filter(|&k| is_cavity((&shells[k], &boxes[k]))).collect()
}
