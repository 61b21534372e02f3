//! From an archive to the image of one subject.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::Result;
use cipher16_simulators::msp430::Device;

use super::{Archive, Calls, Directions, Elf};
use crate::host;
use crate::target::{Cpu, Target};

impl Archive {
    /// Links subject `index` as `name`.elf, dropping all that it does not use.
    pub fn link(&self, index: usize, directions: Directions, name: &str) -> Result<Elf> {
        self.link_with(index, directions, name, &[])
    }

    /// As [`link`](Self::link), with further arguments that the linker sees before the archive.
    pub fn link_with(
        &self,
        index: usize,
        directions: Directions,
        name: &str,
        arguments: &[&str],
    ) -> Result<Elf> {
        let output = self
            .path
            .parent()
            .and_then(Path::parent)
            .expect("archives have a folder")
            .join(format!("{name}.elf"));
        let _turn = host::lock(output.with_extension("lock"))?;
        let mut roots = vec!["main".to_owned()];
        roots.extend(
            self.calls
                .probes(directions)
                .iter()
                .map(|probe| format!("probe{index}_{probe}")),
        );

        let (mut linker, for_linker) = match self.target.cpu {
            Cpu::Avr => {
                let mut gcc = Command::new("avr-gcc");
                gcc.arg(format!("-mmcu={}", self.target.part));
                (gcc, "-Wl,")
            }
            Cpu::Msp430 | Cpu::CortexM0 => {
                let script = output.with_extension("ld");
                std::fs::write(&script, script_for(self.target))?;
                let mut ld = self
                    .gnu_ld
                    .as_ref()
                    .map_or_else(lld, |path| Ok(Command::new(path)))?;
                ld.args(["--nmagic", "-T"]).arg(script);
                (ld, "")
            }
        };
        linker.args(
            roots
                .iter()
                .map(|root| format!("{for_linker}--undefined={root}")),
        );
        linker
            .arg(format!("{for_linker}--gc-sections"))
            .arg("-o")
            .arg(&output)
            .args(arguments)
            .args(&self.objects)
            // A C program has avr-libc's `memcpy`, and not Rust's.
            .args((self.target.cpu == Cpu::Avr && !self.objects.is_empty()).then_some("-lc"))
            .arg(&self.path);
        host::capture(&mut linker)?;
        Ok(Elf::read(&output)?.with_probes(index))
    }
}

impl Calls {
    /// The symbols that an image keeps.
    fn probes(self, directions: Directions) -> Vec<&'static str> {
        if let Self::RoundTrip { .. } = self {
            return Vec::from_iter(
                (directions.encrypt || directions.decrypt).then_some("round_trip"),
            );
        }
        let mut probes = vec!["state_size"];
        for (wanted, in_place, apart) in [
            (directions.encrypt, "encrypt", "encrypt_apart"),
            (directions.decrypt, "decrypt", "decrypt_apart"),
        ] {
            if wanted {
                probes.extend(["set_up", in_place]);
                probes.extend((self == Self::All).then_some(apart));
            }
        }
        probes
    }
}

/// The linker that comes with Rust.
fn lld() -> Result<Command> {
    static LLD: OnceLock<PathBuf> = OnceLock::new();
    if LLD.get().is_none() {
        let _ = LLD.set(
            host::rustc_path("target-libdir")?
                .with_file_name("bin")
                .join("rust-lld"),
        );
    }
    let mut lld = Command::new(LLD.get().expect("just set"));
    lld.args(["-flavor", "gnu", "--threads=1"]);
    Ok(lld)
}

/// The simulator's description of an MSP430 target. A roomy one still lacks its memory map, which
/// depends on the size of the image.
pub fn msp430_device(target: &Target) -> Device {
    Device::by_name(target.part).expect("every MSP430 target names a device")
}

fn script_for(target: &Target) -> String {
    if target.cpu == Cpu::CortexM0 {
        return include_str!("cortex_m0.ld").into();
    }
    let device = msp430_device(target);
    let (code, ram, stack) = if target.roomy {
        (0x1000, 0, 0xff80)
    } else {
        (
            *device.code.start(),
            *device.ram.start(),
            device.ram.end() + 1,
        )
    };
    let (watchdog, multiplier) = match device.name {
        "g2553" => (0x0120, 0),
        "fr2355" | "fr2433" => (0x01cc, 0x04c0),
        _ => (0x015c, 0x04c0),
    };
    format!(
        "CODE_START = {code};\nRAM_START = {ram};\n_stack_start = {stack};\nWATCHDOG_CONTROL = {watchdog};\nMULTIPLIER = {multiplier};\n{}",
        include_str!("msp430.ld")
    )
}
