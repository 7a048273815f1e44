//! What acts on the bodies besides rigid contact: forces, joints, bonds, elasticity, walls that move, heat and
//! breakage.

pub(crate) mod grid;
pub(crate) mod implicit;
pub(crate) mod short_range;
pub(crate) mod linear_fit;
mod section;
pub(crate) mod bonds;
pub(crate) mod contact_record;
pub(crate) mod cell;
pub(crate) mod deflections;
pub(crate) mod elasticity;
pub(crate) mod elastic_pair;
pub(crate) mod forces;
pub(crate) mod heat;
pub(crate) mod touch;
pub(crate) mod shared_losses;
pub(crate) mod collisions;
pub(crate) mod blows;
pub(crate) mod breakage;
pub(crate) mod joints;
pub(crate) mod moving_walls;
pub(crate) mod pinches;
pub(crate) mod servo_walls;
