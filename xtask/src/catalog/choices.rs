//! What `cargo xtask choose` may recommend. Nothing broken or experimental belongs here.

use cipher16_benches::prelude::*;

use crate::case::Case;
use crate::examples::Board;
use crate::target::Cpu;

/// Each candidate, as the expression that builds it. All have 128-bit keys.
///
/// `TAG` stands for the tag's size, and without it the tag has 16 bytes. `KEY` is a constant key, and
/// `unit` the accelerator. The crates to add are those of `CRATES` that the expression names.
#[rustfmt::skip]
pub const CHOICES: &[Choice] = &[
    choice(CCM, "", "ae_modes::Ccm::<aes16::Aes128Enc, TAG, U13>::new(&key)"),
    choice(CCM, "balanced", "ae_modes::Ccm::<aes16::balanced::Aes128Enc, TAG, U13>::new(&key)").not_on_avr(),
    choice(CCM, "key in flash", "ae_modes::Ccm::<_, TAG, U13>::from(aes16::in_flash!(aes16::Aes128Enc, KEY))"),
    choice(CCM, "balanced, key in flash", "ae_modes::Ccm::<_, TAG, U13>::from(aes16::in_flash!(aes16::balanced::Aes128Enc, KEY))").not_on_avr(),
    choice(CCM, "cache-safe", "ae_modes::Ccm::<aes16::cache_safe::Aes128Enc, TAG, U13>::new(&key)").cache_safe().not_on_avr(),
    choice(CCM, "compact", "ae_modes::Ccm::<aes16::compact::Aes128Enc, TAG, U13>::new(&key)"),
    choice(CCM, "tiny", "ae_modes::Ccm::<aes16::tiny::Aes128Enc, TAG, U13>::new(&key)").cache_safe(),
    choice(CCM, "accelerator", "ae_modes::Ccm::<_, TAG, U13>::from(unit.aes128(&key))").cache_safe(),
    choice(GCM, "", "ae_modes::Gcm::<aes16::Aes128Enc, U12, TAG>::new(&key)"),
    choice(GCM, "balanced", "ae_modes::Gcm::<aes16::balanced::Aes128Enc, U12, TAG>::new(&key)").not_on_avr(),
    choice(GCM, "cache-safe", "ae_modes::Gcm::<aes16::cache_safe::Aes128Enc, U12, TAG>::new(&key)").cache_safe().not_on_avr(),
    choice(GCM, "compact", "ae_modes::SmallGcm::<aes16::compact::Aes128Enc, U12, TAG>::new(&key)"),
    choice(GCM, "tiny", "aes16::tiny::Aes128Gcm::new(&key)").cache_safe(),
    choice(GCM, "tiny with a table", "aes16::tiny::table::Aes128Gcm::new(&key)"),
    choice(GCM, "accelerator", "ae_modes::Gcm::<_, U12, TAG>::from(unit.aes128(&key))").cache_safe(),
    choice(OCB3, "", "ae_modes::Ocb3::<aes16::Aes128, U12, TAG>::new(&key)"),
    choice(OCB3, "balanced", "ae_modes::Ocb3::<aes16::balanced::Aes128, U12, TAG>::new(&key)").not_on_avr(),
    choice(OCB3, "key in flash", "ae_modes::Ocb3::<_, U12, TAG>::from(aes16::in_flash!(aes16::Aes128, KEY))"),
    choice(OCB3, "cache-safe", "ae_modes::Ocb3::<aes16::cache_safe::Aes128, U12, TAG>::new(&key)").cache_safe().not_on_avr(),
    choice(OCB3, "compact", "ae_modes::Ocb3::<aes16::compact::Aes128, U12, TAG>::new(&key)"),
    choice(OCB3, "accelerator", "ae_modes::Ocb3::<_, U12, TAG>::from(unit.aes128(&key))").cache_safe(),
    choice(EAX, "", "ae_modes::Eax::<aes16::Aes128Enc, U16, TAG>::new(&key)"),
    choice(EAX, "cache-safe", "ae_modes::Eax::<aes16::cache_safe::Aes128Enc, U16, TAG>::new(&key)").cache_safe().not_on_avr(),
    choice(EAX, "accelerator", "ae_modes::Eax::<_, U16, TAG>::from(unit.aes128(&key))").cache_safe(),
    choice(ASCON, "", "ascon16::AsconAead::<TAG>::new(&key)").cache_safe(),
];

const CRATES: [&str; 1] = ["aes16"];

/// The boards that have an accelerator: its PAC, and its field of `Peripherals`.
const ACCELERATORS: [(&str, Accelerator); 3] = [
    (
        "cc430",
        Accelerator {
            pac: "cc430f5137",
            peripheral: "aes_accelerator",
            steal: "steal",
        },
    ),
    (
        "fr5969",
        Accelerator {
            pac: "msp430fr5969",
            peripheral: "aes_accelerator",
            steal: "steal_aes256",
        },
    ),
    (
        "fr5994",
        Accelerator {
            pac: "msp430fr5994",
            peripheral: "aes256",
            steal: "steal_aes256",
        },
    ),
];

#[derive(Clone, Copy)]
pub struct Accelerator {
    pac: &'static str,
    pub peripheral: &'static str,
    /// The function that gives it without a PAC.
    pub steal: &'static str,
}

impl Accelerator {
    fn of(board: &Board) -> Option<Self> {
        let found = ACCELERATORS
            .into_iter()
            .find(|(name, _)| *name == board.name);
        found.map(|(_, accelerator)| accelerator)
    }
}

/// An authenticated encryption algorithm, whatever implements it.
struct Algorithm {
    name: &'static str,
    nonce: usize,
    /// Completes a case on the host, for each size of tag that is offered.
    answers: &'static [(usize, Answer)],
}

