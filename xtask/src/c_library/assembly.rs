//! From rustc's assembly to a file that anyone's GNU toolchain can build beside their own code.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, ensure};

use crate::target::Cpu;

/// What every public name starts with.
const PUBLIC: &str = "c16_";
/// All that the library may ask of the C library.
const IMPORTS: [&str; 2] = ["memcpy", "memset"];
/// What the names of the EEPROM's drivers start with, and those that `frame-avr.S` defines to choose among them.
const EEPROM_DRIVER: &str = "cipher16_eeprom_";
/// What the name of a public function ends with if it needs them.
const NEEDS_EEPROM: &str = "_eeprom";

/// The sections that a public function can reach. All other symbols in them are local.
#[derive(Debug)]
pub(super) struct Code {
    pub(super) common: String,
    /// What only a part with our EEPROM driver gets.
    pub(super) eeprom: String,
}

pub(super) fn tidy(text: &str, cpu: Cpu) -> Result<Code> {
    let listing = Listing::parse(text);
    let common =
        listing.reached_from(|label| label.starts_with(PUBLIC) && !label.ends_with(NEEDS_EEPROM));
    let all =
        listing.reached_from(|label| label.starts_with(PUBLIC) || label.starts_with(EEPROM_DRIVER));
    let eeprom = &all - &common;

    let mut foreign = listing.foreign_symbols(&eeprom);
    foreign.retain(|symbol| !symbol.starts_with(EEPROM_DRIVER));
    foreign.extend(listing.foreign_symbols(&common));
    ensure!(foreign.is_empty(), "the C library would need {foreign:?}");
    Ok(Code {
        common: listing.constants_of(&all) + &listing.print(&common, cpu)?,
        eeprom: listing.print(&eeprom, cpu)?,
    })
}

#[derive(Default)]
struct Section<'a> {
    directive: &'a str,
    lines: Vec<&'a str>,
}

/// Places in a listing's sections.
type Sections = BTreeSet<usize>;

#[derive(Default)]
struct Listing<'a> {
    sections: Vec<Section<'a>>,
    /// The section of each label.
    owners: HashMap<&'a str, usize>,
    /// The line that gives a label its type, and the line that defines a constant.
    types: HashMap<&'a str, &'a str>,
    constants: HashMap<&'a str, &'a str>,
}

impl<'a> Listing<'a> {
    fn parse(text: &'a str) -> Self {
        let mut listing = Self::default();
        let mut current = listing.section("");
        for line in text.lines().map(without_comment) {
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            match word {
                ".text" => current = 0,
                ".section" => current = listing.section(line),
                ".type" => listing
                    .types
                    .extend(symbols(rest).next().map(|label| (label, line))),
                "" | ".globl" | ".weak" | ".file" | ".ident" => {}
                _ if rest.starts_with("= ") => drop(listing.constants.insert(word, line)),
                _ => {
                    listing
                        .owners
                        .extend(line.strip_suffix(':').map(|label| (label, current)));
                    listing.sections[current].lines.push(line);
                }
            }
        }
        listing
    }

    /// The place of the section that this directive opens, which may be new.
    fn section(&mut self, directive: &'a str) -> usize {
        let known = self
            .sections
            .iter()
            .position(|section| section.directive == directive);
        known.unwrap_or_else(|| {
            self.sections.push(Section {
                directive,
                lines: Vec::new(),
            });
            self.sections.len() - 1
        })
    }

    fn symbols_in(&self, section: usize) -> impl Iterator<Item = &'a str> {
        self.sections[section]
            .lines
            .iter()
            .flat_map(|line| symbols(line))
    }

    fn used_by(&self, sections: &Sections) -> BTreeSet<&'a str> {
        sections
            .iter()
            .flat_map(|&section| self.symbols_in(section))
            .collect()
    }

    fn reached_from(&self, is_root: impl Fn(&str) -> bool) -> Sections {
        let roots = self.owners.iter().filter(|(label, _)| is_root(label));
        let mut pending = Vec::from_iter(roots.map(|(_, &section)| section));
        let mut reached = Sections::new();
        while let Some(section) = pending.pop() {
            if reached.insert(section) {
                pending.extend(
                    self.symbols_in(section)
                        .filter_map(|symbol| self.owners.get(symbol)),
                );
            }
        }
        reached
    }

    /// What the sections use that is neither here nor an allowed import.
    fn foreign_symbols(&self, sections: &Sections) -> BTreeSet<&'a str> {
        let mut used = self.used_by(sections);
        used.retain(|symbol| {
            !self.owners.contains_key(symbol)
                && !self.constants.contains_key(symbol)
                && !IMPORTS.contains(symbol)
                && ["_", "cipher16_", "mem", "abort"]
                    .iter()
                    .any(|start| symbol.starts_with(start))
        });
        used
    }

    fn constants_of(&self, sections: &Sections) -> String {
        self.used_by(sections)
            .iter()
            .filter_map(|symbol| self.constants.get(symbol))
            .map(|line| format!("{line}\n"))
            .collect()
    }

    fn print(&self, sections: &Sections, cpu: Cpu) -> Result<String> {
        let mut output = String::new();
        for Section { directive, lines } in sections.iter().map(|&section| &self.sections[section])
        {
            ensure!(
                !is_in_ram(directive, cpu),
                "the C library would take RAM: {directive}"
            );
            output += &format!("\n\t{}\n", directive.replace("::", "."));
            for line in lines {
                let Some(label) = line.strip_suffix(':') else {
                    output += &format!("\t{}\n", for_gnu(line));
                    continue;
                };
                output.extend(
                    label
                        .starts_with(PUBLIC)
                        .then(|| format!("\t.globl\t{label}\n")),
                );
                output.extend(self.types.get(label).map(|line| format!("\t{line}\n")));
                output += &format!("{line}\n");
            }
        }
        Ok(output)
    }
}

