//! `cargo xtask choose`.

pub mod advice;
#[cfg(test)]
mod tests;
pub mod trial;

use anyhow::{Result, ensure};
use cipher16_tool::spelling;

use crate::catalog::choices::{CHOICES, Recipe};
use crate::examples::Board;
use crate::target::{Cpu, Target};
use crate::{progress, setup};
use advice::{Advice, Budget};
use trial::Trial;

/// ROM for the start-up code and the vectors.
const START_UP: u32 = 256;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_parser = Board::by_name, help = cipher16_tool::board::Board::help())]
    pub board: &'static Board,

    /// The ROM that can be spared. [default: all that start-up code leaves]
    #[arg(long, value_name = "BYTES", value_parser = spelling::size::<u32>)]
    rom: Option<u32>,

    /// The RAM that can be spared for key state and stack. [default: all that the packet leaves]
    #[arg(long, value_name = "BYTES", value_parser = spelling::size::<u32>)]
    ram: Option<u32>,

    /// The length of a typical message.
    #[arg(long, value_name = "BYTES", default_value_t = 32, value_parser = spelling::size::<u16>)]
    pub packet: u16,

    /// The length of its header, which is authenticated but not encrypted.
    #[arg(long, value_name = "BYTES", default_value_t = 0, value_parser = spelling::size::<u16>)]
    pub header: u16,

    /// 4, 6, 8, 10, 12, 14 or 16. GCM is offered from 12.
    #[arg(long, visible_alias = "tag", value_name = "BYTES", default_value_t = 16, value_parser = spelling::size::<usize>)]
    tag_size: usize,

    /// Leave out the code that opens packets.
    #[arg(long)]
    pub send_only: bool,

    /// Leave out the choices whose key is fixed when the firmware is compiled.
    #[arg(long)]
    run_time_key: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (budget, trials) = (args.budget()?, args.trials(&args.recipes()?)?);
    let advice = Advice::new(&trials, budget)?;
    for failure in &advice.failures {
        eprintln!("warning: {failure}");
    }
    print!("{}", advice.text(args, &super::new::repository_url()));
    Ok(())
}

/// RAM for the caller's key, nonce and tag, and for the functions around the lines. On AVR, constants are there too.
pub fn around_the_packet(board: &Board) -> u32 {
    if board.cpu() == Cpu::Avr { 112 } else { 96 }
}

impl Args {
    pub fn budget(&self) -> Result<Budget> {
        let (rom, ram) = self.board.memory;
        let packet = u32::from(self.packet) + u32::from(self.header);
        ensure!(
            packet + around_the_packet(self.board) < ram,
            "a packet of {packet} bytes, with its key, nonce and tag, does not fit in the {ram} bytes of RAM of the {}",
            self.board.name
        );
        Ok(Budget {
            rom: self.rom.unwrap_or(rom).min(rom - START_UP),
            ram: self
                .ram
                .unwrap_or(ram)
                .min(ram - packet - around_the_packet(self.board)),
        })
    }

    pub fn recipes(&self) -> Result<Vec<Recipe>> {
        let recipes = CHOICES
            .iter()
            .filter_map(|choice| choice.recipe(self.board, self.tag_size));
        let recipes: Vec<_> = recipes
            .filter(|recipe| !(self.run_time_key && recipe.has_constant_key()))
            .collect();
        ensure!(
            !recipes.is_empty(),
            "--tag-size must be 4, 6, 8, 10, 12, 14 or 16"
        );
        Ok(recipes)
    }

    pub fn trials(&self, recipes: &[Recipe]) -> Result<Vec<Trial>> {
        let board = self.board;
        setup::targets([board.target])?;
        let chip = &*Box::leak(Box::new(Target {
            part: board.part,
            roomy: false,
            ..*board.target
        }));
        let trials = progress::map("Measuring", recipes, |recipe| {
            Trial::new(recipe, chip, self)
        });
        trials.into_iter().collect()
    }
}
