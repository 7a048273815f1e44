//! The description of a periodic cell that deforms, and what users read of it.

use crate::base::time::TimeFunction;
use std::sync::Arc;

/// A component of the cell's strain rate or stress. The shear rate `Xy` is `∂vx/∂y`: a flow along x that grows with y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    /// The stretch along x.
    Xx,
    /// The stretch along y.
    Yy,
    /// The stretch along z.
    Zz,
    /// The shear of planes of constant y along x.
    Xy,
    /// The shear of planes of constant z along y.
    Yz,
    /// The shear of planes of constant z along x.
    Xz,
}

impl Component {
    /// All of them, in the order of the arrays of a [`CellReport`].
    pub const ALL: [Self; 6] = [Self::Xx, Self::Yy, Self::Zz, Self::Xy, Self::Yz, Self::Xz];

    /// Its name in a scene file, such as `"xy"`.
    pub fn name(self) -> &'static str {
        ["xx", "yy", "zz", "xy", "yz", "xz"][self as usize]
    }

    /// Its row and its column in a matrix.
    pub(crate) fn axes(self) -> [usize; 2] {
        [[0, 0], [1, 1], [2, 2], [0, 1], [1, 2], [0, 2]][self as usize]
    }
}

/// What governs one component from some time on.
#[derive(Clone)]
pub(crate) struct Control {
    /// In s.
    pub start: f64,
    pub component: Component,
    /// The strain rate in 1/s, or the stress in Pa if `is_stress` is set.
    pub value: TimeFunction<f64>,
    pub is_stress: bool,
}

/// Makes the periodic cell deform, by a set strain rate or a held stress on each component. A component that is given
/// neither does not deform.
///
/// ```
/// use cairnsim::{Component, Deformation};
///
/// // A triaxial test: consolidation under 100 kPa, and then compression along z.
/// let test = Deformation::new()
///     .stress(Component::Xx, |_| 1e5)
///     .stress(Component::Yy, |_| 1e5)
///     .stress(Component::Zz, |_| 1e5)
///     .stage(0.05)
///     .rate(Component::Zz, |_| -2.0);
/// ```
#[doc(alias = "triaxial", alias = "Lees-Edwards", alias = "simple shear")]
#[derive(Clone, Default)]
#[must_use]
pub struct Deformation {
    /// Later ones replace earlier ones.
    pub(crate) controls: Vec<Control>,
    /// The start of each stage but the first, in s.
    pub(crate) starts: Vec<f64>,
    pub(crate) max_rate: Option<f64>,
}

impl std::fmt::Debug for Deformation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Deformation").field("starts", &self.starts).finish_non_exhaustive()
    }
}

impl Deformation {
    /// A cell that keeps its shape.
    pub fn new() -> Self {
        Self::default()
    }

    fn with(mut self, component: Component, value: TimeFunction<f64>, is_stress: bool) -> Self {
        let start = self.starts.last().copied().unwrap_or(f64::NEG_INFINITY);
        self.controls.push(Control { start, component, value, is_stress });
        self
    }

    /// Sets a strain rate, in 1/s, as a function of the time in s. Extension is positive.
    pub fn rate(
        self,
        component: Component,
        rate: impl Fn(f64) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.with(component, Arc::new(rate), false)
    }

    /// Holds a stress, in Pa, as a function of the time in s. Compression is positive.
    pub fn stress(
        self,
        component: Component,
        stress: impl Fn(f64) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.with(component, Arc::new(stress), true)
    }

    /// Begins a stage: the rates and stresses that follow hold from the time `start`, in s. The other components go on
    /// as they were.
    pub fn stage(mut self, start: f64) -> Self {
        self.starts.push(start);
        self
    }

    /// Limits the strain rate at which a held stress may drive the cell, in 1/s. The default is that of an inertial
    /// number of 0.05, plus twice the greatest rate that is set.
    pub fn max_rate(self, rate: f64) -> Self {
        Self { max_rate: Some(rate), ..self }
    }

    /// The control that each component has at `time`, if it has any.
    pub(crate) fn at(&self, time: f64) -> impl Iterator<Item = &Control> {
        Component::ALL.into_iter().filter_map(move |component| {
            self.controls.iter().rfind(|own| own.component == component && own.start <= time)
        })
    }
}

/// The state of a deforming cell after a step. Tensors are in the order of [`Component::ALL`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellReport {
    /// The period along each axis, in m. Across the plane of a 2D problem it is the thickness of the thickest body.
    pub lengths: [f64; 3],
    /// The offsets `xy`, `yz` and `xz` between a body and its next image, in m. `xy` is the offset along x of the image
    /// along y. Each is at most half a period.
    pub tilts: [f64; 3],
    /// The integral of the strain rate. Its normal components are the logarithms of the stretches.
    pub strain: [f64; 6],
    /// The mean stress in the step, in Pa. Compression is positive.
    pub stress: [f64; 6],
    /// The mean of the normal stresses, of which a 2D problem has two, in Pa.
    pub pressure: f64,
    /// The deviator stress `q`, in Pa. It is `σ₁ − σ₃` in a triaxial test and in a 2D problem.
    pub deviator: f64,
    /// The mean of `n ⊗ n` over the pairs that carried force in the step, where `n` is their normal.
    pub fabric: [f64; 6],
    /// The mean number of such pairs that a body is in.
    pub coordination: f64,
    /// The volume of the bodies over that of the cell.
    pub solid_fraction: f64,
    /// The work that the cell has done on the bodies so far, in J.
    pub work: f64,
    /// A component whose held stress drives the cell at its [greatest rate](Deformation::max_rate), and so is not met.
    pub at_max_rate: Option<Component>,
}

impl CellReport {
    /// The names and values of the columns of the cell's track.
    pub fn readings(&self) -> Vec<(String, f64)> {
        let named = |prefix: &str, components: &[Component], values: &[f64]| -> Vec<_> {
            let names = components.iter().map(|own| format!("{prefix}{}", own.name()));
            names.zip(values.iter().copied()).collect()
        };
        let (all, [lx, ly, lz]) = (&Component::ALL, self.lengths);
        let scalars = [
            ("pressure", self.pressure),
            ("deviator", self.deviator),
            ("volumetric_strain", self.strain[..3].iter().sum()),
            ("solid_fraction", self.solid_fraction),
            ("void_ratio", 1.0 / self.solid_fraction - 1.0),
            ("coordination", self.coordination),
            ("work", self.work),
            ("lx", lx),
            ("ly", ly),
            ("lz", lz),
        ];
        [
            named("strain_", all, &self.strain),
            named("s", all, &self.stress),
            named("fabric_", all, &self.fabric),
            scalars.map(|(name, value)| (name.into(), value)).into(),
            named("tilt_", &all[3..], &self.tilts),
        ]
        .concat()
    }
}