/// Nothing would fill a section in RAM, in an AVR program that has no variables of its own.
fn is_in_ram(directive: &str, cpu: Cpu) -> bool {
    let name = directive.split(['.', ',']).nth(2);
    matches!(name, Some("data" | "bss")) || name == Some("rodata") && cpu == Cpu::Avr
}

fn is_text(line: &str) -> bool {
    line.trim_start().starts_with(".asci")
}

fn without_comment(line: &str) -> &str {
    if is_text(line) {
        line
    } else {
        line.split(';').next().unwrap_or(line)
    }
    .trim()
}

fn symbols(line: &str) -> impl Iterator<Item = &str> {
    let code = if is_text(line) { "" } else { line };
    code.split(|c: char| !c.is_alphanumeric() && !"_.$".contains(c))
        .filter(|word| !word.is_empty())
}

/// The preprocessor must see no trigraph in a table. On AVR, `gs` has the linker add a jump to any function
/// beyond the 128 KiB that a pointer reaches.
fn for_gnu(line: &str) -> String {
    if is_text(line) {
        return line.replace('?', "\\077");
    }
    for half in ["lo8", "hi8"] {
        for modifier in [format!("pm_{half}("), format!("{half}_gs(")] {
            if let Some((start, address)) = line.split_once(&modifier) {
                return format!("{start}{half}(gs({address})");
            }
        }
    }
    line.replace("pm(", "gs(")
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = r#"
        .section .text.c16_f,"ax",@progbits
        .globl c16_f
    c16_f:
        ldi r30, pm_lo8(helper) ; it's used
        ldi r31, hi8_gs(helper)
        .section .text.helper,"ax",@progbits
        .globl helper
    helper:
        .ascii "??/;"
        .section .text.unused,"ax",@progbits
    unused:
        call __mulsi3
    "#;

    #[test]
    fn only_what_is_reached_stays_and_only_public_names_are_global() {
        let words = tidy(SOURCE, Cpu::Avr)
            .unwrap()
            .common
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        assert_eq!(
            words,
            r#".section .text.c16_f,"ax",@progbits .globl c16_f c16_f: ldi r30, lo8(gs(helper)) ldi r31, hi8(gs(helper)) .section .text.helper,"ax",@progbits helper: .ascii "\077\077/;""#
        );
    }

    #[test]
    fn a_constant_is_refused_where_it_would_be_in_ram() {
        let source = SOURCE.replace(".text.helper", ".rodata.helper");
        assert!(tidy(&source, Cpu::Msp430).is_ok());
        let error = tidy(&source, Cpu::Avr).unwrap_err();
        assert!(error.to_string().contains("take RAM"), "{error}");
    }

    #[test]
    fn only_a_function_that_is_named_for_the_eeprom_may_need_its_driver() {
        let source = SOURCE.replace("pm_lo8(helper)", "pm_lo8(cipher16_eeprom_read)");
        let error = tidy(&source, Cpu::Avr).unwrap_err();
        assert!(
            error.to_string().contains("cipher16_eeprom_read"),
            "{error}"
        );
        let code = tidy(&source.replace("c16_f", "c16_f_eeprom"), Cpu::Avr).unwrap();
        assert!(
            code.common.is_empty() && code.eeprom.contains("\nhelper:"),
            "{code:?}"
        );
    }

    #[test]
    fn a_call_into_libgcc_is_refused() {
        let error = tidy(
            &SOURCE.replace("pm_lo8(helper)", "pm_lo8(unused)"),
            Cpu::Avr,
        )
        .unwrap_err();
        assert!(error.to_string().contains("__mulsi3"), "{error}");
    }
}
