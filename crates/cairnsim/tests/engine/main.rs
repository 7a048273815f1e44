//! Small scenes with answers known from physics, run at default solver settings unless the setting is
//! what is tested.

mod api;
mod collisions;
mod flows;
mod friction;
mod joints;
mod piles;
mod rotation;
mod schemes;
mod stacks;
mod stage;
