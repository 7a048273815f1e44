//! Lemke's method on a mixed linear complementarity problem: `w = M z + q`, with `0 ≤ z ⊥ w ≥ 0` in most rows,
//! and `w = 0` in the free ones.

use crate::scaled::dense::add_multiple;
use cairnsim_tuning::matrix as tuning;

pub(super) struct Lcp {
    /// `M`, row after row.
    pub matrix: Vec<f64>,
    pub free: Vec<f64>,
    pub is_equality: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Variable {
    W(usize),
    Z(usize),
    Artificial,
}

#[derive(Clone, Copy)]
enum Place {
    Basic(usize),
    Column(usize),
}

/// The tableau: each basic variable as an affine function of the nonbasic ones. The last column holds the basic
/// variables' values.
pub(super) struct Tableau<'a> {
    lcp: &'a Lcp,
    size: usize,
    /// Values this close count as tied in the ratio test. The caller scales `q` so that its worst violation is one.
    tie: f64,
    cells: Vec<f64>,
    basic: Vec<Variable>,
    columns: Vec<Variable>,
    /// Where every `w`, every `z` and then the artificial variable is in the tableau.
    places: Vec<Place>,
    /// The basis that the path starts from. The lexicographic rule treats its `k`th variable as raised by `εᵏ`, which
    /// breaks all ties.
    start: Vec<Variable>,
}

impl<'a> Tableau<'a> {
    pub fn new(lcp: &'a Lcp, tie: f64) -> Self {
        let size = lcp.free.len();
        let rows = lcp.matrix.chunks(size.max(1)).zip(&lcp.free);
        let places = (0..size).map(Place::Basic).chain((0..=size).map(Place::Column));
        Self {
            lcp,
            size,
            tie,
            cells: rows.flat_map(|(row, &q)| row.iter().copied().chain([0.0, q])).collect(),
            basic: (0..size).map(Variable::W).collect(),
            columns: (0..size).map(Variable::Z).chain([Variable::Artificial]).collect(),
            places: places.collect(),
            start: Vec::new(),
        }
    }

    fn at(&self, row: usize, column: usize) -> f64 {
        self.cells[row * (self.size + 2) + column]
    }

    fn value(&self, row: usize) -> f64 {
        self.at(row, self.size + 1)
    }

    fn number(&self, variable: Variable) -> usize {
        match variable {
            Variable::W(k) => k,
            Variable::Z(k) => self.size + k,
            Variable::Artificial => 2 * self.size,
        }
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let (width, inverse) = (self.size + 2, 1.0 / self.at(row, column));
        let mut solved: Vec<_> =
            self.cells[row * width..][..width].iter().map(|x| -x * inverse).collect();
        solved[column] = inverse;
        for other in self.cells.chunks_mut(width).filter(|other| other[column] != 0.0) {
            let factor = std::mem::take(&mut other[column]);
            add_multiple(other, factor, &solved);
        }
        self.cells[row * width..][..width].copy_from_slice(&solved);
        std::mem::swap(&mut self.basic[row], &mut self.columns[column]);
        let [entered, left] = [self.basic[row], self.columns[column]].map(|it| self.number(it));
        (self.places[entered], self.places[left]) = (Place::Basic(row), Place::Column(column));
    }

    /// Makes the `chosen` `z` basic in the place of their `w`, before the path starts. Returns whether all could be;
    /// those of redundant equalities cannot, and stay at zero.
    pub fn exchange(&mut self, chosen: &[usize]) -> bool {
        let mut open = chosen.to_vec();
        for &column in chosen {
            let size =
                |row: usize| self.at(row, column).abs() * if row == column { 10.0 } else { 1.0 };
            let best = (0..open.len()).max_by(|&a, &b| size(open[a]).total_cmp(&size(open[b])));
            if let Some(best) =
                best.filter(|&best| size(open[best]) > tuning::LEMKE_LEAST_EXCHANGE_PIVOT)
            {
                self.pivot(open.swap_remove(best), column);
            }
        }
        open.is_empty()
    }

    /// Whether a row's basic variable must stay non-negative.
    fn is_signed(&self, row: usize) -> bool {
        match self.basic[row] {
            Variable::W(k) | Variable::Z(k) => !self.lcp.is_equality[k],
            Variable::Artificial => true,
        }
    }

