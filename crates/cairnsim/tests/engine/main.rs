//! Small scenes with answers known from physics, run at default solver settings unless the setting is
//! what is tested.

mod api;
mod bonds;
mod collisions;
mod contacts;
mod fills;
mod flows;
mod forces;
mod friction;
mod gpu;
mod impacts;
mod inlets;
mod joint_types;
mod joints;
mod laws;
mod linkages;
mod masonry;
mod measures;
mod meshes;
mod motions;
mod motors;
mod orders;
mod particles;
mod periodic;
mod piles;
mod presses;
mod rotation;
mod schemes;
mod shapes;
mod snapshots;
mod springs;
mod stacks;
mod stage;
mod vehicles;
