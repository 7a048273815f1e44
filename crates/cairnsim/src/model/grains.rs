//! The description of the particles that a fill or an inlet makes.

use crate::base::ids::MaterialId;
use crate::base::rotation::Orientation;
use crate::model::shape::Shape;
use crate::model::sizes::Sizes;

/// A kind of particle, or a mixture of kinds, for a [`Fill`](crate::Fill) or an [`Inlet`](crate::Inlet).
#[derive(Clone, Debug)]
#[must_use]
pub struct Grains(pub(crate) Vec<Given>);

#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub shape: Shape,
    pub material: MaterialId,
    pub sizes: Option<Sizes>,
    pub turn: Option<Orientation>,
    /// Of the mass.
    pub share: f64,
}

impl Grains {
    /// Copies of `shape`, each turned at random.
    pub fn new(shape: Shape, material: MaterialId) -> Self {
        Self(vec![Given { shape, material, sizes: None, turn: None, share: 1.0 }])
    }

    /// A mixture of these, each with its share of the mass. The shares need not add up to one.
    pub fn mixture(parts: impl IntoIterator<Item = (Self, f64)>) -> Self {
        let weighed = parts.into_iter().flat_map(|(Self(kinds), share)| {
            let total: f64 = kinds.iter().map(|kind| kind.share).sum();
            kinds.into_iter().map(move |kind| Given { share: share * kind.share / total, ..kind })
        });
        Self(weighed.collect())
    }

    /// Scales each particle to a radius from this distribution.
    pub fn sizes(mut self, sizes: Sizes) -> Self {
        self.0.iter_mut().for_each(|kind| kind.sizes = Some(sizes.clone()));
        self
    }

    /// Gives all particles a turn of `angle` radians about `axis`, in place of a random one. In two dimensions
    /// they are then still turned at random within the plane.
    pub fn rotation(self, axis: [f64; 3], angle: f64) -> Self {
        self.turned(Orientation::About(axis, angle))
    }

    pub(crate) fn turned(mut self, turn: Orientation) -> Self {
        self.0.iter_mut().for_each(|kind| kind.turn = Some(turn.clone()));
        self
    }
}
