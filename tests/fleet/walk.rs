//! The commands of docs/boards.md, from an empty folder, and those that `new` prints.

use super::Site;
use xtask::markdown::code_blocks;
use xtask::{host, setup, target};

/// The commands of the `console` blocks, and the output that they show.
fn transcript(page: &str) -> (Vec<&str>, Vec<&str>) {
    code_blocks(page, "console")
        .flat_map(str::lines)
        .partition(|line| line.starts_with("$ "))
}

#[test]
fn the_manual_leads_to_three_nodes_and_a_gateway() {
    setup::targets([target::G2553]).unwrap();
    let (commands, shown) = transcript(include_str!("../../docs/boards.md"));
    let script = commands.iter().map(|command| match &command[2..] {
        new if new.starts_with("cipher16 new") => new.replace("URL", "\"$CHECKOUT\"") + " > advice",
        // It ends with an error when its port closes.
        listen if listen.ends_with(".tty") => format!("! {listen}"),
        audit if audit.starts_with("cipher16 audit") => {
            audit.replace("target/", "\"$CARGO_TARGET_DIR\"/") + " >&2"
        }
        other => other.into(),
    });
    let script = script.collect::<Vec<_>>().join("\n");

    // Other projects' images have the same name.
    let _turn = host::lock(host::build_directory("examples").unwrap().join("lock")).unwrap();
    let site = Site::new();
    let printed = site.sh(&script);
    assert_eq!(printed.lines().count(), shown.len(), "{printed}");
    for (line, shown) in printed.lines().zip(shown) {
        let is_as_shown = match shown.split_once('…') {
            Some((start, end)) => line.starts_with(start) && line.ends_with(end),
            None => line == shown,
        };
        assert!(is_as_shown, "{line}, where the manual has {shown}");
    }

    let frames = site.sh("eval \"$(grep '^    ' advice)\"");
    assert_eq!(frames.matches(r#"{"node": "0001""#).count(), 3, "{frames}");
}
