//! Reads a linear complementarity problem from JSON, such as `{"n": 2, "M": [[2, 1], [1, 2]], "q": [-5, -6]}`.

use super::{Failure, engine_failure, fail};
use crate::parse::text::{FETCH_FROM_LFS, LFS_POINTER};
use cairnsim::{ContactProblem, Matrix};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(expecting = "an object with M and q")]
struct Lcp {
    /// The number of rows. It and `equalities` are floats, since NumPy and MATLAB often write 2 as 2.0.
    #[serde(alias = "N")]
    n: Option<f64>,
    #[serde(rename = "M", alias = "m")]
    matrix: Vec<Vec<f64>>,
    #[serde(alias = "Q")]
    q: Vec<f64>,
    /// How many of the last rows are equalities.
    #[serde(default)]
    equalities: f64,
}

pub(super) fn read(text: &str) -> Result<ContactProblem, Failure> {
    if text.as_bytes().starts_with(LFS_POINTER) {
        return fail("", FETCH_FROM_LFS);
    } else if !text.trim_start().starts_with('{') {
        return fail("", "is neither an FCLIB file in HDF5, nor an LCP in JSON with `M` and `q`");
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    let Lcp { n, matrix, q, equalities } =
        serde_path_to_error::deserialize(&mut reader).or_else(|error| {
            let (key, cause) = (error.path().to_string().replace('?', ""), error.inner());
            let line = text.lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
            let rest = line.get(cause.column().saturating_sub(1)..).unwrap_or_default();
            let odd =
                ["NaN", "Infinity", "nan", "inf"].into_iter().find(|word| rest.starts_with(word));
            match odd {
                _ if cause.is_eof() => fail(key.trim_matches('.'), "the file is truncated here"),
                Some(word) => fail(key, format!("is {word}; give finite numbers")),
                None => fail(key.trim_matches('.'), cause.to_string()),
            }
        })?;
    reader.end().or_else(|error| fail("", error.to_string()))?;
    let rows = q.len();
    if let Some(n) = n.filter(|&n| n != rows as f64) {
        return fail("q", format!("has {rows} numbers, and n is {n}"));
    }
    if equalities < 0.0 || equalities.fract() != 0.0 {
        return fail("equalities", format!("is {equalities}; give a number of rows"));
    }
    let matrix = Matrix::from_rows(&matrix).map_err(|error| engine_failure(error, Some("M")))?;
    ContactProblem::mixed_lcp(matrix, q, equalities as usize)
        .map_err(|error| engine_failure(error, None))
}
