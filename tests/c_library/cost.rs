//! The functions for pieces, beside Rust. The catalog cannot hold them to twins, as Rust's pieces do not work in place.

use fastrand::Rng;

use xtask::case::Case;
use xtask::catalog::{ENTRIES, Entry};
use xtask::measure::{self, Figures, Firmware, over_c_margins};
use xtask::target::{AVR, MSP430, Target};
use xtask::{entry, setup};

fn named(name: &str) -> &'static Entry {
    ENTRIES.iter().find(|entry| entry.name == name).unwrap()
}

fn figures_at_4_kib(entry: &Entry, target: &'static Target) -> Figures {
    let rng = &mut Rng::with_seed(1);
    let key = Case::random(&entry.shape, rng, 0, 0).key;
    let mut figures = measure::packet(entry, target, &entry.packet(&key, rng, 0, 4096)).unwrap();
    for direction in ["encrypt", "decrypt"] {
        figures.insert(format!("{direction}-4096"), figures[direction]);
    }
    figures
}

/// The cycles for a piece of 4 KiB are held to the whole-packet call's, and the ROM to that of Rust's pieces.
/// Ascon's kernel takes only whole packets, so its cycles too are held to Rust's pieces.
#[test]
fn pieces_take_little_more_than_in_rust() {
    #[rustfmt::skip]
    let rows = [
        ("ctr128", entry!("ctr-pieces", interfaces::CtrPieces<aes16::Aes128Enc, 20>)),
        ("cmac", entry!("cmac-pieces", interfaces::CmacPieces<ae_modes::Cmac<aes16::Aes128Enc>>)),
        ("ccm-tag8", entry!("ccm-pieces", interfaces::CcmPieces<ae_modes::Ccm<aes16::Aes128Enc, U8, U13>, true>)),
        ("gcm", entry!("gcm-pieces", interfaces::ModePieces<ae_modes::Gcm<aes16::Aes128Enc>, true>)),
        ("ascon-aead128-pieces", entry!("ascon-pieces", interfaces::AsconPieces<ascon16::AsconAead128, true>)),
    ];
    setup::targets([MSP430, AVR]).unwrap();
    let mut overruns = Vec::new();
    for (whole, rust) in rows {
        // As a peer, it may keep its window in a static.
        let rust = rust.peer();
        let (whole, listed) = (named(whole), named(&format!("c-{}", rust.name)));
        let c = Entry {
            is_in_c: true,
            answer: Box::new(&*whole.answer),
            ..Entry::without_twin(
                format!("{}-4096", listed.name),
                format!(
                    "#define PIECE 4096\n#define RESTORE(...) C16_FORGED\n{}",
                    listed.source
                ),
                listed.shape,
            )
            .unlisted()
        };
        // Rust's CMAC is little but the mode itself, so C's dispatch and its check of tags are all extra.
        let further_rom = if rust.name == "cmac-pieces" {
            [100, 180]
        } else {
            [0, 0]
        };
        for (target, further_rom) in [MSP430, AVR].into_iter().zip(further_rom) {
            let mut allowed = figures_at_4_kib(whole, target);
            let sizes = Firmware::build(&rust, target).unwrap().sizes().unwrap();
            allowed.extend(
                sizes
                    .into_iter()
                    .map(|(name, bytes)| (name, bytes + f64::from(further_rom))),
            );
            let ours = figures_at_4_kib(&c, target);
            overruns.extend(
                over_c_margins(&ours, &allowed)
                    .map(|excess| format!("{} on {}: {excess}", listed.name, target.name)),
            );
        }
    }
    assert!(overruns.is_empty(), "{overruns:#?}");
}
