//! Writes FCLIB's HDF5 files.

use crate::base::error::{OutputError, writing};
use cairnsim::{ContactProblem, Equations, Matrix};
use hdf5_pure::{FileBuilder, GroupBuilder, LibVer};
use std::io;
use std::ops::Range;
use std::path::Path;

/// The start of the `description` in every file that is written here, by which a run recognises its own files.
pub(crate) const WRITER: &str = "Written by cairnsim";

/// Adds a block of `matrix` in compressed sparse columns, the storage that all FCLIB readers interpret alike.
fn add_matrix(
    parent: &mut GroupBuilder,
    name: &str,
    matrix: &Matrix,
    [rows, columns]: [Range<usize>; 2],
) {
    let within = matrix.entries().filter(|(i, j, _)| rows.contains(i) && columns.contains(j));
    let mut entries: Vec<_> =
        within.map(|(i, j, x)| (j - columns.start, i - rows.start, x)).collect();
    entries.sort_by_key(|entry| entry.0);
    let start = |column: usize| entries.partition_point(|entry| entry.0 < column) as i32;
    let mut group = parent.create_group(name);
    for (name, values) in [
        ("m", vec![rows.len() as i32]),
        ("n", vec![columns.len() as i32]),
        ("nz", vec![-1]),
        ("nzmax", vec![entries.len() as i32]),
        ("p", (0..=columns.len()).map(start).collect()),
        ("i", entries.iter().map(|entry| entry.1 as i32).collect()),
    ] {
        group.create_dataset(name).with_i32_data(&values);
    }
    let values: Vec<_> = entries.iter().map(|entry| entry.2).collect();
    group.create_dataset("x").with_f64_data(&values);
    parent.add_group(group.finish());
}

fn encode(problem: &ContactProblem, title: &str) -> io::Result<Vec<u8>> {
    let (cones, equations) = (problem.cones(), problem.equations());
    if cones.dimension() == 1 {
        return Err(io::Error::other("FCLIB has no form for a problem without friction rows"));
    }
    let contacts = 0..cones.contacts() * cones.dimension();
    let others = contacts.end..contacts.end + cones.equalities();
    let form = if matches!(equations, Equations::Local { .. }) { "local" } else { "global" };
    let rolling = if cones.dimension() == 5 { "_rolling" } else { "" };
    let mut file = FileBuilder::new();
    file.with_libver_bounds(LibVer::Earliest, LibVer::V18);
    let mut group = file.create_group(&format!("fclib_{form}{rolling}"));
    group.create_dataset("spacedim").with_i32_data(&[cones.dimension() as i32]);

    let (mut vectors, has_others) = (vec![("mu", cones.friction())], !others.is_empty());
    vectors.extend(Some(("mu_r", cones.rolling_friction())).filter(|_| !rolling.is_empty()));
    match &equations {
        Equations::Local { w, q } => {
            add_matrix(&mut group, "W", w, [contacts.clone(), contacts.clone()]);
            vectors.push(("q", &q[contacts.clone()]));
            if has_others {
                add_matrix(&mut group, "V", w, [contacts, others.clone()]);
                add_matrix(&mut group, "R", w, [others.clone(), others.clone()]);
                vectors.push(("s", &q[others]));
            }
        }
        Equations::Global { m, h, f, w } => {
            add_matrix(&mut group, "M", m, [0..f.len(), 0..f.len()]);
            add_matrix(&mut group, "H", h, [0..f.len(), contacts.clone()]);
            vectors.extend([("f", &f[..]), ("w", &w[contacts])]);
            if has_others {
                add_matrix(&mut group, "G", h, [0..f.len(), others.clone()]);
                vectors.push(("b", &w[others]));
            }
        }
        _ => return Err(io::Error::other("FCLIB has no form for these equations")),
    }
    let mut inner = group.create_group("vectors");
    vectors
        .into_iter()
        .for_each(|(name, values)| _ = inner.create_dataset(name).with_f64_data(values));
    group.add_group(inner.finish());

    let mut info = group.create_group("info");
    let writer = &format!("{WRITER} {}", env!("CARGO_PKG_VERSION"));
    for (name, text) in [("title", title), ("description", writer), ("math_info", "")] {
        // The C library copies a string as it is stored, so the terminator must be stored too.
        let dataset = info.create_dataset(name).with_strings_sized(&[text], text.len() as u32 + 1);
        dataset.map_err(io::Error::other)?.with_shape(&[]);
    }
    group.add_group(info.finish());
    file.add_group(group.finish());
    file.finish().map_err(io::Error::other)
}

/// Writes a problem with friction as an FCLIB file. For a local problem with equalities, the file keeps only their
/// columns of `W`, because FCLIB takes their rows to be the transpose.
pub fn write_fclib(
    problem: &ContactProblem,
    path: impl AsRef<Path>,
    title: &str,
) -> Result<(), OutputError> {
    writing(path.as_ref(), |path| std::fs::write(path, encode(problem, title)?))
}
