//! The program, as a user meets it.

mod bad_input;
mod desk;
mod meshes;
mod motions;
mod results;
mod shapes;
mod tables;
