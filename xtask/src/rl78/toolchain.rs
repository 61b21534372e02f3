//! GNU binutils and GDB's simulator for `rl78-elf`, built once from Debian's sources.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::host;
use crate::setup::{self, Package};

/// One source package, and what is built from it.
struct Source {
    package: &'static str,
    /// The folder of the package that holds its tarball.
    folder: &'static str,
    goals: &'static [&'static str],
    /// Each program's place in the build tree, and its name after `rl78-elf-`.
    programs: &'static [(&'static str, &'static str)],
}

const SOURCES: [Source; 2] = [
    Source {
        package: "binutils-source",
        folder: "usr/src/binutils",
        goals: &["all-gas", "all-ld"],
        programs: &[("gas/as-new", "as"), ("ld/ld-new", "ld")],
    },
    Source {
        package: "gdb-source",
        folder: "usr/src",
        goals: &["all-sim"],
        programs: &[("sim/rl78/run", "run")],
    },
];

/// Without optimisation the build is far shorter, and the simulator still fast enough.
const CONFIGURATION: &str = "--target=rl78-elf --disable-nls --disable-werror --disable-gdb --disable-gprof \
    --disable-gprofng --disable-libctf --disable-plugins --without-zstd CFLAGS=-O0 MAKEINFO=true";

/// The packages that the build needs, each with one of its programs.
const BUILD_TOOLS: [(&str, &str); 6] = [
    ("bison", "bison"),
    ("flex", "flex"),
    ("g++", "g++"),
    ("m4", "m4"),
    ("make", "make"),
    ("xz-utils", "xz"),
];

pub(super) struct Toolchain {
    cache: PathBuf,
}

impl Toolchain {
    /// Finds the programs in the user's cache, and builds those that are missing.
    pub(super) fn get() -> Result<Self> {
        let variable = |name| {
            std::env::var_os(name)
                .map(PathBuf::from)
                .filter(|path| path.is_absolute())
        };
        let cache = variable("XDG_CACHE_HOME")
            .or_else(|| Some(variable("HOME")?.join(".cache")))
            .context("set HOME or XDG_CACHE_HOME, for the RL78 toolchain")?
            .join("cipher16/rl78");
        fs::create_dir_all(cache.join("bin"))
            .with_context(|| format!("cannot create {}", cache.display()))?;
        // Another checkout may be building it now.
        let lock = File::create(cache.join("lock"))?;
        lock.lock()?;

        let toolchain = Self { cache };
        for source in &SOURCES {
            if !source
                .programs
                .iter()
                .all(|(_, name)| toolchain.path(name).exists())
            {
                toolchain.build(source).with_context(|| {
                    format!("cannot build the RL78 tools of {}", source.package)
                })?;
            }
        }
        Ok(toolchain)
    }

    /// `as`, `ld` or `run`.
    pub(super) fn command(&self, name: &str) -> Command {
        Command::new(self.path(name))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.cache.join(format!("bin/rl78-elf-{name}"))
    }

    fn build(&self, source: &Source) -> Result<()> {
        ensure!(
            host::installed("apt-get"),
            "there is no apt-get; build rl78-elf-as, rl78-elf-ld and rl78-elf-run by hand, and put them in {}",
            self.cache.join("bin").display()
        );
        setup::packages(&BUILD_TOOLS.map(|(name, evidence)| Package { name, evidence }))?;
        eprintln!(
            "Building Debian's {} for rl78-elf into {}. This takes a few minutes, once.",
            source.package,
            self.cache.display()
        );

        let work = self.cache.join("build");
        if work.exists() {
            fs::remove_dir_all(&work)?;
        }
        let (tree, objects) = (work.join("source"), work.join("objects"));
        fs::create_dir_all(&tree)?;
        fs::create_dir_all(&objects)?;
        let run = |program: &str, folder: &Path| {
            let mut command = Command::new(program);
            command.current_dir(folder);
            command
        };

        let apt = |arguments: &[&str]| host::capture(run("apt-get", &work).args(arguments));
        let download = || apt(&["download", source.package]);
        download()
            .or_else(|_| apt(&["update"]).and_then(|_| download()))
            .context("the download failed; run `sudo apt-get update`, then try again")?;
        let package = file_ending(&work, ".deb")?;
        host::capture(
            run("dpkg-deb", &work)
                .arg("--extract")
                .arg(package)
                .arg("package"),
        )?;
        let tarball = file_ending(&work.join("package").join(source.folder), ".tar.xz")?;
        host::capture(
            run("tar", &tree)
                .arg("-xf")
                .arg(tarball)
                .arg("--strip-components=1"),
        )?;

        host::capture(
            run("sh", &objects)
                .arg("../source/configure")
                .args(CONFIGURATION.split_whitespace()),
        )?;
        let jobs = std::thread::available_parallelism().map_or(1, usize::from);
        host::capture(
            run("make", &objects)
                .arg(format!("-j{jobs}"))
                .arg("MAKEINFO=true")
                .args(source.goals),
        )?;
        for (built, name) in source.programs {
            fs::rename(objects.join(built), self.path(name))?;
        }
        Ok(fs::remove_dir_all(work)?)
    }
}

fn file_ending(folder: &Path, ending: &str) -> Result<PathBuf> {
    fs::read_dir(folder)?
        .flatten()
        .map(|entry| entry.path())
        .find(|path| path.to_string_lossy().ends_with(ending))
        .with_context(|| format!("{} holds no {ending} file", folder.display()))
}
