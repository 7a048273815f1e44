//! Sparse `LU` of tiles, in minimum-degree order and with pivoting only inside the diagonal tiles. The
//! pattern is then fixed, so that it is analysed once for all of Newton's iterations.

use crate::scaled::block_matrix::{Tile, Tiles, add_product};
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::sparse::SymbolicSparseColMatRef;
use faer::sparse::linalg::amd;
use std::array::from_fn;

/// 800 MB.
const MOST_NUMBERS: usize = 100_000_000;

pub(super) struct Factor<const D: usize> {
    /// The blocks, in the order of their elimination.
    order: Vec<usize>,
    /// Of each column of `L`, which are the columns of that row of `U` too.
    starts: Vec<usize>,
    rows: Vec<u32>,
    /// By column: the entries of its row in earlier columns, each with the end of its own column.
    sources: Vec<Vec<[u32; 2]>>,
    /// The inverses of the diagonal of `L`, then the rest of `L`, and then `U`, whose diagonal is unit.
    tiles: Vec<Tile<D>>,
    /// Where each tile of the matrix goes.
    places: Vec<usize>,
    /// The products of tiles that one factorisation takes.
    pub work: usize,
}

#[inline(always)]
pub(super) fn product<const D: usize>(a: &Tile<D>, b: &Tile<D>) -> Tile<D> {
    from_fn(|j| add_product([0.0; D], a, &b[j]))
}

#[inline(always)]
fn subtract_product<const D: usize>(from: &mut Tile<D>, a: &Tile<D>, b: &Tile<D>) {
    for j in 0..D {
        for k in 0..D {
            (0..D).for_each(|i| from[j][i] -= a[k][i] * b[j][k]);
        }
    }
}

/// By Gauss and Jordan, on columns.
fn inverse<const D: usize>(mut a: Tile<D>) -> Tile<D> {
    let mut inverse: Tile<D> = from_fn(|j| from_fn(|i| f64::from(i == j)));
    for k in 0..D {
        let pivot = (k..D).max_by(|&i, &j| a[i][k].abs().total_cmp(&a[j][k].abs())).unwrap_or(k);
        a.swap(k, pivot);
        inverse.swap(k, pivot);
        let scale = 1.0 / a[k][k];
        (a[k], inverse[k]) = (a[k].map(|x| x * scale), inverse[k].map(|x| x * scale));
        for j in (0..D).filter(|&j| j != k) {
            let factor = a[j][k];
            for i in 0..D {
                a[j][i] -= factor * a[k][i];
                inverse[j][i] -= factor * inverse[k][i];
            }
        }
    }
    inverse
}

/// The blocks in a good order, and each block's place in it.
fn minimum_degree<const D: usize>(matrix: &Tiles<D>) -> Option<[Vec<usize>; 2]> {
    let count = matrix.blocks();
    let starts: Vec<_> =
        (0..count).map(|block| matrix.row(block).start).chain([matrix.columns.len()]).collect();
    let columns: Vec<_> = matrix.columns.iter().map(|&column| column as usize).collect();
    let pattern =
        SymbolicSparseColMatRef::new_unsorted_checked(count, count, &starts, None, &columns);
    let room = amd::order_maybe_unsorted_scratch::<usize>(count, columns.len());
    let (mut room, [mut order, mut ranks]) =
        (MemBuffer::try_new(room).ok()?, from_fn(|_| vec![0; count]));
    let stack = MemStack::new(&mut room);
    amd::order_maybe_unsorted(&mut order, &mut ranks, pattern, amd::Control::default(), stack)
        .ok()?;
    Some([order, ranks])
}

