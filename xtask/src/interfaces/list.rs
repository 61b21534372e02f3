//! The interfaces that are timed, and their budgets.

use std::sync::LazyLock;

use cipher16_benches::interfaces::ADDRESS;

use super::{BUDGET, Form};
use crate::catalog::{ENTRIES, Entry};
use crate::target::{AVR, CC430, Cpu, MSP430, Target};

pub(crate) struct Interface {
    pub(crate) title: String,
    pub(crate) entry: &'static Entry,
    /// The whole-packet call that does the same work.
    pub(crate) whole: &'static Entry,
    pub(super) form: Form,
    pub(crate) excuse: Option<Excuse>,
}

/// Why an interface misses the usual budget, and what it must keep to instead.
pub(crate) struct Excuse {
    msp430: f64,
    avr: f64,
    pub(crate) reason: &'static str,
}

impl Interface {
    fn new(title: impl Into<String>, name: &str, whole: &str, form: Form) -> Self {
        let named = |name| {
            let mut entries = ENTRIES.iter().chain(&*ONLY_TIMED);
            let entry = entries.find(|entry| entry.name == name);
            entry.unwrap_or_else(|| panic!("there is no entry {name}"))
        };
        Self {
            title: title.into(),
            entry: named(name),
            whole: named(whole),
            form,
            excuse: None,
        }
    }

    fn excused(self, [msp430, avr]: [f64; 2], reason: &'static str) -> Self {
        Self {
            excuse: Some(Excuse {
                msp430,
                avr,
                reason,
            }),
            ..self
        }
    }

    pub(super) fn budget(&self, target: &Target) -> f64 {
        match &self.excuse {
            None => BUDGET,
            Some(excuse) if target.cpu == Cpu::Avr => excuse.avr,
            Some(excuse) => excuse.msp430,
        }
    }
}

/// Entries that the catalog has no use for, as other entries test the same code.
static ONLY_TIMED: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    macro_rules! pieces {
        ($name:literal, $subject:ident, $mode:ty) => {
            [
                entry!(concat!($name, "-gathered"), interfaces::$subject<$mode, false>, like Aead<$mode>),
                entry!(concat!($name, "-drained"), interfaces::$subject<$mode, true>, like Aead<$mode>),
            ]
        };
    }
    let aeads = [
        pieces!("ccm", CcmPieces, ae_modes::Ccm<aes16::Aes128Enc, U8, U13>),
        pieces!("gcm", ModePieces, ae_modes::Gcm<aes16::Aes128Enc>),
        pieces!("eax", ModePieces, ae_modes::Eax<aes16::Aes128Enc>),
        pieces!("ocb3", ModePieces, ae_modes::Ocb3<aes16::Aes128>),
        pieces!("ascon", AsconPieces, ascon16::AsconAead128),
    ];
    let others = [
        entry!("ctr-by-20", interfaces::CtrPieces<aes16::Aes128Enc, 20>, like modes::Stream<aes16::Aes128Enc>),
        entry!("ctr-by-64", interfaces::CtrPieces<aes16::Aes128Enc, 64>, like modes::Stream<aes16::Aes128Enc>),
        entry!("cmac-by-20", interfaces::CmacPieces<ae_modes::Cmac<aes16::Aes128Enc>>, like modes::CmacTags<ae_modes::Cmac<aes16::Aes128Enc>>),
        entry!("aes128-blocks", interfaces::EachBlock<aes16::Aes128>),
        entry!(
            "aes-any-blocks",
            interfaces::EachBlock<modes::AnyKey<aes16::AnyAes, U16>>
        ),
        entry!("link-node", interfaces::SleepingNode, like Aead<ae_modes::Ccm<aes16::Aes128Enc, U8, U13>>),
        entry!("link-listener", interfaces::ListeningNode, like Aead<ae_modes::Ccm<aes16::Aes128Enc, U8, U13>>),
        entry!(
            "ccm-tag8-cache-safe",
            Aead<ae_modes::Ccm<aes16::cache_safe::Aes128Enc, U8, U13>>
        ),
        node_in_c(),
    ];
    let entries = aeads.into_iter().flatten().chain(others);
    let accelerated = entry!(
        "cc430-ccm-gathered",
        interfaces::CcmPieces<accelerator::Over<accelerator::Cc430Aes, ae_modes::Ccm<accelerator::Cc430Aes, U8, U13>>, false>,
        like Aead<ae_modes::Ccm<aes16::Aes128Enc, U8, U13>>
    );
    let entries = entries.map(|entry| entry.on(&[MSP430, AVR]));
    entries.chain([accelerated.on(&[CC430])]).collect()
});

fn node_in_c() -> Entry {
    let mut entry = entry!(
        "c-link-node",
        Aead<ae_modes::Ccm<aes16::Aes128Enc, U8, U13>>
    )
    .in_c(
        "c16_node node; cipher aes;",
        "start(&s->node, &s->aes, key)",
        "c16_node_seal(&s->node, data, len)",
        Some("c16_node_open(&s->node, data, len)"),
    );
    entry.source += &format!("#define ADDRESS {ADDRESS}\n{}", include_str!("node.c"));
    entry
}

