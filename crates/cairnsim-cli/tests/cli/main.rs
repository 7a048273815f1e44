//! The program, as a user meets it.

mod bad_input;
mod desk;
mod results;
mod tables;
