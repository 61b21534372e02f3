//! Turns a run of the firmware into findings.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use cipher16_simulators::elf::Elf;

use super::args::Args;
use super::names::{self, Secret, tag_verdicts};
use super::observed::{Ending, Observed, Watch};
use super::report::{Finding, Kind, Report, list};
use super::source::Sources;
use super::{avr, folding, msp430, stored, stuck, unused};
use crate::board::Cpu;
use crate::from_reset::Start;
use crate::host;

pub fn firmware(args: &Args) -> Result<Report> {
    let elf = &Elf::read(&args.firmware)?;
    let named = args.secret.iter().map(|text| Secret::named(text, elf));
    let mut named = named.collect::<Result<Vec<_>>>()?;
    let (input, memory) = (args.setting.input()?, memory(args, elf)?);
    let start = args.setting.start(&input, memory.as_deref());
    let mut found = Vec::from_iter(Secret::in_flash(elf));
    if !args.no_secret
        && let Some(keys) = stored::keys(elf, &start)?
    {
        for secret in &mut named {
            secret.has_check = keys.has_check && secret.overlaps(&keys);
        }
        found.push(keys);
    }
    let secrets = named.iter().chain(&found);
    let ranges: Vec<_> = secrets.flat_map(|secret| secret.ranges.clone()).collect();
    let mut public: Vec<_> = tag_verdicts(elf).collect();
    for name in &args.public {
        public.extend(names::functions(elf, name)?);
    }
    let observe = |secrets: &[Range<u32>]| {
        let watch = Watch {
            secrets,
            public: &public,
        };
        match elf.cpu {
            Cpu::Msp430 => msp430::observe(elf, &start, &watch),
            Cpu::Avr => avr::observe(elf, &start, &watch),
            Cpu::CortexM0 => bail!("only MSP430 and AVR firmware can be audited"),
        }
    };

    let observed = observe(&ranges)?;
    let mut audit = Audit::new(args, elf, &observed);
    audit.check_run(&observed);
    audit.check_symbols();
    if ranges.is_empty() {
        audit.lack_secrets();
    } else {
        audit.check_progress(&observed);
    }
    for secret in &named {
        audit.check_folding(secret, &observed, &ranges);
    }
    for secret in if named.is_empty() { &found } else { &named } {
        // The tracker cannot tell one secret from another, so each of several has a run of its own.
        let alone = (secret.ranges != ranges).then(|| observe(&secret.ranges));
        audit.check_use(secret, alone.transpose()?.as_ref().unwrap_or(&observed));
    }
    audit.accept();
    audit.note_limits(&observed);
    Ok(audit.report)
}

/// What the firmware finds in non-volatile memory.
fn memory(args: &Args, elf: &Elf) -> Result<Option<Vec<u8>>> {
    let kept = args.memory.as_deref().map(host::read).transpose()?;
    let kept = kept.filter(|bytes| !bytes.is_empty());
    let provision = |path: &Path| {
        let start = Start {
            lines: None,
            ..args.setting.start(&[], kept.as_deref())
        };
        let firmware = Elf::read(path)?;
        ensure!(firmware.cpu == elf.cpu, "it is built for another CPU");
        let outcome = start.run(&firmware)?;
        outcome.result.map(|()| Some(outcome.memory))
    };
    match &args.provision {
        Some(path) => {
            provision(path).with_context(|| format!("cannot provision with {}", path.display()))
        }
        None => Ok(kept),
    }
}

struct Audit<'a> {
    args: &'a Args,
    elf: &'a Elf,
    sources: Sources,
    report: Report,
}

impl<'a> Audit<'a> {
    fn new(args: &'a Args, elf: &'a Elf, observed: &Observed) -> Self {
        let computations = observed.activity.uses.computations.iter();
        let functions = computations.filter_map(|&address| elf.location(address).symbol);
        let followed: BTreeSet<_> = functions.map(|name| names::shorten(&name)).collect();
        Self {
            args,
            elf,
            sources: Sources::read(elf),
            report: Report {
                firmware: args.firmware.display().to_string(),
                device: observed.device.clone(),
                cycles: observed.cycles,
                stack: observed.stack,
                followed: Vec::from_iter(followed),
                ..Report::default()
            },
        }
    }

    fn find(&mut self, kind: Kind, detail: impl Into<String>, address: Option<u32>) {
        self.report.findings.push(Finding {
            kind,
            detail: detail.into(),
            place: address.map(|address| self.sources.place(self.elf.location(address))),
            is_accepted: kind == Kind::RamAddress,
        });
    }

