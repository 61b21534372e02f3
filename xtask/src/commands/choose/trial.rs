//! Measures the lines that `choose` prints, in a firmware for the board's own chip.

use anyhow::Result;
use cipher16_benches::Shape;
use fastrand::Rng;

use super::Args;
use crate::case::{Case, Direction};
use crate::catalog::choices::Recipe;
use crate::driver::{Conditions, Driver, RoundTrip};
use crate::examples::Board;
use crate::firmware::{Archive, Calls, Config, Directions, Elf};
use crate::machine::msp430::Msp430;
use crate::target::{self, Cpu, Target};

/// What a recipe was found to need.
pub struct Trial {
    pub recipe: Recipe,
    pub rom: u32,
    pub ram: u32,
    /// Cycles to set the key up and drop it.
    pub set_up: u64,
    pub seal: u64,
    pub open: Option<u64>,
    /// Why it failed on the board's own chip. The figures are then from a larger chip of the same kind.
    pub failure: Option<anyhow::Error>,
}

impl Trial {
    pub fn new(recipe: &Recipe, chip: &'static Target, args: &Args) -> Result<Self> {
        let roomy = match chip.cpu {
            Cpu::Avr => target::AVR,
            _ if args.board.target.roomy => args.board.target,
            _ => target::MSP430,
        };
        Self::on(chip, recipe, args).or_else(|error| {
            Ok(Self {
                failure: Some(error),
                ..Self::on(roomy, recipe, args)?
            })
        })
    }

    fn on(target: &'static Target, recipe: &Recipe, args: &Args) -> Result<Self> {
        let shape = Shape {
            decrypts: !args.send_only,
            ..Shape::aead(16, recipe.nonce, recipe.tag)
        };
        let case = |header: u16, message: u16| {
            (recipe.answer)(Case::random(
                &shape,
                &mut Rng::with_seed(1),
                header.into(),
                message.into(),
            ))
        };
        let packet = case(args.header, args.packet);
        // A header and part-filled blocks may go deeper into the stack than the typical packet does.
        let odd = |length: u16| length.saturating_sub(1) | 1;
        let ragged = case(odd(args.header), odd(args.packet));

        let source = source(recipe, &packet.key, args.send_only);
        let archive = Archive::from_source(
            target,
            Config::MEASURED,
            source,
            Calls::RoundTrip { again: None },
        )?;
        let link = |encrypt| {
            let name = format!("choice-{}-{encrypt}", recipe.title.replace([',', ' '], ""));
            archive.link(
                0,
                Directions {
                    encrypt,
                    decrypt: false,
                },
                &name,
            )
        };
        let (elf, empty) = (link(true)?, link(false)?);

        let mut driver = boot(args.board, target, &elf)?;
        let mut stack = 0;
        // One packet at a time, as the chip may have no room for two.
        let mut cycles = |directions: &[Direction]| {
            let trip = |case: &Case| RoundTrip::new(&case.key, directions, || case.clone());
            let mut calls = vec![driver.round_trip(&trip(&packet), Conditions::default())?];
            for (trip, conditions) in trip(&ragged).variations() {
                calls.push(driver.round_trip(&trip, conditions)?);
            }
            stack = calls
                .iter()
                .filter_map(|call| call.stack)
                .fold(stack, u32::max);
            anyhow::Ok(calls[0].cycles.unwrap_or_default())
        };
        let set_up = cycles(&[])?;
        let seal = cycles(&[Direction::Encrypt])? - set_up;
        let open = if args.send_only {
            None
        } else {
            Some(cycles(&[Direction::Decrypt])? - set_up)
        };
        Ok(Self {
            recipe: recipe.clone(),
            rom: elf.rom - empty.rom,
            ram: stack + elf.static_ram,
            set_up,
            seal,
            open,
            failure: None,
        })
    }
}

/// Only for a board with FRAM are secrets tracked: a call then fails if an address outside RAM depends on one.
fn boot<'a>(board: &Board, target: &Target, elf: &'a Elf) -> Result<Driver<'a>> {
    if !board.has_fram() {
        let mut driver = Driver::boot(target, elf, true)?;
        driver.constant_time = false;
        return Ok(driver);
    }
    let mut machine = Msp430::boot(target, elf, None)?;
    machine.must_be_cache_safe = true;
    machine.wait_states = board.wait_states;
    Driver::new(Box::new(machine), elf, true)
}

/// The printed lines, in a function that gives them their variables.
fn source(recipe: &Recipe, key: &[u8], send_only: bool) -> String {
    let Recipe { nonce, tag, .. } = recipe;
    let (set_up, seal, open) = (recipe.set_up(), Recipe::SEAL, Recipe::OPEN);
    let peripherals = recipe.accelerator.map_or(String::new(), |unit| {
        format!(
            "struct Peripherals<T> {{ {0}: T }}
            let peripherals = Peripherals {{ {0}: unsafe {{ hal_cc430_aes::Accelerator::{1}() }} }};",
            unit.peripheral, unit.steal
        )
    });
    format!(
        "use cipher16_benches::probe::Arguments;
        const KEY: [u8; 16] = {key:?};

        #[unsafe(no_mangle)]
        extern \"C\" fn probe0_round_trip(key: &Key, packets: *const Arguments, seals: bool, opens: bool) -> bool {{
            lines(key, packets, seals, opens).is_ok()
        }}

        type Key = ae_modes::cipher::Array<u8, U16>;

        #[inline(always)]
        fn lines(key: &Key, packets: *const Arguments, seals: bool, opens: bool) -> Result<(), ae_modes::Error> {{
            {peripherals}
            {set_up}
            if seals {{
                let (nonce, header, message, sent) = unsafe {{ (*packets).parts::<U{nonce}, U{tag}>() }};
                {seal}
                *sent = tag;
            }}
            if opens && !{send_only} {{
                let (nonce, header, message, tag) = unsafe {{ (*packets.add(1)).parts::<U{nonce}, U{tag}>() }};
                {open}
            }}
            Ok(())
        }}"
    )
}
