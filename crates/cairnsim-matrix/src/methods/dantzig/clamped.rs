//! The rows whose accelerations are kept at zero, and the forces that do it.

use super::factor::Factor;
use crate::scaled::dense::{Blend, Dense, spread};

/// What a clamp holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Row(usize),
    Disc(usize),
}

#[derive(Clone)]
pub(super) struct Clamp {
    pub owner: Owner,
    /// The acceleration that it holds.
    pub seen: Blend,
    /// The force that it holds it with. A normal's has the friction that follows it.
    pub pushed: Blend,
}

pub(super) struct Clamps {
    dense: Dense,
    is_symmetric: bool,
    pub list: Vec<Clamp>,
    pub factor: Factor,
    /// The last column that `forward` was applied to, while the factor is as it was.
    border: Option<(Blend, Vec<f64>)>,
}

impl Clamps {
    pub fn new(dense: Dense) -> Self {
        let mirrors =
            |j: usize| (0..j).all(|i| (dense.column(j)[i] - dense.column(i)[j]).abs() < 1e-15);
        let is_symmetric = (0..dense.size).all(mirrors);
        Self { dense, is_symmetric, list: Vec::new(), factor: Factor::default(), border: None }
    }

    fn border(&mut self, pushed: &Blend) -> Vec<f64> {
        if let Some((_, column)) = self.border.take().filter(|border| border.0 == *pushed) {
            return column;
        }
        let column = self.list.iter().map(|clamp| self.dense.response(&clamp.seen, pushed));
        self.factor.forward(column.collect())
    }

    /// The changes of all forces and accelerations when one force grows by `sign` and the clamps hold.
    pub fn direction(&mut self, pushed: &Blend, sign: f64) -> [Vec<f64>; 2] {
        let border = self.border(pushed);
        self.border = Some((pushed.clone(), border.clone()));
        let [mut forces, mut accelerations] = [(); 2].map(|()| vec![0.0; self.dense.size]);
        spread(pushed, sign, &mut forces);
        for (clamp, amount) in self.list.iter().zip(self.factor.backward(border)) {
            spread(&clamp.pushed, -sign * amount, &mut forces);
        }
        // The accelerations of clamped rows are known to stay as they are.
        let mut is_open = vec![true; self.dense.size];
        for clamp in self.list.iter().filter(|clamp| matches!(clamp.owner, Owner::Row(_))) {
            is_open[clamp.seen[0].0] = false;
        }
        let open: Vec<_> = (0..self.dense.size).filter(|&row| is_open[row]).collect();
        for (column, &force) in forces.iter().enumerate().filter(|(_, force)| **force != 0.0) {
            let column = self.dense.column(column);
            open.iter().for_each(|&row| accelerations[row] += force * column[row]);
            self.factor.operations += open.len() as u64;
        }
        [forces, accelerations]
    }

    /// Returns `false`, and adds nothing, if the others hold it already.
    pub fn add(&mut self, clamp: Clamp) -> bool {
        let column = self.border(&clamp.pushed);
        let row = self.list.iter().map(|other| self.dense.response(&clamp.seen, &other.pushed));
        let corner = self.dense.response(&clamp.seen, &clamp.pushed);
        let is_symmetric =
            self.is_symmetric && self.list.iter().chain([&clamp]).all(|it| it.seen == it.pushed);
        let is_new = self.factor.append((!is_symmetric).then(|| row.collect()), column, corner);
        self.list.extend(Some(clamp).filter(|_| is_new));
        is_new
    }

    /// Returns whether it had any.
    pub fn release(&mut self, owner: Owner) -> bool {
        let (before, mut is_sound) = (self.list.len(), true);
        while let Some(place) = self.list.iter().rposition(|clamp| clamp.owner == owner) {
            self.border = None;
            self.list.remove(place);
            is_sound &= self.factor.remove(place);
        }
        let had_any = self.list.len() < before;
        if !is_sound {
            self.factor.clear();
            std::mem::take(&mut self.list).into_iter().for_each(|clamp| _ = self.add(clamp));
        }
        had_any
    }
}
