//! The spectra of the energies of collisions.
//!
//! The sums are the number of the collisions that have ended, their normal energy and their shear energy, and then
//! rows. The key of a row is the material and the size class of each body, and a bin of energy. A wall has the class
//! −1. For the total, the normal and the shear energy in turn, the row has the number of the collisions in which that
//! fell in the bin, and its sum.

use super::classes::{row, table};
use crate::model::measure::Field;
use crate::model::size_classes::SizeClasses;
use crate::physics::collisions::Collision;

pub(super) const FIRST_ROW: usize = 3;
pub(super) const WIDTH: usize = 11;

const BINS_PER_DECADE: f64 = 5.0;
/// The lowest bin, which ends just above 10⁻³⁰ J and takes all that is less, such as the negative errors of a solve.
const LOWEST_BIN: f64 = -150.0;

pub(super) fn add(collision: &Collision, classes: &SizeClasses, sums: &mut Vec<f64>) {
    let [normal, shear] = collision.losses;
    (sums[0], sums[1], sums[2]) = (sums[0] + 1.0, sums[1] + normal, sums[2] + shear);
    let [first, second] = [0, 1].map(|end| {
        let class = Some(collision.sizes[end])
            .filter(|size| size.is_finite())
            .map_or(-1.0, |size| classes.of(size) as f64);
        [collision.materials[end].index() as f64, class]
    });
    let [a, b] = if second[1] >= 0.0 && second < first { [second, first] } else { [first, second] };
    for (k, energy) in [normal + shear, normal, shear].into_iter().enumerate() {
        let bin = (BINS_PER_DECADE * libm::log10(energy)).floor().max(LOWEST_BIN);
        let own = &mut row::<WIDTH>(sums, FIRST_ROW, &[a[0], a[1], b[0], b[1], bin])[2 * k..];
        (own[0], own[1]) = (own[0] + 1.0, own[1] + energy);
    }
}

pub(super) fn readings(sums: &[f64]) -> Vec<(&'static str, f64)> {
    vec![("collisions", sums[0]), ("normal_energy", sums[1]), ("shear_energy", sums[2])]
}

/// The spectra of the collisions that have ended, and of the `open` ones.
pub(super) fn field(mut sums: Vec<f64>, open: &[Collision], classes: &SizeClasses) -> Field {
    open.iter().for_each(|collision| add(collision, classes, &mut sums));
    let sizes =
        |class: f64| if class < 0.0 { [f64::INFINITY; 2] } else { classes.bounds(class as usize) };
    let edge = |bin: f64| {
        if bin > LOWEST_BIN { libm::exp10(bin / BINS_PER_DECADE) } else { f64::NEG_INFINITY }
    };
    let rows = sums[FIRST_ROW..].as_chunks::<WIDTH>().0.iter().map(
        |&[a, class_a, b, class_b, bin, ref own @ ..]| {
            let ([a_min, a_max], [b_min, b_max]) = (sizes(class_a), sizes(class_b));
            [
                a,
                a_min,
                a_max,
                b,
                b_min,
                b_max,
                edge(bin),
                edge(bin + 1.0),
                own[0],
                own[1],
                own[2],
                own[3],
                own[4],
                own[5],
            ]
        },
    );
    let names = [
        "material_a",
        "size_min_a",
        "size_max_a",
        "material_b",
        "size_min_b",
        "size_max_b",
        "energy_min",
        "energy_max",
        "count",
        "energy",
        "normal_count",
        "normal_energy",
        "shear_count",
        "shear_energy",
    ];
    table(names, rows)
}
