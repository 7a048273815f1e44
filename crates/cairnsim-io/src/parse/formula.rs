//! A recursive-descent parser that compiles a formula of the time `t`, such as `0.1 * sin(2*pi*t)`, into a closure.

use super::units::{Force, Kind, Torque};
use crate::base::messages;
use std::f64::consts::{E, PI, TAU};
use std::sync::Arc;

/// The longest formula. A chain of operators becomes nested closures, so this also bounds the depth of their calls.
const MAX_CHARACTERS: usize = 2000;

/// A function of the simulated time in seconds, whose value is in SI units.
pub(crate) type TimeFunction = Arc<dyn Fn(f64) -> f64 + Send + Sync>;

type Parsed = Result<TimeFunction, String>;

const NUMBERS: [(&str, f64); 4] = [("pi", PI), ("π", PI), ("tau", TAU), ("e", E)];

/// The units that a formula may use as factors, in SI. They are fewer than those of other values, because a formula
/// ignores letter case and has no dimension that could tell grams from gravity, or tonnes from `t`.
const UNITS: [(&str, f64); 13] = [
    ("m", 1.0),
    ("cm", 1e-2),
    ("mm", 1e-3),
    ("um", 1e-6),
    ("s", 1.0),
    ("ms", 1e-3),
    ("hz", 1.0),
    ("g", 9.80665),
    ("rad", 1.0),
    ("deg", PI / 180.0),
    ("°", PI / 180.0),
    ("rev", TAU),
    ("rpm", TAU / 60.0),
];

#[derive(Clone, Copy)]
enum Function {
    OfOne(fn(f64) -> f64),
    OfTwo(fn(f64, f64) -> f64),
}

/// The functions that a formula may call. They come from `libm`, so that they give the same bits on every platform.
const FUNCTIONS: [(&str, Function); 19] = {
    use Function::*;
    [
        ("sin", OfOne(libm::sin)),
        ("cos", OfOne(libm::cos)),
        ("tan", OfOne(libm::tan)),
        ("asin", OfOne(libm::asin)),
        ("acos", OfOne(libm::acos)),
        ("atan", OfOne(libm::atan)),
        ("sinh", OfOne(libm::sinh)),
        ("cosh", OfOne(libm::cosh)),
        ("tanh", OfOne(libm::tanh)),
        ("exp", OfOne(libm::exp)),
        ("ln", OfOne(libm::log)),
        ("log", OfOne(libm::log)),
        ("sqrt", OfOne(f64::sqrt)),
        ("abs", OfOne(f64::abs)),
        ("floor", OfOne(f64::floor)),
        ("sign", OfOne(|x| if x == 0.0 { 0.0 } else { x.signum() })),
        ("min", OfTwo(f64::min)),
        ("max", OfTwo(f64::max)),
        ("pow", OfTwo(libm::pow)),
    ]
};

/// Compiles a formula. Operators bind as in mathematics: `-t^2` is negative, and `2^3^2` is 512.
pub(crate) fn parse(formula: &str) -> Parsed {
    if formula.chars().count() > MAX_CHARACTERS {
        return Err(format!("the formula is longer than {MAX_CHARACTERS} characters; use a table"));
    }
    let plain =
        formula.to_lowercase().replace('−', "-").replace("**", "^").replace(['×', '·'], "*");
    let mut parser = Parser { rest: &plain, depth: 0 };
    let whole = parser.sum().and_then(|function| match parser.rest.trim_start() {
        "" => Ok(function),
        rest if rest.starts_with(')') => Err("a `)` closes no bracket".into()),
        rest if rest.starts_with(',') => Err("write decimals with a point".into()),
        _ => Err(parser.expected("an operator such as `*`")),
    });
    whole.map_err(|mut why| {
        if plain.split(|c: char| !c.is_alphabetic()).any(is_force_unit) {
            why = "a formula takes no units of force or torque but at its start, as in \"10 N * sin(t)\"".into();
        }
        format!("cannot read the formula \"{formula}\": {why}")
    })
}

fn is_force_unit(word: &str) -> bool {
    [Force::DIMENSION, Torque::DIMENSION].iter().any(|dimension| dimension.unit(word).is_ok())
}

fn combine(left: TimeFunction, right: TimeFunction, operator: fn(f64, f64) -> f64) -> TimeFunction {
    Arc::new(move |t| operator(left(t), right(t)))
}

fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    const MAX_DEPTH: usize = 100;

    fn take(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("it ends where {what} should follow"),
            rest => {
                format!("expected {what} before `{}`", rest.chars().take(20).collect::<String>())
            }
        }
    }

    fn sum(&mut self) -> Parsed {
        self.chain([('+', |a, b| a + b), ('-', |a, b| a - b)], |parser| {
            parser.chain([('*', |a, b| a * b), ('/', |a, b| a / b)], Self::signed)
        })
    }

    fn chain(&mut self, operators: [Operator; 2], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = operand(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|(symbol, _)| self.take(*symbol))
        {
            left = combine(left, operand(self)?, operator);
        }
        Ok(left)
    }

    fn signed(&mut self) -> Parsed {
        self.depth += 1;
        let function: TimeFunction = if self.depth > Self::MAX_DEPTH {
            return Err(format!("it is nested over {} deep", Self::MAX_DEPTH));
        } else if self.take('-') {
            let inner = self.signed()?;
            Arc::new(move |t| -inner(t))
        } else if self.take('+') {
            self.signed()?
        } else {
            let base = self.atom()?;
            if self.take('^') { combine(base, self.signed()?, libm::pow) } else { base }
        };
        self.depth -= 1;
        Ok(function)
    }

    fn close(&mut self, symbol: char) -> Result<(), String> {
        if self.take(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn word(&self) -> (&'a str, &'a str) {
        let rest = self.rest.trim_start();
        rest.split_at(
            rest.find(|c: char| !c.is_alphanumeric() && !"_°".contains(c)).unwrap_or(rest.len()),
        )
    }

    fn atom(&mut self) -> Parsed {
        if self.take('(') {
            let inner = self.sum()?;
            return self.close(')').map(|()| inner);
        }
        if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            let numeric = |c: char| c.is_ascii_digit() || ".e+-".contains(c);
            let longest = self.rest.find(|c| !numeric(c)).unwrap_or(self.rest.len());
            let read =
                |end: usize| Some((self.rest[..end].parse::<f64>().ok()?, &self.rest[end..]));
            let mut value;
            (value, self.rest) =
                (1..=longest).rev().find_map(read).ok_or_else(|| self.expected("a number"))?;
            if let Some(unit) = look_up(&UNITS, self.word().0) {
                (value, self.rest) = (value * unit, self.word().1);
            }
            return Ok(Arc::new(move |_| value));
        }
        let name = match self.word() {
            ("", _) => return Err(self.expected("a number, `t` or a function")),
            (name, rest) => {
                std::mem::replace(&mut self.rest, rest).trim_start().split_at(name.len()).0
            }
        };
        if name == "t" {
            return Ok(Arc::new(|t| t));
        } else if name == "min" && !self.rest.trim_start().starts_with('(') {
            return Ok(Arc::new(|_| 60.0));
        } else if let Some(value) = look_up(&NUMBERS, name).or(look_up(&UNITS, name)) {
            return Ok(Arc::new(move |_| value));
        }
        let function = look_up(&FUNCTIONS, name).ok_or_else(|| {
            let known = ["t", "pi"].into_iter().chain(FUNCTIONS.map(|entry| entry.0));
            format!("`{name}` is unknown; {}", messages::suggest(name, known))
        })?;
        self.close('(')?;
        let first = self.sum()?;
        let call = match function {
            Function::OfOne(function) => Arc::new(move |t| function(first(t))),
            Function::OfTwo(function) => {
                self.close(',').and_then(|()| Ok(combine(first, self.sum()?, function)))?
            }
        };
        self.close(')').map(|()| call)
    }
}

type Operator = (char, fn(f64, f64) -> f64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_mean_what_they_do_on_paper() {
        let cases = [
            ("-t^2", -9.0),
            ("2^3^2", 512.0),
            ("2^-1*t", 1.5),
            ("8/2/2 - 1 - 1", 0.0),
            ("1e-3*t+2E2-t", 197.003),
            ("0.5 * SIN(2*Pi*t/12)", 0.5),
            ("min(t, 2) * max(-t, -1)", -2.0),
            ("30 deg/s * t", PI / 2.0),
            ("10rpm*t", PI),
            ("2 m/min*t", 0.1),
            ("t**2 / 3 mm", 3000.0),
        ];
        for (formula, at_three) in cases {
            assert!((parse(formula).unwrap()(3.0) - at_three).abs() < 1e-9, "{formula}");
        }
    }

    #[test]
    fn each_fault_is_named() {
        let cases = [
            ("2t", "`*` before `t`"),
            ("sin(t", "`)` should follow"),
            ("t)", "closes no bracket"),
            ("sinn(t)", "did you mean `sin`"),
            ("0,5*t", "with a point"),
            ("min(t)", "`,`"),
            ("10 N * sin(t)", "no units of force"),
            ("sin(t)*2kN m", "no units of force"),
            ("", "a number"),
            (".", "a number"),
            (&"(".repeat(999), "nested"),
            (&"t+".repeat(1001), "longer"),
        ];
        for (formula, words) in cases {
            assert!(parse(formula).err().unwrap().contains(words), "{formula}");
        }
    }
}
