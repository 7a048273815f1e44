//! The styles of the `units` command.

use super::{File, Line};
use crate::base::error::InputError;
use crate::base::messages::short;
use crate::parse::units::{Kind, Length};

/// One of each of a file's units, in SI.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Units {
    pub(super) length: f64,
    pub(super) speed: f64,
    pub(super) spin: f64,
    pub(super) mass: f64,
    pub(super) density: f64,
}

/// In kg/m^3. No solid has so many g/cm^3, and hardly any has so few kg/m^3.
const LIGHTEST: f64 = 25.0;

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

    /// A style, by its name or by its unit of length. Any other unit of length goes with SI.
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
    /// For a file that states no units. Unless the scene does, it is read as SI, which only the density of its
    /// `densest` particle can bear out.
    pub(super) fn check_assumed_units(
        &mut self,
        line: Line,
        densest: Option<f64>,
    ) -> Result<(), InputError> {
        let cure = "name its style beside the `file`, as in unit = \"cgs\" or unit = \"si\"";
        match densest {
            _ if self.given.is_some() || self.is_settled => {}
            Some(density) if density < LIGHTEST => {
                let why = format!(
                    "states no units, and in SI no density is above {} kg/m^3",
                    short(density)
                );
                return Err(self.error(line, format!("{why}; {cure}")));
            }
            Some(_) => {}
            None => self
                .warnings
                .push(format!("states no units and no masses, and is read as SI; {cure}")),
        }
        Ok(())
    }

    /// `stated` is the style that the file names, and its line.
    pub(super) fn units(&mut self, stated: Option<(Line, &str)>) -> Result<Units, InputError> {
        let units = match stated {
            None => self.given.unwrap_or(SI),
            Some((line, "lj")) => self.given.ok_or_else(|| {
                let cure = "say what they stand for, as in unit = \"si\"";
                self.error(line, format!("`lj` units have no size; {cure}"))
            })?,
            Some((line, name)) => {
                let units = Units::style(name).ok_or_else(|| {
                    let cure = "write the file in si, cgs, micro or nano";
                    self.error(line, format!("cannot read `{name}` units; {cure}"))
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
