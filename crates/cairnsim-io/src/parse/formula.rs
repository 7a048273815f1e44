//! A recursive-descent parser that compiles a formula of the time `t`, such as `0.1 * sin(2*pi*t)`, into a tree.

use super::expression::{Binary, Expression, Shape, Unary};
use super::units::{Force, Kind, Torque};
use crate::base::messages;
use std::f64::consts::{E, PI, TAU};
use std::sync::Arc;

/// The longest formula. A chain of operators becomes nested nodes, so this also bounds the depth of the tree.
const MAX_CHARACTERS: usize = 2000;

/// A function of the simulated time in seconds, whose value is in SI units.
pub(crate) type TimeFunction = Arc<dyn Fn(f64) -> f64 + Send + Sync>;

type Parsed = Result<Expression, String>;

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
    OfOne(fn(f64) -> f64, Shape),
    OfTwo(Binary),
}

/// The functions that a formula may call. They come from `libm`, so that they give the same bits on every platform.
const FUNCTIONS: [(&str, Function); 19] = {
    use Function::*;
    use Shape::{Even, Monotone};
    [
        ("sin", OfOne(libm::sin, Shape::Wave(PI / 2.0))),
        ("cos", OfOne(libm::cos, Shape::Wave(0.0))),
        ("tan", OfOne(libm::tan, Monotone)),
        ("asin", OfOne(libm::asin, Monotone)),
        ("acos", OfOne(libm::acos, Monotone)),
        ("atan", OfOne(libm::atan, Monotone)),
        ("sinh", OfOne(libm::sinh, Monotone)),
        ("cosh", OfOne(libm::cosh, Even)),
        ("tanh", OfOne(libm::tanh, Monotone)),
        ("exp", OfOne(libm::exp, Monotone)),
        ("ln", OfOne(libm::log, Monotone)),
        ("log", OfOne(libm::log, Monotone)),
        ("sqrt", OfOne(f64::sqrt, Monotone)),
        ("abs", OfOne(f64::abs, Even)),
        ("floor", OfOne(f64::floor, Monotone)),
        ("sign", OfOne(|x| if x == 0.0 { 0.0 } else { x.signum() }, Monotone)),
        ("min", OfTwo(Binary::Min)),
        ("max", OfTwo(Binary::Max)),
        ("pow", OfTwo(Binary::Power)),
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

fn combine(left: Expression, right: Expression, operator: Binary) -> Expression {
    Expression::Binary(operator, Arc::new([left, right]))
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
        self.chain([('+', Binary::Sum), ('-', Binary::Difference)], |parser| {
            parser.chain([('*', Binary::Product), ('/', Binary::Quotient)], Self::signed)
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
        let function = if self.depth > Self::MAX_DEPTH {
            return Err(format!("it is nested over {} deep", Self::MAX_DEPTH));
        } else if self.take('-') {
            Expression::Unary(Unary(|x| -x, Shape::Monotone), Arc::new(self.signed()?))
        } else if self.take('+') {
            self.signed()?
        } else {
            let base = self.atom()?;
            if self.take('^') { combine(base, self.signed()?, Binary::Power) } else { base }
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
            return Ok(Expression::Number(value));
        }
        let name = match self.word() {
            ("", _) => return Err(self.expected("a number, `t` or a function")),
            (name, rest) => {
                std::mem::replace(&mut self.rest, rest).trim_start().split_at(name.len()).0
            }
        };
        if name == "t" {
            return Ok(Expression::Time);
        } else if name == "min" && !self.rest.trim_start().starts_with('(') {
            return Ok(Expression::Number(60.0));
        } else if let Some(value) = look_up(&NUMBERS, name).or(look_up(&UNITS, name)) {
            return Ok(Expression::Number(value));
        }
        let function = look_up(&FUNCTIONS, name).ok_or_else(|| {
            let known = ["t", "pi"].into_iter().chain(FUNCTIONS.map(|entry| entry.0));
            format!("`{name}` is unknown; {}", messages::suggest(name, known))
        })?;
        self.close('(')?;
        let first = self.sum()?;
        let call = match function {
            Function::OfOne(function, shape) => {
                Expression::Unary(Unary(function, shape), Arc::new(first))
            }
            Function::OfTwo(function) => {
                self.close(',').and_then(|()| Ok(combine(first, self.sum()?, function)))?
            }
        };
        self.close(')').map(|()| call)
    }
}

type Operator = (char, Binary);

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
            assert!((parse(formula).unwrap().at(3.0) - at_three).abs() < 1e-9, "{formula}");
        }
    }

    #[test]
    fn knots_close_in_on_pulses_and_jumps_and_leave_a_smooth_formula_alone() {
        let knots = |formula: &str| parse(formula).unwrap().knots(1.0, 2.0);
        let nearest =
            |formula: &str| knots(formula).iter().map(|t| (t - 1.3).abs()).fold(1.0, f64::min);
        assert!(knots("3 + t*t - sin(t/10)").is_empty() && knots("2").is_empty());
        assert!(nearest("exp(-((t - 1.3)/1e-5)^2)") < 1e-5);
        assert!(nearest("t + 100 * max(0, 1 - abs(t - 1.3)/1e-4)") < 1e-4);
        assert!(nearest("sign(t - 1.3)") < 1e-7);
        // The vibration has 20 periods, and samples at the ends and the middle would all be zero.
        assert!(knots("sin(40*pi*t)").len() >= 40);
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
