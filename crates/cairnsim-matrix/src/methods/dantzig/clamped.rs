//! Baraff's clamped set: the accelerations that are held at zero, and the forces that hold them.

use super::factor::Factor;
use crate::scaled::dense::{Dense, SparseVector, spread};

/// The row or friction disc that a clamp belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Row(usize),
    Disc(usize),
}

#[derive(Clone)]
pub(super) struct Clamp {
    pub owner: Owner,
    /// The component of acceleration that is held at zero.
    pub observed: SparseVector,
    /// The direction of the force that holds it. For a normal, this includes any sliding friction that follows the
    /// normal force.
    pub applied: SparseVector,
}

pub(super) struct Clamps {
    dense: Dense,
    is_symmetric: bool,
    pub list: Vec<Clamp>,
    pub factor: Factor,
    /// A cache of the last result of `border`, with its argument. It is valid until the factor changes.
    border: Option<(SparseVector, Vec<f64>)>,
}

impl Clamps {
    pub fn new(dense: Dense) -> Self {
        let mirrors =
            |j: usize| (0..j).all(|i| (dense.column(j)[i] - dense.column(i)[j]).abs() < 1e-15);
        let is_symmetric = (0..dense.size).all(mirrors);
        Self { dense, is_symmetric, list: Vec::new(), factor: Factor::default(), border: None }
    }

    /// `L⁻¹` times the clamped accelerations that a unit force along `applied` causes: the factor's next column.
    fn border(&mut self, applied: &SparseVector) -> Vec<f64> {
        if let Some((_, column)) = self.border.take().filter(|border| border.0 == *applied) {
            return column;
        }
        let column = self.list.iter().map(|clamp| self.dense.response(&clamp.observed, applied));
        self.factor.forward(column.collect())
    }

    /// The changes of all forces and accelerations when one force grows by `sign` and the clamps hold.
    pub fn direction(&mut self, applied: &SparseVector, sign: f64) -> [Vec<f64>; 2] {
        let border = self.border(applied);
        self.border = Some((applied.clone(), border.clone()));
        let [mut forces, mut accelerations] = [(); 2].map(|()| vec![0.0; self.dense.size]);
        spread(applied, sign, &mut forces);
        for (clamp, amount) in self.list.iter().zip(self.factor.backward(border)) {
            spread(&clamp.applied, -sign * amount, &mut forces);
        }
        // The accelerations of clamped rows are known to stay as they are.
        let mut is_open = vec![true; self.dense.size];
        for clamp in self.list.iter().filter(|clamp| matches!(clamp.owner, Owner::Row(_))) {
            is_open[clamp.observed[0].0] = false;
        }
        let open: Vec<_> = (0..self.dense.size).filter(|&row| is_open[row]).collect();
        for (column, &force) in forces.iter().enumerate().filter(|(_, force)| **force != 0.0) {
            let column = self.dense.column(column);
            open.iter().for_each(|&row| accelerations[row] += force * column[row]);
            self.factor.operations += open.len() as u64;
        }
        [forces, accelerations]
    }

    /// Adds a clamp. Returns `false`, and adds nothing, if it depends linearly on the others.
    pub fn add(&mut self, clamp: Clamp) -> bool {
        let column = self.border(&clamp.applied);
        let row =
            self.list.iter().map(|other| self.dense.response(&clamp.observed, &other.applied));
        let corner = self.dense.response(&clamp.observed, &clamp.applied);
        let is_symmetric = self.is_symmetric
            && self.list.iter().chain([&clamp]).all(|it| it.observed == it.applied);
        let is_new = self.factor.append((!is_symmetric).then(|| row.collect()), column, corner);
        self.list.extend(Some(clamp).filter(|_| is_new));
        is_new
    }

    /// Removes all clamps of `owner`, and returns whether there were any.
    pub fn release(&mut self, owner: Owner) -> bool {
        let (before, mut is_nonsingular) = (self.list.len(), true);
        while let Some(place) = self.list.iter().rposition(|clamp| clamp.owner == owner) {
            self.border = None;
            self.list.remove(place);
            is_nonsingular &= self.factor.remove(place);
        }
        let had_any = self.list.len() < before;
        if !is_nonsingular {
            self.factor.clear();
            std::mem::take(&mut self.list).into_iter().for_each(|clamp| _ = self.add(clamp));
        }
        had_any
    }
}
