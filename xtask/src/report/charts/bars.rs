//! Panels of horizontal bars, which compare the same sources on the same subjects.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Area, HEADER, INK, OTHERS, WIDTH, font, grouped, labels, sheet};

const COLUMNS: usize = 2;
const BAR: i32 = 11;
const GAP: i32 = 7;
const LEGEND: i32 = 24;
const PANEL_TITLE: i32 = 40;
/// Room for a subject's name before its bars, and for a value after the longest.
const MARGINS: (i32, i32) = (100, 70);

pub(super) struct Panel {
    pub(super) title: String,
    /// Each subject's name, and its value from each source that the panel shows.
    pub(super) subjects: Vec<(&'static str, Vec<Option<f64>>)>,
}

pub(super) struct Bars {
    pub(super) title: &'static str,
    pub(super) subtitle: &'static str,
    pub(super) sources: Vec<(&'static str, RGBColor)>,
    pub(super) panels: Vec<Panel>,
}

impl Panel {
    fn values(&self) -> impl Iterator<Item = f64> {
        self.subjects
            .iter()
            .flat_map(|(_, values)| values.iter().flatten().copied())
    }

    fn height(&self) -> i32 {
        PANEL_TITLE + BAR * self.values().count() as i32 + GAP * self.subjects.len() as i32
    }
}

fn row_height(row: &[Panel]) -> i32 {
    row.iter().map(Panel::height).fold(0, i32::max)
}

impl Bars {
    pub(super) fn svg(&self) -> Result<String> {
        let panels: i32 = self.panels.chunks(COLUMNS).map(row_height).sum();
        sheet(
            self.title,
            self.subtitle,
            HEADER + LEGEND + panels + 2 * GAP,
            |area| {
                self.legend(area)?;
                let (mut top, width) = (HEADER + LEGEND, WIDTH / COLUMNS as i32);
                for row in self.panels.chunks(COLUMNS) {
                    for (panel, column) in row.iter().zip(0..) {
                        self.panel(
                            &area
                                .clone()
                                .shrink((column * width, top), (width, row_height(row))),
                            panel,
                        )?;
                    }
                    top += row_height(row);
                }
                Ok(())
            },
        )
    }

    fn legend(&self, area: &Area<'_>) -> Result<()> {
        let (mut x, y) = (20, HEADER + BAR);
        for (name, colour) in &self.sources {
            area.draw(&Rectangle::new(
                [(x, y - 5), (x + 18, y + 5)],
                colour.filled(),
            ))?;
            area.draw_text(name, &font(labels::SIZE, INK, HPos::Left), (x + 24, y))?;
            x += 48 + labels::width(name);
        }
        Ok(())
    }

    fn panel(&self, area: &Area<'_>, panel: &Panel) -> Result<()> {
        area.draw_text(
            &panel.title,
            &font(14, INK, HPos::Left),
            (20, PANEL_TITLE / 2 + 2),
        )?;
        let (left, room) = (
            MARGINS.0,
            area.dim_in_pixel().0 as i32 - MARGINS.0 - MARGINS.1,
        );
        let longest = panel.values().fold(0.0, f64::max);
        let mut y = PANEL_TITLE;
        for (name, values) in &panel.subjects {
            let first = y;
            for (value, (_, colour)) in values.iter().zip(&self.sources) {
                let Some(value) = *value else { continue };
                let end = left + (f64::from(room) * value / longest).ceil() as i32;
                area.draw(&Rectangle::new(
                    [(left, y), (end, y + BAR - 1)],
                    colour.filled(),
                ))?;
                area.draw_text(
                    &grouped(value),
                    &font(10, OTHERS, HPos::Left),
                    (end + 4, y + BAR / 2),
                )?;
                y += BAR;
            }
            area.draw_text(
                name,
                &font(labels::SIZE, INK, HPos::Right),
                (left - 6, first.midpoint(y)),
            )?;
            y += GAP;
        }
        Ok(())
    }
}
