//! What users describe, and the reports that they read. Nothing here knows how a world stores or steps it.

pub(crate) mod body;
pub(crate) mod contact_law;
pub(crate) mod fill;
pub(crate) mod grains;
pub(crate) mod inlet;
pub(crate) mod joint;
pub(crate) mod material;
pub(crate) mod measure;
pub(crate) mod method;
pub(crate) mod motion;
pub(crate) mod motor;
pub(crate) mod press;
pub(crate) mod region;
pub(crate) mod work;
pub(crate) mod report;
pub(crate) mod settings;
pub(crate) mod shape;
pub(crate) mod sizes;
pub(crate) mod spring;
pub(crate) mod values;
