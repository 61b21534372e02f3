//! simavr in a child process; `simavr.c` is the other end.

use std::collections::HashMap;
use std::io::{BufReader, BufWriter, Read, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};

use super::Watch;
use crate::firmware::Elf;
use crate::host;

/// An AVR with a firmware in its flash.
pub(crate) struct Simavr<'a> {
    pub(super) elf: &'a Elf,
    /// What the firmware's statics leave free.
    pub(crate) free_ram: Range<u32>,
    child: Child,
    requests: BufWriter<ChildStdin>,
    replies: BufReader<ChildStdout>,
}

/// A stretch of execution.
pub(crate) struct Run {
    /// Why it stopped, unless the firmware went idle.
    pub(crate) fault: Option<String>,
    pub(crate) pc: u32,
    pub(crate) stack: u32,
    pub(crate) cycles: u64,
    /// The registers and the I/O space.
    pub(crate) registers: Vec<u8>,
    pub(crate) uart: Vec<u8>,
}

/// The compiled `simavr.c`.
static PROGRAM: LazyLock<Result<PathBuf>> = LazyLock::new(|| {
    let source = host::root().join("xtask/src/machine/simavr.c");
    let program = host::build_directory("firmware")?.join("simavr");
    if !program.exists() || program.metadata()?.modified()? < source.metadata()?.modified()? {
        let unfinished = program.with_extension(std::process::id().to_string());
        let mut cc = Command::new("cc");
        cc.args(["-O2", "-Wall", "-Wextra", "-isystem", "/usr/include/simavr"])
            .arg(source);
        host::capture(cc.args(["-lsimavr", "-lelf", "-o"]).arg(&unfinished))?;
        std::fs::rename(unfinished, &program)?;
    }
    Ok(program)
});

impl<'a> Simavr<'a> {
    pub(crate) fn start(part: &str, elf: &'a Elf) -> Result<Self> {
        let program = PROGRAM.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let mut child = Command::new(program)
            .arg(part)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let requests = BufWriter::new(child.stdin.take().expect("piped"));
        let replies = BufReader::new(child.stdout.take().expect("piped"));
        let mut simavr = Self {
            elf,
            free_ram: 0..0,
            child,
            requests,
            replies,
        };

        let (flash_size, ram_start, ram_end) = (simavr.word()?, simavr.word()?, simavr.word()?);
        simavr.free_ram = elf.static_ram_end.unwrap_or(ram_start)..ram_end;
        let flash = elf.avr_flash();
        ensure!(
            flash.len() as u32 <= flash_size,
            "{} bytes do not fit in the flash of an {part}",
            flash.len()
        );
        ensure!(
            simavr.free_ram.start <= ram_end,
            "the firmware's statics do not fit in the RAM of an {part}"
        );
        simavr.request(&[b'F'.into(), 0, flash.len() as u32], &flash)?;
        Ok(simavr)
    }

    pub(crate) fn read(&mut self, range: Range<u32>) -> Result<Vec<u8>> {
        self.request(&[b'R'.into(), range.start, range.len() as u32], &[])?;
        self.bytes(range.len() as u32)
    }

    pub(crate) fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        self.request(&[b'W'.into(), address, bytes.len() as u32], bytes)
    }

    pub(crate) fn eeprom(&mut self) -> Result<Vec<u8>> {
        self.request(&[b'E'.into()], &[])?;
        self.counted_bytes()
    }

    /// Takes as many bytes as [`eeprom`](Self::eeprom) gives.
    pub(crate) fn set_eeprom(&mut self, bytes: &[u8]) -> Result<()> {
        self.request(&[b'S'.into()], bytes)
    }

    /// Calls a function, or runs on from where the firmware is, until it jumps to itself or sleeps for good.
    pub(crate) fn execute(&mut self, function: Option<u32>, watch: &Watch) -> Result<Run> {
        let [period, handler] = match watch.interrupt_period {
            Some(period) => [period, self.elf.address("probe_interrupt")?],
            None => [0, 0],
        };
        self.request(
            &[
                b'X'.into(),
                function.unwrap_or(0),
                watch.stack_limit,
                period,
                handler,
            ],
            &watch.cycle_limit.to_ne_bytes(),
        )?;
        let (stop, pc, stack) = (self.word()?, self.word()?, self.word()?);
        let cycles = u64::from_ne_bytes(self.bytes(8)?.try_into().expect("eight bytes"));
        let cause = [
            None,
            Some("cycle limit reached"),
            Some("stack overflow"),
            Some("crash"),
        ][stop as usize];
        let fault = cause.map(|cause| format!("{cause} in {} ({pc:#06x})", self.elf.locate(pc)));
        Ok(Run {
            fault,
            pc,
            stack,
            cycles,
            registers: self.counted_bytes()?,
            uart: self.counted_bytes()?,
        })
    }

    /// The cycles of each function since the last profile, largest first.
    pub(crate) fn take_profile(&mut self) -> Result<Vec<(String, u64)>> {
        self.request(&[b'P'.into()], &[])?;
        let mut functions: HashMap<&str, u64> = HashMap::new();
        while let cycles @ 1.. = self.word()? {
            *functions.entry(self.elf.locate(self.word()?)).or_default() += u64::from(cycles);
        }
        let mut profile: Vec<_> = functions
            .into_iter()
            .map(|(name, cycles)| (name.to_owned(), cycles))
            .collect();
        profile.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
        Ok(profile)
    }

    fn request(&mut self, words: &[u32], bytes: &[u8]) -> Result<()> {
        words
            .iter()
            .try_for_each(|word| self.requests.write_all(&word.to_ne_bytes()))?;
        Ok(self.requests.write_all(bytes)?)
    }

    fn bytes(&mut self, length: u32) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        self.requests
            .flush()
            .and_then(|()| self.replies.read_exact(&mut bytes))
            .context("simavr stopped")?;
        Ok(bytes)
    }

    fn word(&mut self) -> Result<u32> {
        Ok(u32::from_ne_bytes(
            self.bytes(4)?.try_into().expect("four bytes"),
        ))
    }

    fn counted_bytes(&mut self) -> Result<Vec<u8>> {
        let length = self.word()?;
        self.bytes(length)
    }
}

impl Drop for Simavr<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
