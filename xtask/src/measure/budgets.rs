//! Holds figures to their budgets, and the C library's to those of Rust.

use super::{Figures, Measurement};
use crate::target::Target;

/// What C may cost over Rust: 3% of the cycles, and the ROM that checks its arguments.
const C_MARGINS: [(&str, f64, f64); 4] = [
    ("encrypt-4096", 1.03, 0.0),
    ("decrypt-4096", 1.03, 0.0),
    ("rom", 1.0, 300.0),
    ("rom-both", 1.0, 300.0),
];

impl Measurement {
    /// The figures that are above their budgets, or missing.
    fn overruns(&self) -> Vec<String> {
        let budgets = self
            .entry
            .budgets
            .iter()
            .filter(|(target, ..)| *target == self.target);
        let overrun = |&(target, figure, ceiling): &(&Target, &str, u32)| {
            let what = format!("{} on {}: {figure}", self.entry.name, target.name);
            match self.figures.get(figure) {
                None => Some(format!("{what} has a budget, but is not measured")),
                Some(&value) => (value > ceiling.into())
                    .then(|| format!("{what} is {value:.1}, over its budget of {ceiling}")),
            }
        };
        budgets.filter_map(overrun).collect()
    }
}

/// Every figure that is over its budget, or in C too far above that of its Rust twin, if that was measured.
pub fn overruns(measurements: &[Measurement]) -> Vec<String> {
    let mut overruns = Vec::from_iter(measurements.iter().flat_map(Measurement::overruns));
    for c in measurements {
        let is_twin = |rust: &&Measurement| {
            Some(&*rust.entry.name) == c.entry.rust_twin && rust.target == c.target
        };
        let Some(rust) = measurements.iter().find(is_twin) else {
            continue;
        };
        let excesses = over_c_margins(&c.figures, &rust.figures);
        overruns.extend(
            excesses.map(|excess| format!("{} on {}: {excess}", c.entry.name, c.target.name)),
        );
    }
    overruns
}

/// Each figure in C that is too far above that in Rust.
pub fn over_c_margins(c: &Figures, rust: &Figures) -> impl Iterator<Item = String> {
    C_MARGINS
        .into_iter()
        .filter_map(|(figure, factor, addend)| {
            let (&ours, &theirs) = c.get(figure).zip(rust.get(figure))?;
            (ours > factor * theirs + addend)
                .then(|| format!("{figure} is {ours:.1}, against {theirs:.1} in Rust"))
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Entry;
    use crate::target::MSP430;

    fn measured(entry: Entry, figures: [(&str, f64); 2]) -> Measurement {
        Measurement {
            entry: Box::leak(Box::new(entry)),
            target: MSP430,
            figures: figures.map(|(name, value)| (name.into(), value)).into(),
            profiles: [].into(),
            failure: None,
        }
    }

    #[test]
    fn a_figure_over_its_budget_or_missing_is_an_overrun() {
        let entry = entry!("toy", faulty::Toy<0>)
            .budget(MSP430, &[("rom", 100), ("ram", 100), ("encrypt", 100)]);
        assert_eq!(
            overruns(&[measured(entry, [("rom", 100.0), ("ram", 100.5)])]),
            [
                "toy on msp430: ram is 100.5, over its budget of 100",
                "toy on msp430: encrypt has a budget, but is not measured"
            ]
        );
    }

    #[test]
    fn so_is_c_that_costs_too_much_more_than_rust() {
        let count = |rom, cycles| {
            let rust = entry!("toy", faulty::Toy<0>);
            let c = entry!("c-toy", faulty::Toy<0>).near("toy");
            overruns(&[
                measured(rust, [("rom", 1000.0), ("encrypt-4096", 100.0)]),
                measured(c, [("rom", rom), ("encrypt-4096", cycles)]),
            ])
            .len()
        };
        assert_eq!(
            [
                count(1300.0, 103.0),
                count(1302.0, 103.0),
                count(1300.0, 103.1)
            ],
            [0, 1, 1]
        );
    }
}
