//! The terms of the energy balance.

use serde::{Deserialize, Serialize};
use std::ops::AddAssign;

/// Generates [`Work`] and its lists of terms from one table, so that none can lack a term.
macro_rules! terms {
    (
        inputs { $($(#[$input_doc:meta])* $input:ident,)+ }
        losses { $($(#[$loss_doc:meta])* $loss:ident,)+ }
    ) => {
        /// The energy that went into the free bodies, and that each law took from them, in J. Each term comes from its
        /// own law, and not from the change of [`Energy`](crate::Energy). So the difference between that change and
        /// [`Work::net`] is the error of the method.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct Work {
            $($(#[$input_doc])* pub $input: f64,)+
            $($(#[$loss_doc])* pub $loss: f64,)+
        }

        impl Work {
    pub(crate) fn plus(mut self, other: Self) -> Self {
        self += other;
        self
    }

            /// The energy that came from each source, with the name of its field.
            pub fn inputs(&self) -> impl Iterator<Item = (&'static str, f64)> + use<> {
                [$((stringify!($input), self.$input),)+].into_iter()
            }

            /// The energy that each law took, with the name of its field.
            pub fn losses(&self) -> impl Iterator<Item = (&'static str, f64)> + use<> {
                [$((stringify!($loss), self.$loss),)+].into_iter()
            }
        }

        impl AddAssign for Work {
            fn add_assign(&mut self, other: Self) {
                $(self.$input += other.$input;)+
                $(self.$loss += other.$loss;)+
            }
        }
    };
}

terms! {
    inputs {
        /// The work of applied forces and torques, of buoyancy, and of changes of gravity.
        forces,
        /// The work of motors and presses.
        motors,
        /// The work of moving walls and conveyors, or of a deforming cell.
        walls,
        /// The energy of the bodies that entered, less that of the bodies that left.
        flows,
    }
    losses {
        /// Lost in impacts, of bodies and of joints.
        impacts,
        /// Lost to sliding friction between bodies.
        friction,
        /// Lost to rolling and spinning friction.
        rolling,
        /// Lost to the drag of a fluid.
        drag,
        /// Lost in dampers, to friction in joints, and in springs that broke.
        joints,
        /// Spent on pulling cohesive bodies apart, less what they gained in coming together.
        cohesion,
        /// Spent on the yielding of bonds.
        bonds,
    }
}

impl Work {
    /// The inputs less the losses.
    pub fn net(&self) -> f64 {
        self.inputs().map(|term| term.1).sum::<f64>()
            - self.losses().map(|term| term.1).sum::<f64>()
    }
}
