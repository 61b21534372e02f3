//! The figures that others have published, from `benches/published/`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::host;
use crate::measure::Figures;

/// One family's file.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Published {
    /// Markdown for the foot of the family's page: the sources, and what is not like for like.
    #[serde(default)]
    pub(crate) notes: String,
    /// For an entry that rows stand beside, the other entries that do the same work.
    #[serde(default)]
    pub(crate) alike: BTreeMap<String, Vec<String>>,
    #[serde(default, rename = "row")]
    pub(crate) rows: Vec<Row>,
}

#[derive(Deserialize)]
pub(crate) struct Row {
    /// The source and its name for the implementation.
    pub(crate) name: String,
    /// The entry that it is printed under.
    pub(crate) beside: String,
    pub(crate) target: String,
    #[serde(flatten)]
    pub(crate) figures: Figures,
}

impl Row {
    /// Its name in a table beside simulated rows.
    pub(super) fn label(&self) -> String {
        format!("*{}* (quoted)", self.name)
    }
}

impl Published {
    pub(crate) fn load(family: &str) -> Result<Self> {
        let path = host::root().join(format!("benches/published/{family}.toml"));
        if !path.exists() {
            return Ok(Self::default());
        }
        toml::from_slice(&host::read(&path)?)
            .with_context(|| format!("cannot parse {}", path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::{ENTRIES, FAMILIES};
    use crate::report::tables::LAYOUTS;
    use crate::target::Target;

    #[test]
    fn every_published_figure_is_printed() {
        for family in &FAMILIES {
            for row in Published::load(family.name).unwrap().rows {
                let target = Target::by_name(&row.target).unwrap();
                let beside = ENTRIES
                    .iter()
                    .find(|entry| entry.family == family.name && entry.name == row.beside);
                assert!(
                    beside.is_some_and(|entry| entry.is_measured_on(target)),
                    "{} stands beside nothing",
                    row.name
                );
                for figure in row.figures.keys() {
                    let printed = LAYOUTS
                        .iter()
                        .flat_map(|layout| layout.columns)
                        .any(|(name, _)| name == figure);
                    assert!(printed, "{}: there is no figure called {figure}", row.name);
                }
            }
        }
    }
}
