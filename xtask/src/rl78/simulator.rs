//! One call of a kernel on GDB's simulator.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection};

use crate::gnu::Toolchain;
use crate::host;

/// The near address of the stack's lowest byte. The data follows the stack.
const RAM: usize = 0x8000;
const STACK: usize = 256;
const PAINT: u8 = 0xa5;
/// The clocks of the `call` instruction.
const CALL: u32 = 3;

/// The RAM of a call: a stack, and buffers between guard bytes.
#[derive(Clone)]
pub(super) struct Memory(Vec<u8>);

/// Where a buffer lies in a [`Memory`].
#[derive(Clone)]
pub(super) struct Buffer(Range<usize>);

impl Buffer {
    pub(super) fn address(&self) -> u16 {
        (RAM + self.0.start) as u16
    }

    pub(super) fn part(&self, part: Range<usize>) -> Self {
        Self(self.0.start + part.start..self.0.start + part.end)
    }
}

impl Memory {
    pub(super) fn new() -> Self {
        Self(vec![PAINT; STACK + 8])
    }

    pub(super) fn place(&mut self, bytes: &[u8], odd: bool) -> Buffer {
        let start = self.0.len().next_multiple_of(2) + usize::from(odd);
        self.0.resize(start, PAINT);
        self.0.extend(bytes);
        self.0.extend([PAINT; 8]);
        Buffer(start..start + bytes.len())
    }

    pub(super) fn read(&self, buffer: &Buffer) -> &[u8] {
        &self.0[buffer.0.clone()]
    }
}

pub(super) struct Call<'a> {
    pub(super) function: &'a str,
    /// AX, BC and E.
    pub(super) arguments: [u16; 3],
    /// All that it may change, beside the stack.
    pub(super) outputs: &'a [Buffer],
    pub(super) interrupts: bool,
}

/// What a call took. Interrupts spoil the stack and the cycles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    pub(super) rom: u32,
    pub(super) stack: u32,
    pub(super) cycles: u32,
}

/// Assembled kernels, in a folder of their own.
pub(super) struct Library<'a> {
    toolchain: &'a Toolchain,
    folder: PathBuf,
    objects: Vec<String>,
    /// A function to call in place of every other.
    pub(super) diversion: Option<&'static str>,
}

impl<'a> Library<'a> {
    /// Assembles files of `sources`, named without `.s`, with one symbol defined.
    pub(super) fn assemble(
        toolchain: &'a Toolchain,
        name: &str,
        sources: &Path,
        files: &[&str],
        definition: &str,
    ) -> Result<Self> {
        let folder = host::build_directory(format!("rl78/{name}"))?;
        let objects: Vec<_> = files
            .iter()
            .map(|file| format!("{}.o", file.rsplit('/').next().unwrap_or(file)))
            .collect();
        for (file, object) in files.iter().zip(&objects) {
            let mut assembler = toolchain.command("as");
            assembler
                .current_dir(sources)
                .args(["--fatal-warnings", "--defsym", definition]);
            host::capture(
                assembler
                    .arg(format!("{file}.s"))
                    .arg("-o")
                    .arg(folder.join(object)),
            )?;
        }
        Ok(Self {
            toolchain,
            folder,
            objects,
            diversion: None,
        })
    }

