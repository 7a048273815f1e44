//! The one encoding of bulk numbers, in files, in pages and on the wire. `viewer/src/base/chunk.ts` reads it.
//!
//! A table is a column of rising `u32` keys, kept as differences, and then columns of `f32`. The lowest
//! bytes of all these words come first, then the next, which puts like bytes together for zlib.

use base64::{Engine, engine::general_purpose::STANDARD};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};
use std::io;

/// What the rows of a table are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// Triangles, by the number of their shape.
    Shapes,
    /// What does not change about bodies, by id.
    Bodies,
    /// Poses, by id.
    Frame,
    /// Links of the force chains of the frame before, by the id of a free body.
    Forces,
    /// Rows of a results table, with no key.
    Series,
}

/// A table of numbers, compressed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chunk {
    pub(crate) kind: Kind,
    pub(crate) time: f64,
    pub(crate) rows: usize,
    columns: Vec<String>,
    data: String,
}

pub(crate) struct Table {
    kind: Kind,
    time: f64,
    columns: Vec<String>,
    keys: Vec<u32>,
    /// Row by row.
    values: Vec<f32>,
}

impl Table {
    /// `columns` are separated by commas.
    pub fn new(kind: Kind, time: f64, columns: &str) -> Self {
        let columns = columns.split(',').map(Into::into).collect();
        Self { kind, time, columns, keys: Vec::new(), values: Vec::new() }
    }

    /// One with the same columns and no rows.
    pub fn emptied(&self) -> Self {
        Self::new(self.kind, self.time, &self.columns.join(","))
    }

    pub fn push(&mut self, key: u32, row: impl IntoIterator<Item = f32>) {
        self.keys.push(key);
        self.values.extend(row);
        debug_assert_eq!(self.values.len(), self.keys.len() * self.columns.len());
    }

    pub fn rows(&self) -> impl Iterator<Item = (u32, &[f32])> {
        self.keys.iter().copied().zip(self.values.chunks(self.columns.len()))
    }

    pub fn filtered(&self, keeps: impl Fn(u32) -> bool) -> Self {
        let mut kept = self.emptied();
        for (key, row) in self.rows().filter(|(key, _)| keeps(*key)) {
            kept.push(key, row.iter().copied());
        }
        kept
    }

    pub fn pack(&self) -> Chunk {
        let (rows, width) = (self.keys.len(), self.columns.len());
        let previous = std::iter::once(&0).chain(&self.keys);
        let mut words: Vec<_> =
            self.keys.iter().zip(previous).map(|(key, before)| key.wrapping_sub(*before)).collect();
        for column in 0..width {
            words.extend(self.values.chunks(width).map(|row| row[column].to_bits()));
        }
        let mut bytes = Vec::with_capacity(4 * words.len());
        for byte in 0..4 {
            bytes.extend(words.iter().map(|word| (word >> (8 * byte)) as u8));
        }
        let data = STANDARD.encode(compress_to_vec_zlib(&bytes, 1));
        Chunk { kind: self.kind, time: self.time, rows, columns: self.columns.clone(), data }
    }
}

impl Chunk {
    /// About the bytes that it takes in a page.
    pub(crate) fn size(&self) -> usize {
        80 + self.columns.iter().map(|name| name.len() + 3).sum::<usize>() + self.data.len()
    }

    pub(crate) fn unpack(&self) -> io::Result<Table> {
        let (rows, width) = (self.rows, self.columns.len());
        let count = rows.saturating_mul(width + 1);
        let bytes = STANDARD.decode(&self.data).ok().and_then(|packed| {
            decompress_to_vec_zlib_with_limit(&packed, count.saturating_mul(4).max(1)).ok()
        });
        let Some(bytes) = bytes.filter(|bytes| width > 0 && bytes.len() / 4 == count) else {
            return Err(io::Error::other("a table in it is damaged"));
        };
        let word = |k: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[byte * count + k]));
        let (kind, time, columns) = (self.kind, self.time, self.columns.clone());
        let (mut table, mut key) = (Table { kind, time, columns, keys: vec![], values: vec![] }, 0);
        for row in 0..rows {
            key = word(row).wrapping_add(key);
            table.push(key, (1..=width).map(|column| f32::from_bits(word(column * rows + row))));
        }
        Ok(table)
    }
}