pub(super) static INTERFACES: LazyLock<Vec<Interface>> = LazyLock::new(|| {
    let mut all = listed();
    all.extend(twins_in_c());
    all
});

const DRAINED: &str = "**Drained modes.** Each piece is copied, and goes through the cipher alone. \
    Counter mode then loses its cache too. Drain less often.";
const ACCELERATOR: &str = "**The accelerator** is so fast that copying and bookkeeping outweigh it, \
    and only whole packets have a kernel that works while it does. Gather the packet first.";
const CTR: &str = "**CTR** in small pieces cannot use its cache of AES's first two rounds, which alone costs 1.2. \
    A block that two pieces share is applied by bytes. Give it 64 bytes or more.";
const PIECES_IN_C: &str = "**CCM and GCM in C's pieces** give every byte back at once, and so pay what CTR in pieces does.";
const CBC: &str =
    "**`cbc`** itself copies each block three or four times by `memcpy`, and XORs it by bytes.";
const CMAC_IN_C: &str = "**`c16_cmac`** and its kin take a bare AES key, so each call spends a block on the subkey that `Cmac` and `c16_cmac_pieces` keep.";

#[rustfmt::skip]
fn listed() -> Vec<Interface> {
    use Form::{Apart, Drained, Frame, InPlace, Padded};
    let row = Interface::new;
    vec![
        row("CCM in pieces", "ccm-gathered", "ccm-tag8", Apart),
        row("GCM in pieces", "gcm-gathered", "gcm", Apart),
        row("EAX in pieces", "eax-gathered", "eax", Apart),
        row("OCB3 in pieces", "ocb3-gathered", "ocb3", Apart),
        row("Ascon in pieces", "ascon-gathered", "ascon-aead128", Apart),
        row("CCM in pieces, accelerator", "cc430-ccm-gathered", "cc430-ccm-tag8", Apart).excused([2.25, BUDGET], ACCELERATOR),
        row("CCM, drained", "ccm-drained", "ccm-tag8", Drained),
        row("GCM, drained", "gcm-drained", "gcm", Drained).excused([1.38, 1.33], DRAINED),
        row("EAX, drained", "eax-drained", "eax", Drained).excused([1.36, 1.38], DRAINED),
        row("OCB3, drained", "ocb3-drained", "ocb3", Drained).excused([1.32, 1.35], DRAINED),
        row("Ascon, drained", "ascon-drained", "ascon-aead128", Drained),
        row("CTR in pieces", "ctr-by-20", "ctr", InPlace).excused([1.52, 1.48], CTR),
        row("CTR in pieces of 64", "ctr-by-64", "ctr", InPlace),
        row("CMAC in pieces", "cmac-by-20", "cmac", InPlace),
        row("`AnyCcm`", "ccm-any", "ccm-tag8", InPlace),
        row("`CcmStar`", "ccm-star-tag8", "ccm-tag8", InPlace),
        row("`AnyGcm`", "gcm-any", "gcm", InPlace),
        row("`AnyAes`", "aes-any-blocks", "aes128-blocks", Padded),
        row("`OldAead`", "old-aead", "ccm-tag8", InPlace),
        row("`OldCipher`, one block", "old-cipher", "aes128", InPlace),
        row("The `cbc` crate", "cbc", "aes128-blocks", Padded).excused([1.48, 1.74], CBC),
        row("The link's `Node`", "link-node", "ccm-tag8", Frame(2)),
        row("The link's `Listener`", "link-listener", "ccm-tag8", Frame(1)),
        row("C: the link's node", "c-link-node", "ccm-tag8-cache-safe", Frame(2)),
        row("C: CCM in pieces", "c-ccm-pieces", "ccm-tag8", InPlace).excused([1.42, 1.39], PIECES_IN_C),
        row("C: GCM in pieces", "c-gcm-pieces", "gcm", InPlace).excused([1.56, 1.41], PIECES_IN_C),
        row("C: Ascon in pieces", "c-ascon-pieces", "ascon-aead128", InPlace),
        row("C: CTR in pieces", "c-ctr-pieces", "ctr128", InPlace).excused([1.57, 1.49], CTR),
        row("C: CMAC in pieces", "c-cmac-pieces", "cmac", InPlace),
    ]
}

/// Each entry in C, beside its twin in Rust.
fn twins_in_c() -> impl Iterator<Item = Interface> {
    ENTRIES.iter().filter_map(|entry| {
        let name = entry.name.as_str();
        let form = if name.ends_with("cbc") {
            Form::Padded
        } else {
            Form::InPlace
        };
        let title = format!("C: {}", name.trim_start_matches("c-"));
        let interface = Interface::new(title, name, entry.rust_twin?, form);
        Some(if name.ends_with("cmac") {
            interface.excused([1.85, 1.6], CMAC_IN_C)
        } else {
            interface
        })
    })
}
