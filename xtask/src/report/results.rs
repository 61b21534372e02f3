//! Measurements and published figures by name, for the reports that cut across families.

use std::fmt;

use anyhow::Result;
use cipher16_benches::Length;

use super::published::{Published, Row};
use crate::catalog::FAMILIES;
use crate::measure::Measurement;
use crate::target::Target;

pub(super) struct Results<'a> {
    measurements: &'a [Measurement],
    published: Vec<Row>,
}

/// A report needs an entry that the run left out.
#[derive(Debug)]
pub(super) struct NotMeasured(String);

impl fmt::Display for NotMeasured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} was not measured", self.0)
    }
}

impl std::error::Error for NotMeasured {}

impl<'a> Results<'a> {
    pub(super) fn new(measurements: &'a [Measurement]) -> Result<Self> {
        let mut published = Vec::new();
        for family in &FAMILIES {
            published.extend(Published::load(family.name)?.rows);
        }
        Ok(Self {
            measurements,
            published,
        })
    }

    pub(super) fn measured(
        &self,
        entry: &str,
        target: &Target,
    ) -> Result<&'a Measurement, NotMeasured> {
        self.measurements
            .iter()
            .find(|measurement| measurement.entry.name == entry && measurement.target == target)
            .ok_or_else(|| NotMeasured(format!("{entry} on {}", target.name)))
    }

    /// The published rows that stand beside a measurement.
    pub(super) fn beside(&self, measurement: &Measurement) -> impl Iterator<Item = &Row> {
        self.published.iter().filter(|row| {
            row.beside == measurement.entry.name && row.target == measurement.target.name
        })
    }
}

/// The bytes in a block cipher's block.
pub(super) fn block_size(measurement: &Measurement) -> f64 {
    match measurement.entry.shape.message {
        Length::Exactly(bytes) => bytes as f64,
        _ => panic!("{} is not a block cipher", measurement.entry.name),
    }
}