type Answer = fn(Case) -> Case;

macro_rules! algorithm {
    ($name:literal, nonce: $nonce:literal, tags: [$($tag:ident),+], $twin:ty) => {
        &Algorithm {
            name: $name,
            nonce: $nonce,
            answers: &[$({
                type Tag = $tag;
                (size_of::<ae_modes::Tag<$twin>>(), Case::answered_by::<Aead<$twin>>)
            }),+],
        }
    };
}

const CCM: &Algorithm = algorithm!("AES-CCM", nonce: 13, tags: [U4, U6, U8, U10, U12, U14, U16], ae_modes::Ccm<aes16::Aes128, Tag, U13>);
// GCM's short tags are weaker than their length.
const GCM: &Algorithm =
    algorithm!("AES-GCM", nonce: 12, tags: [U12, U14, U16], ae_modes::Gcm<aes16::Aes128, U12, Tag>);
const OCB3: &Algorithm = algorithm!("AES-OCB3", nonce: 12, tags: [U4, U6, U8, U10, U12, U14, U16], ae_modes::Ocb3<aes16::Aes128, U12, Tag>);
const EAX: &Algorithm = algorithm!("AES-EAX", nonce: 16, tags: [U4, U6, U8, U10, U12, U14, U16], ae_modes::Eax<aes16::Aes128, U16, Tag>);
const ASCON: &Algorithm = algorithm!("Ascon-AEAD128", nonce: 16, tags: [U4, U6, U8, U10, U12, U14, U16], ascon16::AsconAead<Tag>);

pub struct Choice {
    algorithm: &'static Algorithm,
    variant: &'static str,
    expression: &'static str,
    is_for_avr: bool,
    is_cache_safe: bool,
}

const fn choice(
    algorithm: &'static Algorithm,
    variant: &'static str,
    expression: &'static str,
) -> Choice {
    Choice {
        algorithm,
        variant,
        expression,
        is_for_avr: true,
        is_cache_safe: false,
    }
}

/// A choice, made definite for a board and a size of tag.
#[derive(Clone)]
pub struct Recipe {
    pub title: String,
    algorithm: &'static str,
    pub nonce: usize,
    pub tag: usize,
    pub answer: Answer,
    /// What builds it from `key`.
    pub expression: String,
    pub accelerator: Option<Accelerator>,
}

impl Choice {
    /// For a type that on AVR is the same as another choice's.
    const fn not_on_avr(self) -> Self {
        Self {
            is_for_avr: false,
            ..self
        }
    }

    /// For one whose time is constant behind FRAM's cache. A board with FRAM is offered no other.
    const fn cache_safe(self) -> Self {
        Self {
            is_cache_safe: true,
            ..self
        }
    }

    /// `None` if it is not for this board, or it has no such tag.
    pub fn recipe(&self, board: &Board, tag: usize) -> Option<Recipe> {
        let Self {
            algorithm,
            variant,
            expression,
            is_for_avr,
            is_cache_safe,
        } = self;
        let &(_, answer) = algorithm.answers.iter().find(|(size, _)| *size == tag)?;
        if !is_for_avr && board.cpu() == Cpu::Avr {
            return None;
        }
        if !is_cache_safe && board.has_fram() {
            return None;
        }
        let accelerator = if expression.contains("unit.") {
            Some(Accelerator::of(board)?)
        } else {
            None
        };
        (tag == 16 || expression.contains("TAG")).then(|| Recipe {
            title: format!("{}, {variant}", algorithm.name)
                .trim_end_matches(", ")
                .into(),
            algorithm: algorithm.name,
            nonce: algorithm.nonce,
            tag,
            answer,
            expression: expression.replace("TAG", &format!("U{tag}")),
            accelerator,
        })
    }
}

impl Recipe {
    pub const SEAL: &str =
        "let tag = aead.encrypt_inout_detached(&nonce, header, (&mut message[..]).into())?;";
    pub const OPEN: &str =
        "aead.decrypt_inout_detached(&nonce, header, (&mut message[..]).into(), &tag)?;";

    pub fn is_ccm(&self) -> bool {
        self.algorithm == CCM.name
    }

    pub fn has_constant_key(&self) -> bool {
        self.expression.contains("KEY")
    }

    /// The crate that gives the traits.
    fn front_crate(&self) -> &'static str {
        if self.algorithm == ASCON.name {
            "ascon16"
        } else {
            "ae-modes"
        }
    }

    /// The arguments of each `cargo add`.
    pub fn dependencies(&self) -> Vec<String> {
        let named = CRATES
            .into_iter()
            .filter(|name| self.expression.contains(&format!("{name}::")));
        let hal = self
            .accelerator
            .map(|unit| format!("hal-cc430-aes --features {}", unit.pac));
        [self.front_crate()]
            .into_iter()
            .chain(named)
            .map(String::from)
            .chain(hal)
            .collect()
    }

    /// The lines that end with `aead` built.
    pub fn set_up(&self) -> String {
        // The modes have a `new` of their own.
        let key_init = if self.expression.starts_with("aes16::") || self.algorithm == ASCON.name {
            ", KeyInit"
        } else {
            ""
        };
        let consts = if self.expression.contains(", U") || self.expression.contains("<U") {
            ", consts::*"
        } else {
            ""
        };
        let unit = self.accelerator.map_or(String::new(), |unit| {
            format!(
                "let mut unit = hal_cc430_aes::Accelerator::from(peripherals.{});\n",
                unit.peripheral
            )
        });
        format!(
            "use {}::{{AeadInOut{key_init}{consts}}};\n{unit}let aead = {};",
            self.front_crate().replace('-', "_"),
            self.expression
        )
    }
}