    fn check_run(&mut self, observed: &Observed) {
        let end = self.elf.location(observed.end);
        self.report.ending = match &observed.ending {
            Ending::Halted => format!("halted at {end}"),
            Ending::EnoughLines | Ending::CycleLimit(_) => format!("still running at {end}"),
            Ending::Fault(cause) => {
                self.find(Kind::Fault, cause, Some(observed.end));
                "stopped by a fault".into()
            }
        };
        if let Some(limit) = self.args.max_stack.filter(|&limit| observed.stack > limit) {
            let detail = format!("{} bytes, against a limit of {limit}", observed.stack);
            self.find(Kind::Stack, detail, None);
        }
        for &(kind, address) in &observed.leaks {
            self.find(kind, "", Some(address));
        }
        for (kind, detail, address) in &observed.faults {
            self.find(*kind, detail, Some(*address));
        }
    }

    /// That is a mistake, unless the user has asked another question.
    fn lack_secrets(&mut self) {
        if self.args.no_secret || self.args.max_stack.is_some() {
            let note = "No --secret was given, so branches and addresses were not checked.";
            self.report.notes.push(note.into());
        } else {
            let detail = "name the key with --secret, give the --memory of a provisioned chip, or give --no-secret for the other checks alone";
            self.find(Kind::NoSecret, detail, None);
        }
    }

    fn check_progress(&mut self, observed: &Observed) {
        for (reason, address) in stuck::places(self.elf, observed) {
            self.find(Kind::Stuck, reason, Some(address));
        }
    }

    fn check_folding(&mut self, secret: &Secret, observed: &Observed, secrets: &[Range<u32>]) {
        let detail = format!(
            "bytes of `{}` stand here too, where they cannot be followed. Make it `volatile`, or read it only through `black_box`; \
             if this is chance, audit with a random key",
            secret.name
        );
        for range in &secret.ranges {
            for address in folding::places(self.elf, &observed.listing, range, secrets) {
                self.find(Kind::FoldedSecret, &detail, Some(address));
            }
        }
    }

    fn check_use(&mut self, secret: &Secret, observed: &Observed) {
        for (kind, detail, address) in unused::findings(self.elf, secret, observed) {
            self.find(kind, detail, address);
        }
    }

    fn check_symbols(&mut self) {
        for function in self.elf.functions() {
            if let Some(kind) = Kind::of_library_code(&function.name) {
                self.find(
                    kind,
                    format!("{} bytes", function.size),
                    Some(function.address),
                );
            }
        }
    }

    fn accept(&mut self) {
        let Report {
            findings, notes, ..
        } = &mut self.report;
        for text in &self.args.accept {
            let named = findings.iter_mut().filter(|finding| {
                finding
                    .place
                    .as_ref()
                    .is_some_and(|place| place.is_named_by(text))
            });
            // A fault ends the run, so accepting it would pass code that never ran.
            let accepted = named
                .filter(|finding| finding.kind != Kind::Fault)
                .map(|finding| finding.is_accepted = true);
            if accepted.count() == 0 {
                notes.push(format!("`--accept {text}` matched nothing."));
            }
        }

        if findings
            .iter()
            .any(|finding| finding.kind == Kind::CachedAddress)
        {
            notes.push("While FRAM wait states are on, the cache makes the time of a look-up in FRAM depend on its address. Use the AES accelerator, `aes16::cache_safe` or Ascon, or keep the table in RAM.".into());
        }
        let mut lookups = findings
            .iter_mut()
            .filter(|finding| finding.kind == Kind::Address && !finding.is_accepted)
            .peekable();
        if lookups.peek().is_none() {
            return;
        }
        if self.args.accept_lookups {
            lookups.for_each(|finding| finding.is_accepted = true);
        } else {
            notes.push("Here every address takes the same time, as there is no cache or wait state. If timing is your only concern, give --accept-lookups.".into());
        }
    }

    fn note_limits(&mut self, observed: &Observed) {
        let idle: Vec<_> = self
            .elf
            .functions()
            .filter(|function| !observed.activity.ran_any(function.extent()))
            .map(|function| names::shorten(&function.name))
            .collect();
        let has_lines = self.elf.functions().any(|function| {
            let place = self.sources.place(self.elf.location(function.address));
            !place.frames.is_empty()
        });

        let notes = &mut self.report.notes;
        if !observed.missing_registers.is_empty() {
            let registers = observed.missing_registers.iter();
            let registers: Vec<_> = registers.map(|address| format!("{address:#06x}")).collect();
            notes.push(format!(
                "These registers are not simulated, and only kept what was written: {}.",
                list(&registers)
            ));
        }
        if self.elf.functions().next().is_none() {
            notes.push("The firmware names no functions, so panic and formatting code could not be looked for. Do not strip it.".into());
        } else if !has_lines {
            notes.push("The firmware has no source lines. Build it with `debug = \"line-tables-only\"`, or with -g.".into());
        }
        if !idle.is_empty() {
            notes.push(format!("These functions never ran: {}.", list(&idle)));
        }
    }
}
