//! Finds three faults of LLVM's MSP430 back end, which `docs/miscompilation.md` describes.
//!
//! None can be told from an image, nor from the IR, since instruction selection brings them in. So
//! Rust's linker, which holds the same LLVM as rustc, compiles the bitcode again and prints what it selects.

mod high_byte;
mod listing;
mod low_address;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSymbol, SymbolKind};

use crate::host;

/// The option that has rustc keep the bitcode, beside its other output.
pub const KEEP_BITCODE: &str = "--emit=llvm-bc";

/// LLVM's levels of code generation. The first is that of the opt-levels 2, `s` and `z`.
const LEVELS: [char; 4] = ['2', '3', '1', '0'];

/// The sizes of functions, by their mangled names.
type Sizes = HashMap<String, u64>;

/// What [`check_firmware`] has shown, short of an error.
pub enum Verdict {
    /// All of its Rust is free of them.
    Clean,
    /// It is not Rust for the MSP430.
    Unaffected,
    /// Why it could not be checked.
    Unchecked(String),
}

/// What `run` and `flash` do first: refuses a miscompiled firmware, and says if it cannot tell.
pub fn refuse(firmware: &Path) -> Result<()> {
    if let Verdict::Unchecked(reason) = check_firmware(firmware)? {
        eprintln!("note: not checked for LLVM's miscompilations, as {reason}");
    }
    Ok(())
}

/// Checks a firmware that lies where cargo built it. An error names the lines that may be miscompiled.
pub fn check_firmware(firmware: &Path) -> Result<Verdict> {
    let image = host::read(firmware)?;
    let file = object::File::parse(&*image)?;
    let mut unchecked = function_sizes(&file);
    // The C library is checked when it is generated.
    let is_c = unchecked.keys().any(|name| name.starts_with("c16_"));
    if file.architecture() != object::Architecture::Msp430 || !is_from_rustc(&file) || is_c {
        return Ok(Verdict::Unaffected);
    }

    let modules = bitcode_of(&firmware.canonicalize()?, &image);
    if modules.is_empty() {
        return Ok(Verdict::Unchecked(format!(
            "its bitcode is missing: add \"{KEEP_BITCODE}\" to `rustflags` in .cargo/config.toml, \
             and leave the firmware where cargo builds it"
        )));
    }
    if unchecked.is_empty() {
        return Ok(Verdict::Unchecked("it is stripped of its symbols".into()));
    }
    let mut faults = Faults::default();
    for (index, module) in modules.iter().enumerate() {
        match reproduce(module, &unchecked)? {
            Some(compiled) => {
                faults.add(&compiled, |name| unchecked.contains_key(name));
                unchecked.retain(|name, _| !compiled.sizes.contains_key(name));
            }
            None if index == 0 => {
                let reason = "its bitcode compiles to other code: build it again, with the project's toolchain";
                return Ok(Verdict::Unchecked(reason.into()));
            }
            // Cargo keeps the `compiler_builtins` of other settings too.
            None => {}
        }
    }
    faults.report()?;
    if unchecked
        .keys()
        .any(|name| rustc_demangle::try_demangle(name).is_ok())
    {
        let reason =
            "some of its code comes from other crates' objects: set `lto = true` in its profile";
        return Ok(Verdict::Unchecked(reason.into()));
    }
    Ok(Verdict::Clean)
}

/// Checks every function in a file of MSP430 bitcode, which rustc made at `opt_level`.
pub fn check_bitcode(bitcode: &Path, opt_level: char) -> Result<()> {
    let level = if opt_level.is_ascii_digit() {
        opt_level
    } else {
        LEVELS[0]
    };
    let mut faults = Faults::default();
    faults.add(&Compiled::new(bitcode, level, "verify")?, |_| true);
    faults.report()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Widening,
    LostRead,
    SwappedSubtraction,
}

impl Fault {
    /// What the code does, and the cure.
    fn explanation(self) -> [&'static str; 2] {
        match self {
            Self::Widening => [
                "It widens a byte, and may leave the register's high byte set",
                "Pass the byte or enum through `core::hint::black_box` just before it is widened, matched or used as an index",
            ],
            Self::LostRead => [
                "It should read address 1 or 2, such as IE2, and reads another",
                "Read or change that register by `asm!`",
            ],
            Self::SwappedSubtraction => [
                "It should subtract from a value that it reads, and subtracts that value",
                "Pass the value through `core::hint::black_box` between the read and the subtraction",
            ],
        }
    }
}

/// A line of text for each place where a fault was found.
#[derive(Default)]
struct Faults(BTreeMap<Fault, BTreeSet<String>>);

impl Faults {
    fn add(&mut self, compiled: &Compiled, is_linked: impl Fn(&str) -> bool) {
        let functions = listing::functions(&compiled.listing);
        for (name, function) in functions.iter().filter(|(name, _)| is_linked(name)) {
            let mut found = |fault, location: &str| {
                let place = location.replace("@[", "in").replace(" ]", "");
                let line = format!("    {:#}  {place}", rustc_demangle::demangle(name));
                let lines = self.0.entry(fault).or_default();
                lines.insert(format!("{}\n", line.trim_end()));
            };
            for widening in high_byte::faulty_widenings(&functions, name) {
                found(Fault::Widening, widening.location);
            }
            if low_address::has_lost_a_read(function.ir, function.machine) {
                found(Fault::LostRead, "");
            }
            // LLVM selects `sub @Rn+` only when the read is the minuend, so each is wrong.
            for instruction in &function.code {
                if matches!(instruction.opcode, "SUB8rp" | "SUB16rp") {
                    found(Fault::SwappedSubtraction, instruction.location);
                }
            }
        }
    }

