//! The flat area in which two bodies meet: its moments, and the points that stand for an elastic layer on it.
//!
//! Springs at the corners alone would make a rectangle three times as stiff in bending as a uniform layer, and springs
//! at Gauss's points would let a block tip over too early. So a layer has its corners and its centroid, whose weights
//! give it the true polar moment, as Simpson's rule does. For a parallelogram, a triangle or a regular polygon, all
//! second moments are then exact.

use cairnsim_tuning::elasticity::MIN_POINT_SHARE;
use glam::DVec3;

/// The moments of an area about the origin.
#[derive(Clone, Copy, Default)]
pub(crate) struct Section {
    /// In m².
    pub area: f64,
    /// The integral of the position in m³, and that of its square in m⁴.
    first: DVec3,
    second: f64,
}

/// The mean of the `corners` of a convex polygon, which may be in any order. Then the indices of the ends of each of
/// its sides, anticlockwise about a `normal`.
fn sides(corners: &[DVec3], normal: DVec3) -> (DVec3, impl Iterator<Item = [usize; 2]>) {
    let (middle, (u, v)) =
        (corners.iter().sum::<DVec3>() / corners.len() as f64, normal.any_orthonormal_pair());
    let angle =
        |&k: &usize| libm::atan2((corners[k] - middle).dot(v), (corners[k] - middle).dot(u));
    let mut order = Vec::from_iter(0..corners.len());
    order.sort_by(|p, q| angle(p).total_cmp(&angle(q)));
    (middle, (0..order.len()).map(move |k| [order[k], order[(k + 1) % order.len()]]))
}

impl Section {
    /// That of the convex polygon with these `corners`, as seen along a `normal`.
    pub fn of_polygon(corners: &[DVec3], normal: DVec3) -> Self {
        let (middle, sides) = sides(corners, normal);
        let of_triangle = |ends: [usize; 2]| {
            let [p, q] = ends.map(|k| corners[k] - middle);
            let area = p.cross(q).dot(normal) / 2.0;
            let mean_square = (p.dot(p) + p.dot(q) + q.dot(q)) / 6.0;
            let centroid = middle + (p + q) / 3.0;
            let second = area * (mean_square + middle.dot(2.0 * centroid - middle));
            Self { area, first: centroid * area, second }
        };
        sides.map(of_triangle).fold(Self::default(), Self::plus)
    }

    /// That of a disc about the origin.
    pub fn of_disc(radius: f64) -> Self {
        let area = std::f64::consts::PI * radius * radius;
        Self { area, first: DVec3::ZERO, second: 0.5 * area * radius * radius }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            area: self.area + other.area,
            first: self.first + other.first,
            second: self.second + other.second,
        }
    }

    fn centroid(self) -> DVec3 {
        self.first / self.area
    }

    /// The mean square of the distance from its centroid, in m².
    fn gyration(self) -> f64 {
        self.second / self.area - self.centroid().length_squared()
    }
}

/// The points of a uniform elastic layer, which are the corners of its outline and then its centre.
pub(crate) struct Layer {
    /// The barycentric coordinates of the centre among the corners.
    blend: Vec<f64>,
    /// The area that each point stands for, over the mean of those.
    pub weights: Vec<f64>,
}

impl Layer {
    /// That of a `section` whose outline has these `corners`, as seen along a `normal`.
    pub fn new(section: Section, corners: &[DVec3], normal: DVec3) -> Self {
        let outline = Section::of_polygon(corners, normal);
        let arms: Vec<_> = corners.iter().map(|corner| corner - outline.centroid()).collect();
        // Each corner gets half of the two triangles that it makes with the centroid and its neighbours.
        let mut blend = vec![0.0; corners.len()];
        for ends @ [p, q] in sides(corners, normal).1 {
            let share = arms[p].cross(arms[q]).dot(normal) / (4.0 * outline.area);
            ends.into_iter().for_each(|k| blend[k] += share.max(MIN_POINT_SHARE));
        }
        let sum: f64 = blend.iter().sum();
        blend.iter_mut().for_each(|own| *own /= sum);

        let of_corners: f64 =
            blend.iter().zip(&arms).map(|(own, arm)| own * arm.length_squared()).sum();
        let outer = (section.gyration() / of_corners).clamp(MIN_POINT_SHARE, 1.0 - MIN_POINT_SHARE);
        let shares = blend.iter().map(|own| own * outer).chain([1.0 - outer]);
        let weights = shares.map(|share| share * (corners.len() + 1) as f64).collect();
        Self { blend, weights }
    }

    /// The value at the centre of a linear function, given its values at the corners.
    pub fn at_centre<T: std::ops::Mul<f64, Output = T> + std::iter::Sum>(
        &self,
        at_corners: impl Iterator<Item = T>,
    ) -> T {
        at_corners.zip(&self.blend).map(|(value, &share)| value * share).sum()
    }
}
