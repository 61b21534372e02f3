//! A key that is set up in a loop, replaced, or kept in a `static` takes the RAM of one that is set up
//! once, and `zeroize` leaves nothing of it.

use anyhow::{Result, ensure};
use cipher16_benches::Shape;
use fastrand::Rng;
use xtask::case::Direction;
use xtask::catalog::Entry;
use xtask::catalog::choices::{CHOICES, Recipe};
use xtask::checks::residue;
use xtask::driver::{Driver, RoundTrip};
use xtask::examples::Board;
use xtask::firmware::{Archive, Calls, Config};
use xtask::target::{AVR, CC430, MSP430, Target};
use xtask::{entry, setup};

/// The RAM that another way of setting the key up may add.
const ALLOWANCE: u32 = 32;
const CONSTANT_KEY: [u8; 16] = *b"only for a test!";

/// A body for the firmware's function, over the macros of [`Algorithm::source`].
struct Pattern {
    name: &'static str,
    body: &'static str,
}

const ONCE: Pattern = Pattern {
    name: "once",
    body: "let state = new!(); seal!(state); open!(state);",
};
const IN_A_LOOP: Pattern = Pattern {
    name: "in a loop",
    body: "for turn in 0..black_box(2u8) {
        let state = new!();
        if turn == 0 { seal!(state); } else { open!(state); }
    }",
};
const REPLACED: Pattern = Pattern {
    name: "replaced",
    body: "let slot = &mut KeySlot::new();
        let state = set!(&mut *slot); seal!(state);
        let state = set!(&mut *slot); open!(state);",
};
const IN_A_STATIC: Pattern = Pattern {
    name: "in a static",
    body: "static mut SLOT: KeySlot<State> = KeySlot::new();
        let slot = unsafe { &mut *&raw mut SLOT };
        let state = set!(&mut *slot); seal!(state); open!(state);
        slot.clear();",
};
/// What `KeySlot` is there to avoid.
const ASSIGNED: Pattern = Pattern {
    name: "assigned",
    body: "let mut state = new!(); seal!(state); state = new!(); open!(state);",
};

struct Algorithm {
    /// Gives the answers. Its source is the expression that builds the algorithm from `key`.
    entry: Entry,
    /// What comes before that expression.
    preamble: &'static str,
    seal: &'static str,
    open: &'static str,
}

impl Algorithm {
    fn aead(recipe: &Recipe) -> Self {
        let shape = Shape::aead(16, recipe.nonce, recipe.tag);
        let mut entry = Entry::without_twin(recipe.title.clone(), recipe.expression.clone(), shape);
        entry.answer = Box::new(recipe.answer);
        if recipe.has_constant_key() {
            entry = entry.constant_key(&CONSTANT_KEY);
        }
        Self {
            entry,
            // A slot holds the old cipher while the new one is made, so the two must share the module.
            preamble: recipe.accelerator.map_or("", |_| {
                "let mut unit = unsafe { hal_cc430_aes::Accelerator::steal() }; let unit = unit.share();"
            }),
            seal: "*tag = state.encrypt_inout_detached(nonce, header, message.into())?;",
            open: "state.decrypt_inout_detached(nonce, header, message.into(), tag)?;",
        }
    }

    fn cipher(mut entry: Entry, name: &str, decrypts: bool) -> Self {
        (entry.name, entry.source) = (name.into(), format!("{name}::new(&key)"));
        entry.shape.decrypts = decrypts;
        Self {
            entry,
            preamble: "",
            seal: "state.encrypt_block(message.try_into().map_err(|_| Error)?);",
            open: if decrypts {
                "state.decrypt_block(message.try_into().map_err(|_| Error)?);"
            } else {
                ""
            },
        }
    }

    /// The type's name, if `new` builds it.
    fn keyed_type(&self) -> Option<&str> {
        self.entry.source.strip_suffix("::new(&key)")
    }

