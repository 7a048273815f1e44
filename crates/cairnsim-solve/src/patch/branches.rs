//! The branch vectors of one patch's contacts, through which they act on a deforming cell and it acts on them.

use super::{Contacts, Patch};
use crate::contact::jacobian::Jacobian;
use crate::simd::lanes::{Real, Vector, Vectors, Wide, splat};
use fearless_simd::{Level, Simd, dispatch, prelude::*};
use glam::{DMat3, DVec3};

/// What the contacts of one bundle have besides.
#[derive(Clone, Copy, Default)]
struct Lanes<T: Real> {
    branch: Vectors<T>,
    /// The bias before the impulses change the cell's strain rate.
    bias: Vectors<T>,
}

/// The branch vectors of a patch, packed as its bundles are.
#[derive(Clone, Default)]
pub(crate) struct Branches<T: Real> {
    spheres: Vec<Lanes<T>>,
    general: Vec<Lanes<T>>,
    /// The virial of the adhesive impulses, which the bundles' impulses include.
    adhesion: DMat3,
}

impl<T: Real, J: Jacobian<T>> Contacts<T, J> {
    /// Packs the branch vector of each contact, and adds to the virial of the `adhesion`.
    fn pack_branches(&self, branches: &[DVec3], adhesion: &mut DMat3) -> Vec<Lanes<T>> {
        let mut packed = vec![Lanes::default(); self.bundles.len()];
        for (contact, &branch) in branches.iter().enumerate() {
            let (index, lane) = self.place(contact);
            packed[index].branch.set(lane, branch);
            if let Some(size) = self.adhesions.get(contact) {
                let pull = self.bundles[index].normal.get(lane) * size.widen();
                *adhesion += DMat3::from_cols(pull * branch.x, pull * branch.y, pull * branch.z);
            }
        }
        packed
    }

    #[inline(always)]
    fn virial<S: Simd>(&self, simd: S, packed: &[Lanes<T>]) -> DMat3 {
        let mut sums = [splat::<T, S>(simd, 0.0); 9];
        for (bundle, lanes) in self.bundles.iter().zip(packed) {
            let (Vector { x, y, z }, branch) = (bundle.impulse.load(simd), lanes.branch.load(simd));
            for (column, length) in [branch.x, branch.y, branch.z].into_iter().enumerate() {
                sums[3 * column] += x * length;
                sums[3 * column + 1] += y * length;
                sums[3 * column + 2] += z * length;
            }
        }
        let total = |lanes: Wide<T, S>| lanes.as_slice().iter().map(|lane| lane.widen()).sum();
        DMat3::from_cols_array(&sums.map(total))
    }

    #[inline(always)]
    fn add_rate<S: Simd>(&mut self, simd: S, packed: &[Lanes<T>], rate: DMat3) {
        let rows = [rate.row(0), rate.row(1), rate.row(2)].map(|row| Vector::<T, S> {
            x: splat::<T, S>(simd, row.x),
            y: splat::<T, S>(simd, row.y),
            z: splat::<T, S>(simd, row.z),
        });
        for (bundle, lanes) in self.bundles.iter_mut().zip(packed) {
            let branch = lanes.branch.load(simd);
            let (x, y, z) = (rows[0].dot(branch), rows[1].dot(branch), rows[2].dot(branch));
            bundle.bias.store(lanes.bias.load(simd) + Vector { x, y, z });
        }
    }

    fn keep_biases(&self, packed: &mut [Lanes<T>]) {
        self.bundles.iter().zip(packed).for_each(|(bundle, lanes)| lanes.bias = bundle.bias);
    }
}

impl<T: Real> Branches<T> {
    /// From the branch vector of each contact of a `patch`, in m.
    pub fn new(patch: &Patch<T>, branches: &[DVec3]) -> Self {
        let (spheres, general) = branches.split_at(patch.spheres.places.len());
        let mut adhesion = DMat3::ZERO;
        let spheres = patch.spheres.pack_branches(spheres, &mut adhesion);
        let general = patch.general.pack_branches(general, &mut adhesion);
        Self { spheres, general, adhesion }
    }

    /// Remembers the biases that [`Self::add_rate`] adds to.
    pub fn keep_biases(&mut self, patch: &Patch<T>) {
        patch.spheres.keep_biases(&mut self.spheres);
        patch.general.keep_biases(&mut self.general);
    }

    /// `Σ λ ⊗ l` over the contacts, in the problem's unit of impulse times m.
    pub fn virial(&self, level: Level, patch: &Patch<T>) -> DMat3 {
        let cones = dispatch!(level, simd =>
            patch.spheres.virial(simd, &self.spheres) + patch.general.virial(simd, &self.general));
        cones - self.adhesion
    }

    /// Makes each contact's bias the one that was kept plus `rate × l`. The rate is in the problem's unit of velocity
    /// over m.
    pub fn add_rate(&self, level: Level, patch: &mut Patch<T>, rate: DMat3) {
        dispatch!(level, simd => {
            patch.spheres.add_rate(simd, &self.spheres, rate);
            patch.general.add_rate(simd, &self.general, rate);
        });
    }
}
