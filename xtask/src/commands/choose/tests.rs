use super::*;

/// A trial of the choice with this title, with made-up cycles, ROM and RAM.
fn made_up((title, seal, rom, ram): (&str, u64, u32, u32)) -> Trial {
    let board = Board::by_name("f5529").unwrap();
    let mut recipes = CHOICES.iter().filter_map(|choice| choice.recipe(board, 16));
    Trial {
        recipe: recipes.find(|recipe| recipe.title == title).unwrap(),
        rom,
        ram,
        set_up: 0,
        seal,
        open: None,
        failure: None,
    }
}

#[test]
fn ccm_wins_within_a_tenth_and_near_misses_are_faster_and_nearly_fit() {
    let budget = Budget {
        rom: 4000,
        ram: 400,
    };
    let advise = |ccm_cycles| {
        let trials = [
            ("AES-CCM", ccm_cycles, 4000, 400),
            ("AES-OCB3", 1000, 4000, 400),
            ("AES-GCM", 900, 5000, 500),
            ("AES-EAX", 900, 5001, 400),
            ("AES-GCM, compact", 2000, 4001, 400),
        ]
        .map(made_up);
        let advice = Advice::new(&trials, budget).unwrap();
        let shown = [advice.best].into_iter().chain(advice.near_misses);
        Vec::from_iter(shown.map(|trial| trial.recipe.title.clone()))
    };
    assert_eq!(advise(1100), ["AES-CCM", "AES-GCM"]);
    assert_eq!(advise(1101), ["AES-OCB3", "AES-GCM"]);
}

#[test]
fn when_nothing_fits_the_smallest_by_the_failed_budget_is_named() {
    let trials = [
        ("AES-GCM, tiny", 1, 1000, 200),
        ("AES-CCM, compact", 1, 2000, 100),
    ]
    .map(made_up);
    let named = |rom, ram| {
        let error = Advice::new(&trials, Budget { rom, ram })
            .err()
            .unwrap()
            .to_string();
        let claims = error
            .lines()
            .skip(1)
            .map(|line| line.split(':').next().unwrap().to_owned());
        Vec::from_iter(claims)
    };
    assert_eq!(
        named(999, 500),
        ["The smallest in ROM that fits the RAM is AES-GCM, tiny"]
    );
    assert_eq!(
        named(5000, 99),
        ["The smallest in RAM that fits the ROM is AES-CCM, compact"]
    );
    assert_eq!(
        named(1, 1),
        [
            "The smallest in ROM is AES-GCM, tiny",
            "The smallest in RAM is AES-CCM, compact"
        ]
    );
    assert_eq!(
        named(1500, 150),
        [
            "The smallest in ROM that fits the RAM is AES-CCM, compact",
            "The smallest in RAM that fits the ROM is AES-GCM, tiny"
        ]
    );
}

#[test]
fn a_failure_on_the_board_is_reported_unless_size_explains_it() {
    let failed = Trial {
        failure: Some(anyhow::anyhow!("a wild pointer").context("sealing")),
        ..made_up(("AES-OCB3", 1000, 2000, 100))
    };
    let trials = [failed, made_up(("AES-CCM", 2000, 3000, 100))];
    let advise = |rom| Advice::new(&trials, Budget { rom, ram: 100 });
    let error = |rom| advise(rom).err().unwrap().to_string();
    let report = "AES-OCB3 is within the budget, but failed on the board's own chip: sealing: a wild pointer";

    assert_eq!(advise(3000).unwrap().failures, [report]);
    assert_eq!(error(2000), report);
    assert!(error(1999).starts_with("nothing fits"));
}

#[test]
fn a_board_with_fram_is_offered_no_table_in_fram() {
    let variants = |board| {
        let board = Board::by_name(board).unwrap();
        let recipes = CHOICES.iter().filter_map(|choice| choice.recipe(board, 16));
        let ccm = recipes.filter(Recipe::is_ccm);
        Vec::from_iter(ccm.map(|recipe| recipe.title.replace("AES-CCM, ", "")))
    };
    for board in ["fr2355", "fr2433"] {
        assert_eq!(variants(board), ["cache-safe", "tiny"]);
    }
    for board in ["fr5969", "fr5994"] {
        assert_eq!(variants(board), ["cache-safe", "tiny", "accelerator"]);
    }
}
