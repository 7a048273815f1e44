//! The unit styles of LAMMPS's `units` command, and how a file's style is determined.

use super::{File, Line};
use crate::base::error::InputError;
use crate::base::messages::short;
use crate::parse::units::{Kind, Length};

/// The size of each of a file's units, in SI.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Units {
    pub(super) length: f64,
    pub(super) speed: f64,
    pub(super) spin: f64,
    pub(super) mass: f64,
    pub(super) density: f64,
}

/// A density in kg/m^3 below which a file is probably not in SI. No solid reaches 25 g/cm^3, and hardly any is lighter
/// than 25 kg/m^3.
const MIN_DENSITY: f64 = 25.0;

const SI: Units = Units { length: 1.0, speed: 1.0, spin: 1.0, mass: 1.0, density: 1.0 };

const STYLES: [(&str, Units); 4] = [
    ("si", SI),
    ("cgs", Units { length: 1e-2, speed: 1e-2, spin: 1.0, mass: 1e-3, density: 1e3 }),
    ("micro", Units { length: 1e-6, speed: 1.0, spin: 1e6, mass: 1e-15, density: 1e3 }),
    ("nano", Units { length: 1e-9, speed: 1.0, spin: 1e9, mass: 1e-21, density: 1e6 }),
];

impl Units {
    fn style(name: &str) -> Option<Self> {
        STYLES.iter().find(|style| style.0.eq_ignore_ascii_case(name)).map(|style| style.1)
    }

    /// Finds a style by its name or by its unit of length. With any other unit of length, the other quantities are SI.
    pub fn named(symbol: &str) -> Result<Self, String> {
        Self::style(symbol).map(Ok).unwrap_or_else(|| {
            let unit = Length::DIMENSION.unit(symbol);
            let length = unit.map_err(|why| format!("{why}, or si, cgs, micro, nano"))?.in_si();
            let style = STYLES.iter().find(|style| style.1.length == length);
            Ok(style.map_or(Self { length, ..SI }, |style| style.1))
        })
    }
}

impl File<'_> {
    /// Checks a file that states no units. Unless the scene gives them, it is read as SI, and the only evidence for
    /// that is the density of its `densest` particle, in kg/m^3.
    pub(super) fn check_assumed_units(
        &mut self,
        line: Line,
        densest: Option<f64>,
    ) -> Result<(), InputError> {
        let hint = "name its style beside the `file`, as in unit = \"cgs\" or unit = \"si\"";
        match densest {
            _ if self.given.is_some() || self.is_legacy => {}
            Some(density) if density < MIN_DENSITY => {
                let why = format!(
                    "states no units, and in SI no density is above {} kg/m^3",
                    short(density)
                );
                return Err(self.error(line, format!("{why}; {hint}")));
            }
            Some(_) => {}
            None => self
                .warnings
                .push(format!("states no units and no masses, and is read as SI; {hint}")),
        }
        Ok(())
    }

    /// Decides the file's units from the scene's `unit` and from the style that is `stated` on a line of the file.
    pub(super) fn units(&mut self, stated: Option<(Line, &str)>) -> Result<Units, InputError> {
        let units = match stated {
            None => self.given.unwrap_or(SI),
            Some((line, "lj")) => self.given.ok_or_else(|| {
                let hint = "say what they stand for, as in unit = \"si\"";
                self.error(line, format!("`lj` units have no size; {hint}"))
            })?,
            Some((line, name)) => {
                let units = Units::style(name).ok_or_else(|| {
                    let hint = "write the file in si, cgs, micro or nano";
                    self.error(line, format!("cannot read `{name}` units; {hint}"))
                })?;
                if self.given.is_some_and(|given| given != units) {
                    let why = format!("is in `{name}` units, unlike the scene's `unit`");
                    return Err(self.error(line, format!("{why}; remove that key")));
                }
                units
            }
        };
        if STYLES.iter().all(|style| style.1 != units) {
            let why = "`unit` is that of no LAMMPS style, so all but lengths are read in SI units";
            self.warnings.push(why.into());
        }
        Ok(units)
    }
}