    /// Makes the call, and fails if it broke the calling convention or wrote where it may not.
    pub(super) fn call(&self, call: &Call<'_>, memory: &mut Memory) -> Result<Cost> {
        self.link(call, memory)?;
        let mut simulator = self.toolchain.command("run");
        let output = simulator
            .current_dir(&self.folder)
            .args(["-D", "clocks", "image"])
            .output()?;
        ensure!(
            output.status.success(),
            "the simulation failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );

        let printed = output.stdout;
        let split = printed
            .len()
            .checked_sub(memory.0.len())
            .context("the simulator printed too little")?;
        let (state, after) = printed.split_at(split);
        let [stack_high, stack_low] = ((RAM + STACK) as u16).to_be_bytes();
        let short_addresses = state
            .strip_prefix(&[stack_high, stack_low, 5, 0, 0])
            .context("SP, ES, CS or the register bank was changed")?;
        ensure!(
            short_addresses.iter().all(|&byte| byte == PAINT),
            "the short-address area was changed"
        );
        for (offset, (before, after)) in memory.0.iter().zip(after).enumerate().skip(STACK) {
            let allowed = call.outputs.iter().any(|output| output.0.contains(&offset));
            ensure!(
                before == after || allowed,
                "a stray write changed {:#x}",
                RAM + offset
            );
        }
        let untouched = after.iter().take_while(|&&byte| byte == PAINT).count();
        memory.0[STACK..].copy_from_slice(&after[STACK..]);

        let image = host::read(&self.folder.join("image"))?;
        let elf = object::File::parse(&*image)?;
        let kernel = elf
            .section_by_name(".kernel")
            .context("no kernel was linked")?;
        let table = elf
            .section_by_name(".table")
            .map_or(0, |table| table.size());
        Ok(Cost {
            rom: (kernel.size() + table) as u32,
            stack: (STACK - untouched).next_multiple_of(2) as u32,
            cycles: CALL + cycles(kernel.data()?, &self.clocks(kernel.address())?),
        })
    }

    fn link(&self, call: &Call<'_>, memory: &Memory) -> Result<()> {
        let here = host::root().join("xtask/src/rl78");
        fs::write(self.folder.join("ram.bin"), &memory.0)?;
        let [first, second, third] = call.arguments;
        let mut assembler = self.toolchain.command("as");
        for (name, value) in [
            ("FIRST", first),
            ("SECOND", second),
            ("THIRD", third),
            ("INTERRUPTS", call.interrupts.into()),
        ] {
            assembler.arg("--defsym").arg(format!("{name}={value}"));
        }
        host::capture(
            assembler
                .current_dir(&self.folder)
                .arg(here.join("caller.s"))
                .args(["-o", "caller.o"]),
        )?;

        let mut linker = self.toolchain.command("ld");
        linker
            .current_dir(&self.folder)
            .args(["--gc-sections", "-e", "_start", "-o", "image"]);
        linker.args([
            format!("--defsym=RAM={RAM}"),
            format!("--defsym=STACK={STACK}"),
            format!(
                "--defsym=kernel=_{}",
                self.diversion.unwrap_or(call.function)
            ),
        ]);
        host::capture(
            linker
                .arg("-T")
                .arg(here.join("link.ld"))
                .arg("caller.o")
                .args(&self.objects),
        )
        .map(drop)
    }

    /// The clocks that the simulator charged to each instruction, by its offset from `kernel`.
    fn clocks(&self, kernel: u64) -> Result<BTreeMap<usize, u32>> {
        let mut clocks = BTreeMap::new();
        for line in fs::read_to_string(self.folder.join("clocks"))?.lines() {
            let (address, count) = line
                .split_once(' ')
                .context("a malformed count of clocks")?;
            if let Some(offset) = u64::from_str_radix(address, 16)?.checked_sub(kernel) {
                clocks.insert(offset as usize, count.parse()?);
            }
        }
        Ok(clocks)
    }
}

/// The simulator's clocks, plus those that it leaves out of instructions that it charges one.
fn cycles(code: &[u8], clocks: &BTreeMap<usize, u32>) -> u32 {
    let cost = |(&offset, &count): (&usize, &u32)| match code[offset..] {
        // `xch` and `incw` on memory take two.
        [0x61, 0xa8..=0xaf | 0xb9 | 0x79, ..] => 2 * count,
        // A skipped instruction takes one. The kernels skip only instructions that take one anyway.
        [0x61, 0xc8 | 0xd8 | 0xe8 | 0xf8, ..] => {
            2 * count - clocks.get(&(offset + 2)).unwrap_or(&0)
        }
        _ => count,
    };
    clocks.iter().map(cost).sum()
}
