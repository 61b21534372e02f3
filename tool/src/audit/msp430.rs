//! An audit's run on the MSP430, and the errata that show in the image.

use anyhow::{Context, Result};
use cipher16_simulators::elf::Elf;
use cipher16_simulators::msp430::{
    Cause, Device, Fault, Image, LeakKind, Machine, listing, scan_errata,
};

use super::observed::{Activity, Ending, OVERTIME_DIVISOR, Observed, Watch};
use super::report::Kind;
use crate::from_reset::Start;

const PC: usize = 0;

pub(super) fn observe(elf: &Elf, start: &Start<'_>, watch: &Watch<'_>) -> Result<Observed> {
    let image = Image::parse(&elf.bytes)?;
    let device = start.msp430_device(elf)?.with_context(|| {
        let choices = Device::ALL.map(|device| device.name).join(", ");
        format!("cannot tell which part this firmware is for; give --device, one of {choices}")
    })?;
    let (mut machine, _) = start.msp430(elf, &image, &device)?;
    for secret in watch.secrets {
        machine.keep_secret(secret.start as u16, secret.len());
    }
    for &function in watch.public {
        machine.declassify_result_of(function as u16);
    }
    machine.tolerate();
    let outcome = machine.run_for_output(start.cycle_limit, start.lines, None);

    let (mut faults, mut missing_registers) = (Vec::new(), Vec::new());
    for Fault {
        cause, location, ..
    } in machine.tolerated()
    {
        match cause {
            Cause::OddAccess(address) => {
                faults.push((Kind::OddAccess, format!("{address:#06x}"), location.address));
            }
            Cause::Unmapped(address) => missing_registers.push(address.into()),
            _ => faults.push((Kind::Fault, cause.to_string(), location.address)),
        }
    }
    for erratum in scan_errata(&device, &image) {
        let detail = format!("{}: {}", erratum.name, erratum.problem);
        faults.push((Kind::Erratum, detail, erratum.location.address));
    }
    let (activity, leaks) = take_activity(&mut machine, &device);
    let bytes = watch.secrets.iter().cloned().flatten();
    let unread = bytes
        .filter(|&byte| !machine.has_read_secret(byte as u16))
        .collect();
    let (cycles, stack) = (machine.cycles(), machine.peak_stack().into());
    let ends_with_interrupts_enabled = machine.has_interrupts_enabled();

    let (ending, end) = match outcome {
        Ok(Some(halt)) => (Ending::Halted, halt.location.address),
        Ok(None) => (Ending::EnoughLines, machine.register(PC).into()),
        Err(Fault {
            cause: Cause::CycleLimit(_),
            location,
            ..
        }) => {
            machine.start_profile();
            // Only what it does counts here, and not how that ends.
            _ = machine.run(start.cycle_limit / OVERTIME_DIVISOR);
            (
                Ending::CycleLimit(take_activity(&mut machine, &device).0),
                location.address,
            )
        }
        Err(fault) => {
            let hint = fault.hint.map(|hint| format!("; {hint}"));
            let detail = format!("{}{}", fault.cause, hint.unwrap_or_default());
            (Ending::Fault(detail), fault.location.address)
        }
    };
    Ok(Observed {
        device: device.name.into(),
        cycles,
        stack,
        ending,
        end,
        ends_with_interrupts_enabled,
        activity,
        leaks,
        faults,
        unread,
        missing_registers,
        listing: listing(&device, &image),
    })
}

fn take_activity(machine: &mut Machine, device: &Device) -> (Activity, Vec<(Kind, u32)>) {
    // RAM is where a FRAM part's tables belong. Beside flash it is no better a place.
    let kind = |leak| match leak {
        LeakKind::RamAddress if !device.has_fram() => Kind::Address,
        _ => leak.into(),
    };
    let leaks = machine.take_leaks().into_iter();
    let leaks: Vec<_> = leaks
        .map(|leak| (kind(leak.kind), leak.location.address))
        .collect();
    let ran = machine.coverage().map(Into::into).collect();
    (Activity::new(ran, machine.take_uses(), &leaks), leaks)
}
