//! The Cortex-M0, on QEMU, through its GDB stub. It gives results only: no cycles, stack or interrupts.

use std::io::{BufRead, BufReader, Write};
use std::ops::Range;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Call, Machine, Watch, ensure_preserved, mark};
use crate::firmware::Elf;
use crate::target::Target;

const SP: usize = 13;
const LR: usize = 14;
const PC: usize = 15;
/// Bytes in a packet, well within the stub's limit.
const CHUNK: usize = 1024;
/// QEMU has no cycle limit, so this is all that ends an endless loop.
const PATIENCE: Duration = Duration::from_secs(120);

pub(super) struct CortexM0<'a> {
    elf: &'a Elf,
    child: Child,
    requests: ChildStdin,
    replies: Receiver<String>,
    /// The stub's register dump at reset, which every call starts from.
    at_reset: Vec<u8>,
    free_ram: Range<u32>,
}

impl<'a> CortexM0<'a> {
    pub(super) fn boot(target: &Target, elf: &'a Elf) -> Result<Self> {
        let mut qemu = Command::new("qemu-system-arm");
        qemu.args([
            "-M",
            target.part,
            "-S",
            "-gdb",
            "stdio",
            "-display",
            "none",
            "-monitor",
            "none",
            "-serial",
            "none",
            "-kernel",
        ]);
        let mut child = qemu
            .arg(&elf.path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot start QEMU")?;
        let (requests, output) = (
            child.stdin.take().expect("piped"),
            child.stdout.take().expect("piped"),
        );
        let (sender, replies) = channel();
        std::thread::spawn(move || {
            // A packet is `$text#checksum`.
            for packet in BufReader::new(output).split(b'#').map_while(Result::ok) {
                let text = String::from_utf8_lossy(&packet);
                if text
                    .rsplit_once('$')
                    .is_some_and(|(_, reply)| sender.send(reply.to_owned()).is_err())
                {
                    break;
                }
            }
        });

        let free_ram = elf.static_ram_end.unwrap_or(elf.address("_ram_start")?)
            ..elf.address("_stack_start")?;
        let mut machine = Self {
            elf,
            child,
            requests,
            replies,
            at_reset: Vec::new(),
            free_ram,
        };
        machine.at_reset = hex::decode(machine.ask("g")?)?;
        for stop in ["main", "probe_aborted"] {
            machine.tell(&format!("Z0,{:x},2", elf.address(stop)?))?;
        }
        Ok(machine)
    }

    fn ask(&mut self, request: &str) -> Result<String> {
        let checksum = request.bytes().fold(0, u8::wrapping_add);
        self.requests
            .write_all(format!("+${request}#{checksum:02x}").as_bytes())?;
        self.replies
            .recv_timeout(PATIENCE)
            .context("QEMU did not answer")
    }

    fn tell(&mut self, request: &str) -> Result<()> {
        let reply = self.ask(request)?;
        ensure!(reply == "OK", "QEMU refused a request with `{reply}`");
        Ok(())
    }
}

impl Machine for CortexM0<'_> {
    fn free_ram(&self) -> Range<u32> {
        self.free_ram.clone()
    }

    fn read(&mut self, range: Range<u32>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for address in range.clone().step_by(CHUNK) {
            let length = CHUNK.min((range.end - address) as usize);
            bytes.extend(hex::decode(self.ask(&format!("m{address:x},{length:x}"))?)?);
        }
        Ok(bytes)
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        for (chunk, address) in bytes.chunks(CHUNK).zip((address..).step_by(CHUNK)) {
            self.tell(&format!(
                "M{address:x},{:x}:{}",
                chunk.len(),
                hex::encode(chunk)
            ))?;
        }
        Ok(())
    }

    fn call(&mut self, function: u32, arguments: [u32; 4], _: &Watch) -> Result<Call> {
        let main = self.elf.address("main")?;
        let mut before: [u32; 16] = std::array::from_fn(mark);
        before[..4].copy_from_slice(&arguments);
        (before[SP], before[LR], before[PC]) = (self.free_ram.end, main | 1, function);
        let dump = [
            before.map(u32::to_le_bytes).as_flattened(),
            &self.at_reset[64..],
        ]
        .concat();
        self.tell(&format!("G{}", hex::encode(dump)))?;

        self.ask("c")?;

        let dump = hex::decode(self.ask("g")?)?;
        let after: Vec<u32> = dump
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u32::from_le_bytes)
            .collect();
        ensure!(after[PC] == main, "a panic or a fault stopped the firmware");
        for register in (4..=11).chain([SP]) {
            ensure_preserved(register, before[register], after[register])?;
        }
        Ok(Call {
            result: after[0] as u8,
            ..Call::default()
        })
    }
}

impl Drop for CortexM0<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
