//! The program, as a user meets it.

mod bad_input;
mod desk;
mod live;
mod meshes;
mod motions;
mod pages;
mod results;
mod shapes;
mod tables;
