//! Runs the storage drivers and the nonce counter on the simulators. The firmware is in `firmware/`.

mod chip;
mod cost;
mod counter;
mod drivers;
#[allow(unreachable_pub, reason = "it is public in the firmware")]
#[path = "firmware/src/faulty.rs"]
mod faulty;
mod interrupts;
mod mistakes;
#[allow(unreachable_pub, reason = "it is public in the firmware")]
#[path = "firmware/src/node.rs"]
mod node;
#[allow(unreachable_pub, reason = "it is public in the firmware")]
#[path = "firmware/src/request.rs"]
mod request;

use std::collections::HashMap;
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use cipher16_simulators::elf::Elf;
use cipher16_simulators::msp430::Device;
use cipher16_tool::miscompilation::{self, Verdict};

use xtask::{examples, host, setup, target};

/// A kind of memory, and a part that has it.
struct Memory {
    /// The firmware's feature.
    feature: &'static str,
    /// `None` on AVR, where the feature names the part.
    device: Option<Device>,
    /// The bytes that its driver offers.
    capacity: usize,
    segment: Option<usize>,
}

const fn memory(
    feature: &'static str,
    device: Option<Device>,
    capacity: usize,
    segment: Option<usize>,
) -> Memory {
    Memory {
        feature,
        device,
        capacity,
        segment,
    }
}

static F2XX: Memory = memory("f2xx", Some(Device::G2553), 192, Some(64));
static F5XX: Memory = memory("f5xx", Some(Device::CC430F6137), 384, Some(128));
static FRAM: Memory = memory("fram", Some(Device::FR5969), 512, None);
static FR2XX: Memory = memory("fr2xx", Some(Device::FR2355), 512, None);
static ATMEGA: Memory = memory("atmega328p", None, 1024, None);
static ATTINY: Memory = memory("attiny85", None, 512, None);

impl Memory {
    /// One of the programs, built once, as a user's release build would be.
    fn firmware(&self, program: &str, features: &str) -> &'static Elf {
        static BUILT: LazyLock<Mutex<HashMap<String, &Elf>>> = LazyLock::new(Mutex::default);
        let features = format!("{} {features}", self.feature);
        let mut built = BUILT
            .lock()
            .unwrap_or_else(|poisoned| poisoned.into_inner());
        built
            .entry(format!("{program} {features}"))
            .or_insert_with(|| {
                let messages = host::capture(&mut self.rustc(program, &features)).unwrap();
                let path = messages.lines().find_map(|line| {
                    let message: serde_json::Value = serde_json::from_str(line).unwrap();
                    Some(message["executable"].as_str()?.to_owned())
                });
                let elf = Elf::read(path.unwrap().as_ref()).unwrap();
                let verdict = miscompilation::check_firmware(&elf.path).unwrap();
                assert!(!matches!(verdict, Verdict::Unchecked(_)));
                Box::leak(Box::new(elf))
            })
    }

    /// The build of one program. Further arguments go to rustc.
    fn rustc(&self, program: &str, features: &str) -> Command {
        let mut cargo = self.cargo("rustc", features);
        cargo.args([
            "--bin",
            program,
            "--message-format=json-render-diagnostics",
            "--",
        ]);
        if let Some(device) = &self.device {
            cargo.arg(format!("-Clink-arg=--defsym=_ram={}", device.ram.start()));
        }
        cargo
    }

    fn cargo(&self, subcommand: &str, features: &str) -> Command {
        let target = if self.device.is_some() {
            target::MSP430
        } else {
            target::AVR
        };
        setup::targets([target]).unwrap();
        let mut cargo = host::cross_cargo();
        // The examples' settings and build folder, so that `core` is not compiled again.
        cargo.current_dir(host::root().join("examples/firmware"));
        cargo.env(
            "CARGO_TARGET_DIR",
            host::build_directory("examples").unwrap(),
        );
        if self.device.is_none() {
            cargo.env("RUSTFLAGS", examples::avr_flags(self.feature));
        }
        cargo.args([subcommand, "--quiet", "--release", "--features", features]);
        cargo.args(["--target", target.cpu.triple(), "--manifest-path"]);
        cargo.arg(host::root().join("tests/storage/firmware/Cargo.toml"));
        cargo
    }
}

#[test]
fn the_firmware_passes_clippy() {
    for (memory, features) in [
        (&F2XX, "f2xx wide counter second"),
        (&ATMEGA, "atmega328p link faulty"),
    ] {
        host::capture(memory.cargo("clippy", features).args(["--", "-Dwarnings"])).unwrap();
    }
}
