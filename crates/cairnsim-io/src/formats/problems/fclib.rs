//! Reads FCLIB's HDF5 files (Acary, Brémond, Koziara and Pérignon, 2014).

use super::{Failure, engine_failure, fail};
use cairnsim::{Cones, ContactProblem, Equations, Matrix};
use hdf5_pure::File;

const GROUPS: [&str; 4] =
    ["fclib_local", "fclib_global", "fclib_local_rolling", "fclib_global_rolling"];
/// The most numbers in one dataset. A small file can declare any size, through compression or by mistake.
const MAX_NUMBERS: u64 = 100_000_000;

type Entry = (usize, usize, f64);

struct Reader<'a> {
    file: &'a File,
    group: &'a str,
}

fn damaged(error: hdf5_pure::Error) -> String {
    format!("cannot be read, so the file is truncated or damaged ({error})")
}

/// The entries of `matrix`, with `down` added to their rows and `right` to their columns.
fn shifted(matrix: &Matrix, [down, right]: [usize; 2]) -> impl Iterator<Item = Entry> {
    matrix.entries().map(move |(i, j, value)| (i + down, j + right, value))
}

impl Reader<'_> {
    fn has(&self, name: &str) -> bool {
        self.file.group(&format!("{}/{name}", self.group)).is_ok()
    }

    fn numbers(&self, name: &str) -> Result<Vec<f64>, Failure> {
        let read = || {
            let dataset = self.file.dataset(&format!("{}/{name}", self.group)).map_err(
                |error| match error {
                    hdf5_pure::Error::Format(hdf5_pure::FormatError::PathNotFound(_)) => {
                        format!("is missing from /{}", self.group)
                    }
                    other => damaged(other),
                },
            )?;
            match dataset.shape().map_err(damaged)?.into_iter().fold(1, u64::saturating_mul) {
                0 => Ok(Vec::new()),
                1..=MAX_NUMBERS => dataset
                    .read_f64()
                    .map_err(|error| format!("cannot be read as numbers ({error})")),
                count => Err(format!("has {count} numbers, and the limit is {MAX_NUMBERS}")),
            }
        };
        read().or_else(|message| fail(name, message))
    }

    fn vector(&self, name: &str) -> Result<Vec<f64>, Failure> {
        self.numbers(&format!("vectors/{name}"))
    }

    fn integer(&self, name: &str, least: f64) -> Result<i64, Failure> {
        match self.numbers(name)?[..] {
            [value] if value.fract() == 0.0 && value >= least => Ok(value as i64),
            [value] => fail(name, format!("is {value}; give a whole number of {least} or more")),
            ref values => fail(name, format!("has {} numbers; give one", values.len())),
        }
    }

    /// The first `count` numbers of a dataset, which may be longer.
    fn first(&self, name: &str, count: usize) -> Result<Vec<f64>, Failure> {
        let mut values = self.numbers(name)?;
        if values.len() < count {
            return fail(name, format!("has {} numbers, and needs {count}", values.len()));
        }
        values.truncate(count);
        Ok(values)
    }

    fn indices(&self, name: &str, count: usize) -> Result<Vec<usize>, Failure> {
        let index = |(k, value): (usize, f64)| match value >= 0.0 && value.fract() == 0.0 {
            true => Ok(value as usize),
            false => {
                fail(name, format!("entry {k} is {value}, which is out of range for an index"))
            }
        };
        self.first(name, count)?.into_iter().enumerate().map(index).collect()
    }

    /// Returns the row of each entry of a matrix that is compressed by rows, or the column of each if it is compressed
    /// by columns. `lines` is the number of those rows or columns, and `name` is the dataset of the offsets at which
    /// they start. `inner` is the dataset of the entries' other indices, which is only checked here.
    fn expand(&self, [name, inner]: [&str; 2], lines: usize) -> Result<Vec<usize>, Failure> {
        let starts = self.indices(name, lines + 1)?;
        if starts[0] != 0 || !starts.is_sorted() {
            return fail(name, "is out of range: offsets rise from 0 to the number of entries");
        }
        self.first(inner, starts[lines])?;
        Ok((0..lines)
            .flat_map(|line| std::iter::repeat_n(line, starts[line + 1] - starts[line]))
            .collect())
    }

    fn matrix(&self, name: &str) -> Result<Matrix, Failure> {
        if !self.has(name) {
            return fail(name, format!("is missing from /{}", self.group));
        }
        let [m, n, nz, p, i, x] =
            ["m", "n", "nz", "p", "i", "x"].map(|part| format!("{name}/{part}"));
        let (rows, columns) = (self.integer(&m, 0.0)? as usize, self.integer(&n, 0.0)? as usize);
        let storage = self.integer(&nz, -2.0)?;
        // `nz` is -2 for compressed rows, -1 for compressed columns, and otherwise the number of triplets. In triplets
        // `p` holds the columns, contrary to the comment in fclib.h.
        let outer = match storage {
            -2 => self.expand([&p, &i], rows)?,
            -1 => self.expand([&p, &i], columns)?,
            count => self.indices(&p, count as usize)?,
        };
        let (inner, values) = (self.indices(&i, outer.len())?, self.first(&x, outer.len())?);
        let (down, across) = if storage == -2 { (outer, inner) } else { (inner, outer) };
        let entries = down.into_iter().zip(across).zip(values).map(|((i, j), value)| (i, j, value));
        Matrix::new(rows, columns, entries).map_err(|error| engine_failure(error, Some(name)))
    }

    /// Reads a matrix and a vector of the equality constraints. The matrix has `rows` rows, and a column for each one.
    fn equalities(&self, names: [&str; 2], rows: usize) -> Result<(Matrix, Vec<f64>), Failure> {
        let (matrix, vector) = (self.matrix(names[0])?, self.vector(names[1])?);
        if matrix.rows() != rows || matrix.columns() != vector.len() {
            let (has, needs) = ([matrix.rows(), matrix.columns()], [rows, vector.len()]);
            let message =
                format!("is {} x {}, and must be {} x {}", has[0], has[1], needs[0], needs[1]);
            return fail(
                names[0],
                format!("{message}, with a column for each number of {}", names[1]),
            );
        } else if let Some(k) = vector.iter().position(|value| !value.is_finite()) {
            return fail(names[1], format!("entry {k} is {}; give finite numbers", vector[k]));
        }
        Ok((matrix, vector))
    }

    /// Appends the file's equality constraints to `equations` as their last rows, and returns how many there are.
    fn append_equalities(&self, equations: Equations) -> Result<(Equations, usize), Failure> {
        let to_failure = |error| engine_failure(error, None);
        Ok(match equations {
            Equations::Local { w, q } if self.has("V") => {
                let ((v, s), rows) = (self.equalities(["V", "s"], w.rows())?, w.rows());
                let r = self.equalities(["R", "s"], s.len())?.0;
                let right = || shifted(&v, [0, rows]);
                let below = right().map(|(i, j, value)| (j, i, value));
                let entries = w.entries().chain(right()).chain(below).chain(shifted(&r, [rows; 2]));
                let w = Matrix::new(rows + s.len(), rows + s.len(), entries).map_err(to_failure)?;
                (Equations::Local { w, q: [&q[..], &s].concat() }, s.len())
            }
            Equations::Global { m, h, f, w } if self.has("G") => {
                let (g, b) = self.equalities(["G", "b"], m.rows())?;
                let entries = h.entries().chain(shifted(&g, [0, h.columns()]));
                let h =
                    Matrix::new(h.rows(), h.columns() + b.len(), entries).map_err(to_failure)?;
                (Equations::Global { m, h, f, w: [&w[..], &b].concat() }, b.len())
            }
            plain => (plain, 0),
        })
    }

    fn problem(&self) -> Result<ContactProblem, Failure> {
        let cones = match (self.integer("spacedim", 0.0)?, self.group.ends_with("rolling")) {
            (2, false) => Cones::planar(self.vector("mu")?),
            (3, false) => Cones::spatial(self.vector("mu")?),
            (5, _) => Cones::rolling(self.vector("mu")?, self.vector("mu_r")?),
            (other, true) => {
                return fail("spacedim", format!("is {other}; rolling contacts take 5"));
            }
            (other, false) => return fail("spacedim", format!("is {other}; give 2 or 3")),
        };
        let equations = match self.group.contains("local") {
            true => Equations::Local { w: self.matrix("W")?, q: self.vector("q")? },
            false => {
                let (m, h) = (self.matrix("M")?, self.matrix("H")?);
                Equations::Global { m, h, f: self.vector("f")?, w: self.vector("w")? }
            }
        };
        // The problem is first checked without the equalities, so that an error reports the sizes that the file has.
        let plain =
            ContactProblem::new(equations, cones.clone()).map_err(|it| engine_failure(it, None))?;
        let (equations, equalities) = self.append_equalities(plain.equations())?;
        ContactProblem::new(equations, cones.with_equalities(equalities))
            .map_err(|it| engine_failure(it, None))
    }
}

pub(super) fn read(bytes: Vec<u8>) -> Result<ContactProblem, Failure> {
    let length = bytes.len() as u64;
    let file = File::from_bytes(bytes).or_else(|error| fail("", damaged(error)))?;
    let whole = file.superblock().eof_address;
    if length < whole {
        return fail("", format!("is truncated: it has {length} of its {whole} bytes"));
    }
    let names = file.root().groups().or_else(|error| fail("", damaged(error)))?;
    match GROUPS.into_iter().find(|group| names.iter().any(|name| name == group)) {
        Some(group) => Reader { file: &file, group }.problem(),
        None => fail("", format!("is HDF5, but has none of the groups {}", GROUPS.join(", "))),
    }
}