    /// The derivative of a row's value with respect to a perturbation of `variable` in the starting basis.
    fn sensitivity(&self, row: usize, variable: Variable) -> f64 {
        match self.places[self.number(variable)] {
            Place::Basic(own) => f64::from(own == row),
            Place::Column(column) => -self.at(row, column),
        }
    }

    /// The lexicographic ratio test, among the rows where `sign` times the column is positive.
    fn blocking(&self, column: usize, sign: f64) -> Option<usize> {
        let rate = |row: usize| sign * self.at(row, column);
        let mut rows: Vec<_> = (0..self.size).filter(|&row| self.is_signed(row)).collect();
        let largest = rows.iter().map(|&row| rate(row).abs()).fold(1.0, f64::max);
        rows.retain(|&row| rate(row) > tuning::LEMKE_NEGLIGIBLE_TIES * self.tie * largest);
        let keep_least = |rows: &mut Vec<usize>, of: &dyn Fn(usize) -> f64| {
            let bound = rows
                .iter()
                .map(|&row| (of(row) + self.tie) / rate(row))
                .fold(f64::INFINITY, f64::min);
            rows.retain(|&row| of(row) / rate(row) <= bound + self.tie * bound.abs());
        };
        keep_least(&mut rows, &|row| {
            if sign < 0.0 { self.value(row).max(0.0) } else { self.value(row) }
        });
        if let Some(&last) = rows.iter().find(|&&row| self.basic[row] == Variable::Artificial) {
            return Some(last);
        }
        let steepest = rows.iter().map(|&row| rate(row)).fold(0.0, f64::max);
        rows.retain(|&row| rate(row) > tuning::LEMKE_LEAST_TIED_PIVOT * steepest);
        for &variable in &self.start {
            if rows.len() <= 1 {
                break;
            }
            keep_least(&mut rows, &|row| self.sensitivity(row, variable));
        }
        rows.first().copied()
    }

    /// Follows the path of a `covering` vector to a solution or a ray, or until `go_on` says no.
    pub fn follow(&mut self, covering: impl Fn(usize) -> f64, mut go_on: impl FnMut() -> bool) {
        let signed: Vec<_> = (0..self.size).filter(|&row| self.is_signed(row)).collect();
        if signed.iter().all(|&row| self.value(row) >= 0.0) {
            return;
        }
        signed
            .iter()
            .for_each(|&row| self.cells[row * (self.size + 2) + self.size] = covering(row));
        self.start = signed.iter().map(|&row| self.basic[row]).collect();
        let (mut column, mut sign) = (self.size, 1.0);
        while let Some(row) = self.blocking(column, sign) {
            self.pivot(row, column);
            let entering = match self.columns[column] {
                Variable::W(k) => Variable::Z(k),
                Variable::Z(k) => Variable::W(k),
                Variable::Artificial => return,
            };
            let is_spent = matches!(self.places[2 * self.size], Place::Basic(row) if self.value(row) < self.tie);
            match self.places[self.number(entering)] {
                Place::Column(next) if go_on() && !is_spent => (column, sign) = (next, -1.0),
                _ => return,
            }
        }
    }

    /// The `z` of this basis, with one step of iterative refinement against the rounding errors of the pivots.
    pub fn answer(&self) -> Vec<f64> {
        let read = |variable: Variable| match self.places[self.number(variable)] {
            Place::Basic(row) => self.value(row),
            Place::Column(_) => 0.0,
        };
        let mut z: Vec<_> = (0..self.size).map(|k| read(Variable::Z(k))).collect();
        let rows = self.lcp.matrix.chunks(self.size.max(1)).zip(&self.lcp.free).enumerate();
        let drift: Vec<_> =
            rows.map(|(k, (row, q))| super::dot(row, &z) + q - read(Variable::W(k))).collect();
        let is_final = read(Variable::Artificial) < self.tie;
        for (row, &variable) in self.basic.iter().enumerate().filter(|_| is_final) {
            if let Variable::Z(k) = variable {
                let gain =
                    |(j, drift): (usize, &f64)| self.sensitivity(row, Variable::W(j)) * drift;
                z[k] += drift.iter().enumerate().map(gain).sum::<f64>();
            }
        }
        z
    }
}
