//! Which libraries a firmware can use, so that an edit to one cipher does not rebuild the firmware of the others.
//!
//! Rust code uses a crate only by naming it. So a firmware reaches the crates that its own lines name, and those
//! named by the modules of `benches` that it reaches. Any word counts as a name, even in a comment.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use crate::host;

/// The crates that only `benches` and each other depend on, and that have no symbol which a linker could pick up
/// unasked. Every other crate counts as used.
const OPTIONAL: [&str; 9] = [
    "ae_modes",
    "aes16",
    "ascon16",
    "cipher16_link",
    "lightweight_ciphers",
    "nonce_counter",
    "scream16",
    "sha256_16",
    "speck16",
];

/// The modules that every firmware holds.
const EVERYWHERE: [&str; 2] = ["probe", "runtime"];

/// The text of each top-level module of `benches`, with that of its submodules.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Modules(BTreeMap<String, String>);

impl Modules {
    pub(super) fn read() -> Result<Self> {
        let folder = host::root().join("benches/src");
        let mut modules = BTreeMap::<String, String>::new();
        for file in walkdir::WalkDir::new(&folder).sort_by_file_name() {
            let path = file?.into_path();
            if path.is_file() {
                let relative = path.strip_prefix(&folder)?.to_string_lossy();
                let module = words(&relative).next().unwrap_or_default();
                *modules.entry(module.into()).or_default() +=
                    &String::from_utf8_lossy(&host::read(&path)?);
            }
        }
        Ok(Self(modules))
    }

    /// The crates that a firmware with this source cannot use.
    pub(super) fn beyond_reach(&self, source: &str) -> Vec<&'static str> {
        // The root names everything, for the prelude. Of the modules, it takes items only from those before a `::`.
        let root = self.0.get("lib").map_or("", String::as_str);
        let re_exported = words(root).filter(|word| root.contains(&format!("{word}::")));

        let mut pending = Vec::from_iter(words(source).chain(EVERYWHERE).chain(re_exported));
        let mut named = BTreeSet::from(["lib"]);
        while let Some(name) = pending.pop() {
            let is_relevant = self.0.contains_key(name) || OPTIONAL.contains(&name);
            if is_relevant && named.insert(name) {
                pending.extend(self.0.get(name).into_iter().flat_map(|text| words(text)));
            }
        }
        Vec::from_iter(OPTIONAL.into_iter().filter(|name| !named.contains(name)))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

#[test]
fn a_crate_is_reached_by_name_through_modules_and_through_re_exports() {
    let modules = [
        ("lib", "pub use adapters::Block; pub use {aes16, speck16};"),
        ("adapters", "use ae_modes as modes;"),
        ("outer", "use crate::inner::Type;"),
        ("inner", "pub type Type = speck16::Speck32_64;"),
    ];
    let modules = Modules(
        modules
            .map(|(name, text)| (name.into(), text.into()))
            .into(),
    );
    let reached = |source| {
        let beyond = modules.beyond_reach(source);
        Vec::from_iter(OPTIONAL.into_iter().filter(|name| !beyond.contains(name)))
    };
    assert_eq!(reached("Block<aes16::Aes128>"), ["ae_modes", "aes16"]);
    assert_eq!(reached("outer::Type"), ["ae_modes", "speck16"]);
}
