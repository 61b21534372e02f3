//! What `cargo xtask choose` prints, pasted into a new project and run.

use anyhow::{Result, ensure};
use fastrand::Rng;
use xtask::catalog::choices::Recipe;
use xtask::commands::choose::advice::{self, Advice};
use xtask::commands::choose::trial::Trial;
use xtask::commands::choose::{Args, around_the_packet};
use xtask::examples::Board;
use xtask::firmware::Elf;
use xtask::machine::from_reset::Start;

use crate::examples::projects::Project;

fn args(line: &str) -> Args {
    crate::command_line::parse(line.split(' '))
}

/// Pastes the lines into a project for the board, with the packet in a static, and runs it from reset.
fn paste(project: &Project, args: &Args, recipe: &Recipe, lines: &str) -> Result<()> {
    let (nonce, header, length) = (recipe.nonce, args.header, args.packet);
    let shape = cipher16_benches::Shape::aead(16, nonce, recipe.tag);
    let mut packet = xtask::case::Case::random(&shape, &mut Rng::with_seed(6), 0, 0);
    (packet.header, packet.plaintext) = (vec![3; header.into()], vec![5; length.into()]);
    let packet = (recipe.answer)(packet);
    let (key, nonce, send_only) = (&packet.key, &packet.nonce, args.send_only);
    let types = if recipe.has_constant_key() {
        "let _ = key;"
    } else {
        "let key = key.into();"
    };
    project.write(
        "src/bin/pasted.rs",
        &format!(
            "#![no_std]
            #![no_main]
            use core::hint::black_box;
            const KEY: [u8; 16] = {key:?};
            static mut HEADER: [u8; {header}] = [3; {header}];
            static mut MESSAGE: [u8; {length}] = [5; {length}];

            #[board::entry]
            fn main() -> ! {{
                let board = board::Board::start();
                board.stop_watchdog();
                if packets(&board).is_ok() {{
                    board.print(\" done\\n\");
                }}
                board::halt()
            }}

            fn packets(board: &board::Board) -> Result<(), ae_modes::Error> {{
                #[allow(unused)]
                let peripherals = unsafe {{ board::pac::Peripherals::steal() }};
                let (key, nonce) = (black_box(KEY), {nonce:?}.into());
                {types}
                let (header, message) = black_box(unsafe {{ (&(&*&raw const HEADER)[..], &mut (&mut *&raw mut MESSAGE)[..]) }});
                {lines}
                board.print_hex(&tag);
                ({send_only} || message.iter().all(|&byte| byte == 5)).then_some(()).ok_or(ae_modes::Error)
            }}"
        ),
    );
    let start = Start {
        device: Some(args.board.part),
        cycle_limit: 100_000_000,
        ..Start::default()
    };
    let outcome = start.run(&Elf::read(&project.build("pasted", "release"))?)?;
    outcome.result?;
    let printed = String::from_utf8_lossy(&outcome.uart);
    ensure!(
        printed == format!("{} done\n", hex::encode(&packet.tag)),
        "it printed {printed:?}"
    );
    Ok(())
}

/// Asks about the choices whose titles hold `part`, pastes what is printed, and returns the best one's title and RAM.
fn follow(project: &Project, line: &str, part: &str) -> (String, u32) {
    let args = args(line);
    let mut recipes = args.recipes().unwrap();
    recipes.retain(|recipe| recipe.title.contains(part));
    let trials = args.trials(&recipes).unwrap();
    let advice = Advice::new(&trials, args.budget().unwrap()).unwrap();
    let text = advice.text(&args, "URL");
    let mut paragraphs = text
        .split("\n\n")
        .skip_while(|text| !text.starts_with("cargo add"));

    let manifest = project.read("Cargo.toml");
    for addition in paragraphs.next().unwrap().lines() {
        let words: Vec<_> = addition.split(' ').skip(4).collect();
        let line = manifest
            .lines()
            .find(|line| line.starts_with(&format!("{} =", words[0])));
        let has_features = |line: &str| {
            words
                .iter()
                .skip(2)
                .all(|name| line.contains(&format!("\"{name}\"")))
        };
        assert!(line.is_some_and(has_features), "{addition}");
    }
    let best = advice.best;
    paste(project, &args, &best.recipe, paragraphs.next().unwrap()).expect(&text);
    (best.recipe.title.clone(), best.ram)
}

#[test]
fn the_answers_run_on_the_smallest_chips_with_no_ram_to_spare() {
    for (board, wishes) in [
        ("g2553", "--run-time-key --send-only"),
        ("attiny85", "--tag-size 8"),
    ] {
        let project = Project::new(board);
        let line = |packet| format!("--board {board} --packet {packet} --header 6 {wishes}");
        let (title, ram) = follow(&project, &line(64), "CCM");
        let longest = 512 - around_the_packet(Board::by_name(board).unwrap()) - ram - 6;
        assert_eq!(follow(&project, &line(longest), &title), (title, ram));
    }
}

#[test]
fn all_that_is_offered_beside_a_long_packet_runs_and_gcm_overflows() {
    let (args, project) = (
        args("--board g2553 --packet 200 --header 6"),
        Project::new("g2553"),
    );
    let with_ascon = "[dependencies]\nascon16 = \"0.1\"\n";
    let manifest = project.read("Cargo.toml");
    project.write(
        "Cargo.toml",
        &manifest.replace("[dependencies]\n", with_ascon),
    );
    let trials = args.trials(&args.recipes().unwrap()).unwrap();
    let advice = Advice::new(&trials, args.budget().unwrap()).unwrap();
    let paste = |recipe| paste(&project, &args, recipe, &advice::lines(recipe, false));
    for trial in &advice.fitting {
        paste(&trial.recipe).expect(&trial.recipe.title);
    }

    let is_gcm = |trial: &&Trial| trial.recipe.title == "AES-GCM";
    let error = paste(&trials.iter().find(is_gcm).unwrap().recipe).unwrap_err();
    assert!(format!("{error:#}").contains("stack"), "{error:#}");
}

#[test]
fn the_answers_for_each_accelerator_run() {
    // On one board, software competes.
    for (board, part) in [
        ("cc430", "accelerator"),
        ("fr5969", "CCM"),
        ("fr5994", "accelerator"),
    ] {
        let line = format!("--board {board} --header 13 --tag-size 8");
        let (title, _) = follow(&Project::new(board), &line, part);
        assert_eq!(title, "AES-CCM, accelerator");
    }
}

#[test]
fn the_answer_for_fram_without_an_accelerator_is_the_cache_safe_aes() {
    let (title, _) = follow(&Project::new("fr2355"), "--board fr2355 --header 6", "CCM");
    assert_eq!(title, "AES-CCM, cache-safe");
}

#[test]
fn a_trial_on_fram_refuses_a_table_there() {
    let fast = &args("--board f5529").recipes().unwrap()[..1];
    let error = args("--board fr2433").trials(fast).err().unwrap();
    assert!(format!("{error:#}").contains("outside RAM"), "{error:#}");
}