impl<const D: usize> Factor<D> {
    /// `None` if it would take too much memory.
    pub fn analyse(matrix: &Tiles<D>) -> Option<Self> {
        let ([order, ranks], count) = (minimum_degree(matrix)?, matrix.blocks());
        let entries = || {
            let ends =
                |block: usize, place: usize| [ranks[block], ranks[matrix.columns[place] as usize]];
            (0..count).flat_map(move |block| matrix.row(block).map(move |place| ends(block, place)))
        };
        let mut below = vec![Vec::new(); count];
        entries().filter(|[i, j]| i != j).for_each(|[i, j]| below[i.min(j)].push(i.max(j) as u32));
        let (mut starts, mut rows, mut work) = (vec![0], Vec::new(), 0);
        let mut sources = vec![Vec::new(); count];
        for column in 0..count {
            let mut own = std::mem::take(&mut below[column]);
            own.sort_unstable();
            own.dedup();
            // Eliminating a column joins its rows, which the first of them passes on.
            if let Some((&parent, rest)) = own.split_first() {
                below[parent as usize].extend_from_slice(rest);
            }
            let end = rows.len() + own.len();
            if 2 * end * (D * D + 2) > MOST_NUMBERS {
                return None;
            }
            for (place, &row) in (rows.len()..).zip(&own) {
                sources[row as usize].push([place as u32, end as u32]);
            }
            work += (own.len() + 1) * (own.len() + 2);
            rows.append(&mut own);
            starts.push(end);
        }
        let place = |[i, j]: [usize; 2]| {
            let (first, end) = (starts[i.min(j)], starts[i.min(j) + 1]);
            let entry = first + rows[first..end].partition_point(|&row| (row as usize) < i.max(j));
            if i == j { i } else { count + entry + if i < j { rows.len() } else { 0 } }
        };
        let places = entries().map(place).collect();
        Some(Self { order, starts, rows, sources, tiles: Vec::new(), places, work })
    }

    /// Factors the matrix that has these tiles, in the order of the analysed one's.
    pub fn compute(&mut self, given: impl Iterator<Item = Tile<D>>) {
        let Self { starts, rows, sources, tiles, .. } = self;
        let count = sources.len();
        tiles.clear();
        tiles.resize(count + 2 * rows.len(), [[0.0; D]; D]);
        self.places.iter().zip(given).for_each(|(&place, tile)| tiles[place] = tile);
        let (diagonal, rest) = tiles.split_at_mut(count);
        let (lower, upper) = rest.split_at_mut(rows.len());
        let mut offsets = vec![0; count];
        for column in 0..count {
            let (first, end) = (starts[column], starts[column + 1]);
            rows[first..end].iter().zip(0..).for_each(|(&row, k)| offsets[row as usize] = k);
            let ((done_lower, lower), (done_upper, upper)) =
                (lower[..end].split_at_mut(first), upper[..end].split_at_mut(first));
            for &[entry, end] in &sources[column] {
                let (entry, later) = (entry as usize, entry as usize + 1..end as usize);
                let (left, above) = (done_lower[entry], done_upper[entry]);
                subtract_product(&mut diagonal[column], &left, &above);
                let pairs = done_lower[later.clone()].iter().zip(&done_upper[later.clone()]);
                for (&row, (l, u)) in rows[later].iter().zip(pairs) {
                    let offset: usize = offsets[row as usize];
                    subtract_product(&mut lower[offset], l, &above);
                    subtract_product(&mut upper[offset], &left, u);
                }
            }
            diagonal[column] = inverse(diagonal[column]);
            upper.iter_mut().for_each(|tile| *tile = product(&diagonal[column], tile));
        }
    }

    pub fn solve(&self, values: &mut [[f64; D]]) {
        let (diagonal, rest) = self.tiles.split_at(self.order.len());
        let (lower, upper) = rest.split_at(self.rows.len());
        let entries = |column: usize| self.starts[column]..self.starts[column + 1];
        let mut x: Vec<_> = self.order.iter().map(|&block| values[block]).collect();
        for column in 0..x.len() {
            x[column] = add_product([0.0; D], &diagonal[column], &x[column]);
            let known = x[column].map(|value| -value);
            for entry in entries(column) {
                let row = self.rows[entry] as usize;
                x[row] = add_product(x[row], &lower[entry], &known);
            }
        }
        for row in (0..x.len()).rev() {
            let term =
                |sum, entry: usize| add_product(sum, &upper[entry], &x[self.rows[entry] as usize]);
            let known = entries(row).fold([0.0; D], term);
            x[row] = from_fn(|k| x[row][k] - known[k]);
            values[self.order[row]] = x[row];
        }
    }
}
