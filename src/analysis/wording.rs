//! Findings in words, the same on the screen and on the command line.

use std::fmt;

use super::identity::{Identity, Kind, Tally};
use crate::arithmetic::gcd;
use crate::rule::{Larger, Neighbourhood};
use crate::text::{counted, grouped};

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(name) = &self.name {
            write!(f, "{name}: ")?;
        }
        let period = self.period.unwrap_or(1);
        let generation = self.settles_at.or(self.unsettled_after).unwrap_or(0);
        match self.kind {
            Kind::StillLife => {
                write!(f, "still life of {}", counted(self.population.unwrap_or(0), "cell"))
            }
            Kind::Oscillator => write!(f, "oscillator, period {}", grouped(period)),
            // Among triangles, directions have no usual names.
            Kind::Spaceship if self.larger.is_some_and(Larger::is_triangular) => {
                let (dx, dy) = self.displacement.unwrap_or_default();
                write!(f, "spaceship, period {}, moving by ({dx},{dy})", grouped(period))
            }
            Kind::Spaceship => write!(
                f,
                "spaceship, period {}, {}",
                grouped(period),
                speed(self.displacement.unwrap_or_default(), period, self.neighbourhood)
            ),
            Kind::Dies => write!(f, "dies at generation {}", grouped(generation)),
            Kind::Unsettled => write!(f, "not settled after {}", counted(generation, "generation")),
            Kind::Settles => {
                let cells = counted(self.population.unwrap_or(0), "cell");
                write!(f, "settles at generation {} with {cells}", grouped(generation))?;
                if let Some(period) = self.period {
                    write!(f, ", period {}", grouped(period))?;
                }
                Ok(())
            }
        }
    }
}

/// As a fraction of c, one cell a generation.
fn speed((dx, dy): (i64, i64), period: u64, neighbourhood: Neighbourhood) -> String {
    let mut far = dx.unsigned_abs().max(dy.unsigned_abs());
    let mut near = dx.unsigned_abs().min(dy.unsigned_abs());
    let is_hexagonal = neighbourhood == Neighbourhood::Hexagonal;
    if is_hexagonal {
        // Rows of hexagons run three ways, and the third is along x = y.
        far = far.max(dx.abs_diff(dy));
        near = near.min(dx.abs_diff(dy));
    }
    let common = gcd(gcd(far, near), period).max(1);
    let (far, near, period) = (far / common, near / common, period / common);
    let over = if period == 1 { String::new() } else { format!("/{period}") };
    let times = if far == 1 { String::new() } else { far.to_string() };
    match near {
        0 => format!("{times}c{over} orthogonal"),
        // Halfway between two rows of hexagons.
        _ if is_hexagonal && far == 2 * near => format!("({far},{near})c{over} diagonal"),
        _ if near == far => format!("{times}c{over} diagonal"),
        _ => format!("({far},{near})c{over} oblique"),
    }
}

impl Identity {
    /// The verdict, then the census and the apgcode where there are any, then what limits them.
    pub(crate) fn report(&self) -> Vec<String> {
        const BOUNDARY: &str =
            "the cells in state 6 act on the live ones: what they touch has no apgcode or name";
        const NO_CENSUS: &str =
            "Larger than Life has no census, so what leaves spaceships never counts as settled";
        let lacks_census =
            self.larger.is_some() && matches!(self.kind, Kind::Settles | Kind::Unsettled);
        [self.to_string()]
            .into_iter()
            .chain(self.census_lines())
            .chain(self.apgcode.clone())
            .chain(self.has_boundary.then(|| BOUNDARY.to_owned()))
            .chain(lacks_census.then(|| NO_CENSUS.to_owned()))
            .collect()
    }

    /// The census as a table: count, name and apgcode.
    fn census_lines(&self) -> Vec<String> {
        let name = |tally: &Tally| match (&tally.name, &tally.apgcode) {
            (Some(name), _) => name.clone(),
            (None, Some(_)) => "unnamed".to_owned(),
            (None, None) => "other".to_owned(),
        };
        let widest = self.census.iter().map(|tally| name(tally).chars().count()).max().unwrap_or(0);
        let why_no_apgcode = if self.has_boundary {
            "(held by state 6 or an edge, or very large)"
        } else {
            "(held by an edge, or very large)"
        };
        let line = |tally| {
            format!(
                "{:widest$}  {}",
                name(tally),
                tally.apgcode.as_deref().unwrap_or(why_no_apgcode)
            )
        };
        self.census
            .iter()
            .map(|tally| format!("{:>6}  {}", grouped(tally.count), line(tally)))
            .collect()
    }
}
