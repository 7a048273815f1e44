//! Small scenes with answers known from physics, run at default solver settings unless the setting is
//! what is tested.

mod api;
mod bonds;
mod collisions;
mod contacts;
mod flows;
mod friction;
mod impacts;
mod joints;
mod laws;
mod masonry;
mod meshes;
mod motions;
mod particles;
mod piles;
mod rotation;
mod schemes;
mod shapes;
mod stacks;
mod stage;
