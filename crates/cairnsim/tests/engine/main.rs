//! Small scenes with answers known from physics, run at default solver settings unless the setting is
//! what is tested.

mod api;
mod bonds;
mod collisions;
mod contacts;
mod flows;
mod forces;
mod friction;
mod impacts;
mod joint_types;
mod joints;
mod laws;
mod linkages;
mod masonry;
mod meshes;
mod motions;
mod motors;
mod orders;
mod particles;
mod piles;
mod rotation;
mod schemes;
mod shapes;
mod springs;
mod stacks;
mod stage;
mod vehicles;