    fn source(&self, patterns: &[Pattern]) -> String {
        let Self {
            preamble,
            seal,
            open,
            ..
        } = self;
        let (expression, Shape { nonce, tag, .. }) = (&self.entry.source, self.entry.shape);
        let set = match self.keyed_type() {
            Some(_) => "KeySlot::<State>::set_key(slot, key)".into(),
            None => format!("KeySlot::set_with(slot, || {expression})"),
        };
        let mut source = format!(
            "use ae_modes::cipher::{{Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit}};
            use ae_modes::{{AeadInOut, Error, KeySlot}};
            use cipher16_benches::probe::Arguments;
            use core::hint::black_box;
            const KEY: [u8; 16] = {CONSTANT_KEY:?};
            type State = {};",
            self.keyed_type().unwrap_or("()")
        );
        for (index, Pattern { body, .. }) in patterns.iter().enumerate() {
            source += &format!(
                "#[unsafe(no_mangle)]
                extern \"C\" fn probe{index}_round_trip(key: &Array<u8, U16>, packets: *const Arguments) -> bool {{
                    pattern{index}(key, packets).is_ok()
                }}

                #[inline(always)]
                fn pattern{index}(key: &Array<u8, U16>, packets: *const Arguments) -> Result<(), Error> {{
                    {preamble}
                    macro_rules! new {{ () => {{ {expression} }} }}
                    macro_rules! set {{ ($slot:expr) => {{{{ let slot = $slot; &*{set} }}}} }}
                    macro_rules! seal {{ ($state:ident) => {{{{
                        let state = &$state;
                        let (nonce, header, message, tag) = unsafe {{ (*packets).parts::<U{nonce}, U{tag}>() }};
                        {seal}
                    }}}} }}
                    macro_rules! open {{ ($state:ident) => {{{{
                        let state = &$state;
                        let (nonce, header, message, tag) = unsafe {{ (*packets.add(1)).parts::<U{nonce}, U{tag}>() }};
                        {open}
                    }}}} }}
                    {body}
                    Ok(())
                }}"
            );
        }
        source
    }

    /// Holds each pattern to the RAM of the first.
    fn check(&self, target: &'static Target, config: Config, patterns: &[Pattern]) -> Result<()> {
        let entry = &self.entry;
        let calls = Calls::RoundTrip { again: None };
        let archive = Archive::from_source(target, config, self.source(patterns), calls)?;
        let packet = || entry.packet(&CONSTANT_KEY, &mut Rng::with_seed(1), 5, 32);
        let trip = RoundTrip::new(&CONSTANT_KEY, &Direction::of(&entry.shape), packet);

        let mut once = None;
        for (index, Pattern { name, .. }) in patterns.iter().enumerate() {
            let mut image = format!("rekeying-{}-{name}", entry.name);
            image.retain(|letter| letter.is_alphanumeric() || letter == '-');
            let elf = archive.link(index, entry.directions(), &image)?;
            let call = Driver::boot(target, &elf, true)?.round_trip(&trip, Default::default())?;
            let ram = call.stack.unwrap() + elf.static_ram;
            let once = *once.get_or_insert(ram);
            ensure!(
                ram <= once + ALLOWANCE,
                "{name}, it takes {ram} bytes of RAM, and once {once}"
            );
            if config.zeroize {
                residue::check(entry, target, &elf).map_err(|error| error.context(*name))?;
            }
        }
        Ok(())
    }
}

/// The AEADs of `choose` for a board.
fn algorithms(board: &str, wanted: impl Fn(&Recipe) -> bool) -> Vec<Algorithm> {
    let board = Board::by_name(board).unwrap();
    let recipes = CHOICES.iter().filter_map(|choice| choice.recipe(board, 16));
    let aeads = recipes.filter(wanted);
    aeads.map(|recipe| Algorithm::aead(&recipe)).collect()
}

/// The ciphers under them.
fn ciphers() -> Vec<Algorithm> {
    let aes = |name, decrypts| Algorithm::cipher(entry!("", Block<aes16::Aes128>), name, decrypts);
    vec![
        aes("aes16::Aes128Enc", false),
        aes("aes16::Aes128", true),
        aes("aes16::balanced::Aes128Enc", false),
        aes("aes16::balanced::Aes128", true),
        aes("aes16::cache_safe::Aes128Enc", false),
        aes("aes16::compact::Aes128Enc", false),
        aes("aes16::compact::Aes128", true),
        aes("aes16::tiny::Aes128Enc", false),
    ]
}

fn assert_all_hold(target: &'static Target, algorithms: &[Algorithm]) {
    setup::targets([target]).unwrap();
    let mut failures = Vec::new();
    for algorithm in algorithms {
        let patterns = [ONCE, IN_A_LOOP, REPLACED, IN_A_STATIC];
        // A `static` needs a type that has a name and no lifetime.
        let patterns = &patterns[..3 + usize::from(algorithm.keyed_type().is_some())];
        for config in [Config::MEASURED, Config::ZEROIZING] {
            if let Err(error) = algorithm.check(target, config, patterns) {
                failures.push(format!("{} ({config}): {error:#}", algorithm.entry.name));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn aeads_on_the_msp430() {
    assert_all_hold(MSP430, &algorithms("f5529", |_| true));
}

#[test]
fn aeads_on_the_accelerator() {
    let accelerated = algorithms("cc430", |recipe| recipe.accelerator.is_some());
    assert_all_hold(CC430, &accelerated);
}

#[test]
fn aeads_on_avr() {
    assert_all_hold(AVR, &algorithms("uno", |_| true));
}

#[test]
fn ciphers_on_both_cpus() {
    for target in [MSP430, AVR] {
        assert_all_hold(target, &ciphers());
    }
}

#[test]
fn a_key_state_that_is_assigned_is_found_out() {
    setup::targets([MSP430]).unwrap();
    let gcm = &algorithms("f5529", |recipe| recipe.title == "AES-GCM")[0];
    let error = gcm.check(MSP430, Config::MEASURED, &[ONCE, ASSIGNED]);
    let error = error.unwrap_err().to_string();
    assert!(error.starts_with("assigned, it takes"), "{error}");
}