    fn report(self) -> Result<()> {
        let paragraphs = Vec::from_iter(self.0.into_iter().map(|(fault, places)| {
            let ([effect, cure], places) = (fault.explanation(), String::from_iter(places));
            format!("LLVM has miscompiled this code for the MSP430. {effect}:\n\n{places}\n{cure}.")
        }));
        ensure!(
            paragraphs.is_empty(),
            "{}\ncipher16's docs/miscompilation.md has more.",
            paragraphs.join("\n\n")
        );
        Ok(())
    }
}

fn is_from_rustc(file: &object::File<'_>) -> bool {
    let comment = file.section_by_name(".comment");
    let comment = comment.and_then(|section| object::ObjectSection::data(&section).ok());
    comment.is_some_and(|text| String::from_utf8_lossy(text).contains("rustc"))
}

fn function_sizes(file: &object::File<'_>) -> Sizes {
    file.symbols()
        .filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.size() > 0)
        .filter_map(|symbol| Some((symbol.name().ok()?.into(), symbol.size())))
        .collect()
}

/// The firmware's own bitcode, then that of the two crates that LTO leaves out. Without the first, nothing.
///
/// Cargo builds `deps/NAME-HASH` or `examples/NAME-HASH`, and gives the user a copy.
fn bitcode_of(firmware: &Path, image: &[u8]) -> Vec<PathBuf> {
    let folder = firmware.parent().unwrap_or(firmware);
    let folders = [
        folder.into(),
        folder.join("deps"),
        folder.with_file_name("deps"),
    ];
    let files: BTreeSet<_> = folders
        .iter()
        .flat_map(|folder| std::fs::read_dir(folder).into_iter().flatten().flatten())
        .map(|entry| entry.path())
        .filter(|path| path.extension() == Some(OsStr::new("bc")))
        .collect();
    let is_own =
        |path: &&PathBuf| std::fs::read(path.with_extension("")).is_ok_and(|it| it == image);
    // In this order, as the first one's `memcpy` takes the place of the second's.
    let outside_lto = ["cipher16_msp430_start-", "compiler_builtins-"].map(|prefix| {
        files.iter().filter(move |path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(prefix)
        })
    });
    match files.iter().find(is_own) {
        Some(own) => [own]
            .into_iter()
            .chain(outside_lto.into_iter().flatten())
            .cloned()
            .collect(),
        None => Vec::new(),
    }
}

/// Compiles those of the `linked` functions that are in `bitcode`, at the level that gives them the same sizes.
fn reproduce(bitcode: &Path, linked: &Sizes) -> Result<Option<Compiled>> {
    let kept = Vec::from_iter(linked.keys().map(|name| format!("preserve-gv={name}")));
    let passes = format!("internalize<{}>,globaldce", kept.join(";"));
    for level in LEVELS {
        let compiled = Compiled::new(bitcode, level, &passes)?;
        let is_same = |(name, size)| linked.get(name).is_none_or(|linked| linked == size);
        if compiled.sizes.iter().all(is_same) {
            return Ok(Some(compiled));
        }
    }
    Ok(None)
}

/// Bitcode that has gone through LLVM's back end.
struct Compiled {
    listing: String,
    sizes: Sizes,
}

impl Compiled {
    /// Runs only the given `passes` over the IR, which is already optimised.
    fn new(bitcode: &Path, level: char, passes: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let [object, options] = ["object", "options"].map(|name| folder.path().join(name));
        // The passes name every function, which is too long for a command line.
        std::fs::write(&options, format!("--lto-newpm-passes={passes}"))?;
        let mut lld = Command::new(rust_lld(bitcode)?);
        lld.args(["-flavor", "gnu", "--relocatable", "--lto-O0"]);
        lld.arg(format!("--lto-CGO{level}"))
            .arg(format!("@{}", options.display()));
        lld.args(listing::OPTIONS.map(|option| format!("--mllvm={option}")));
        let output = lld
            .arg(bitcode)
            .arg("-o")
            .arg(&object)
            .output()
            .context("cannot start rust-lld")?;
        let listing = String::from_utf8_lossy(&output.stderr).into_owned();
        ensure!(
            output.status.success(),
            "rust-lld cannot compile {}: {}",
            bitcode.display(),
            listing.lines().last().unwrap_or_default()
        );
        let sizes = function_sizes(&object::File::parse(&*host::read(&object)?)?);
        ensure!(
            listing::functions(&listing).len() == listing.matches("\n# End machine code").count(),
            "this toolchain's LLVM prints its instructions in a form that cipher16 cannot read"
        );
        Ok(Self { listing, sizes })
    }
}

/// The linker of the toolchain that built `bitcode`, which rustup chooses by the folder.
fn rust_lld(bitcode: &Path) -> Result<PathBuf> {
    let mut rustc = Command::new("rustc");
    rustc.current_dir(bitcode.canonicalize()?.with_file_name(""));
    let libraries = host::capture(rustc.args(["--print", "target-libdir"]))?;
    Ok(Path::new(libraries.trim()).with_file_name("bin/rust-lld"))
}
