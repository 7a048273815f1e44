//! The joint block: up to six equalities, solved together by a Cholesky factor in `f64`.

use crate::constraint::{JointRow, JointRows, MAX_JOINT_ROWS as ROWS, Units};
use crate::iterate::{Change, Pass};
use crate::lanes::{Real, Record};
use std::array::from_fn;

type Column = [f64; ROWS];

#[derive(Clone)]
pub(crate) struct JointBlock {
    slots: [u32; 2],
    rows: [JointRow; ROWS],
    /// `W = L Lᵀ`. An unused or redundant row has a zero column.
    factor: [Column; ROWS],
    pub impulse: Column,
    /// What the last sweep added to the impulse, its momentum included. At first, the whole guess.
    step: Column,
}

impl JointBlock {
    pub fn new<T: Real>(
        joint: &JointRows,
        slots: [u32; 2],
        records: &[Record<T>],
        units: Units,
    ) -> Self {
        let [[(_, linear_a), (_, angular_a)], [(_, linear_b), (_, angular_b)]] =
            slots.map(|slot| records[slot as usize].parts());
        let response = |p: &JointRow, q: &JointRow| {
            (linear_a + linear_b) * p.linear.dot(q.linear)
                + angular_a * p.angular[0].dot(q.angular[0])
                + angular_b * p.angular[1].dot(q.angular[1])
        };
        let rows = joint.rows.map(|row| JointRow { bias: row.bias / units.velocity, ..row });
        let mut factor = [[0.0; ROWS]; ROWS];
        for j in 0..ROWS {
            let column: Column =
                from_fn(|i| response(&rows[i], &rows[j]) - dot(&factor[i], &factor[j]));
            if column[j] > 1e-14 * response(&rows[j], &rows[j]) {
                for i in j..ROWS {
                    factor[i][j] = column[i] / column[j].sqrt();
                }
            }
        }
        let impulse = rows.map(|row| row.impulse / units.impulse());
        Self { slots, rows, factor, impulse, step: impulse }
    }

    pub fn sweep<T: Real>(&mut self, records: &mut [Record<T>], pass: &Pass) -> Change {
        let (applied, deferred) = match *pass {
            Pass::ApplyStep => (self.step, false),
            Pass::Relax(rule) => {
                let change =
                    self.solve(self.velocity(records)).map(|x| -rule.omega * rule.lambda * x);
                self.step = from_fn(|k| rule.beta * self.step[k] + change[k]);
                self.impulse = from_fn(|k| self.impulse[k] + self.step[k]);
                (change, rule.deferred)
            }
        };
        if !deferred {
            self.push(&applied, records);
        }
        let root: Column = from_fn(|j| (j..ROWS).map(|i| self.factor[i][j] * applied[i]).sum());
        let velocity: Column = from_fn(|i| dot(&self.factor[i], &root));
        let velocity_squared = dot(&velocity, &velocity);
        Change { energy: dot(&root, &root), velocity_squared, peak_squared: velocity_squared }
    }

    fn velocity<T: Real>(&self, records: &[Record<T>]) -> Column {
        let [[(va, _), (sa, _)], [(vb, _), (sb, _)]] =
            self.slots.map(|slot| records[slot as usize].parts());
        self.rows.map(|row| {
            row.linear.dot(va - vb) + row.angular[0].dot(sa) - row.angular[1].dot(sb) + row.bias
        })
    }

    /// `W⁻¹ x`.
    fn solve(&self, mut x: Column) -> Column {
        let l = &self.factor;
        let over_pivot = |value: f64, i: usize| if l[i][i] > 0.0 { value / l[i][i] } else { 0.0 };
        for i in 0..ROWS {
            x[i] = over_pivot(x[i] - dot(&l[i][..i], &x), i);
        }
        for i in (0..ROWS).rev() {
            x[i] = over_pivot(x[i] - (i + 1..ROWS).map(|k| l[k][i] * x[k]).sum::<f64>(), i);
        }
        x
    }

    fn push<T: Real>(&self, impulse: &Column, records: &mut [Record<T>]) {
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            let record = &mut records[self.slots[side] as usize];
            let [(mut v, linear), (mut s, angular)] = record.parts();
            for (row, impulse) in self.rows.iter().zip(impulse) {
                v += row.linear * (sign * linear * impulse);
                s += row.angular[side] * (sign * angular * impulse);
            }
            *record = Record::from_parts([(v, linear), (s, angular)]);
        }
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
