//! What `cargo xtask choose` may recommend. Nothing broken or experimental belongs here.

use super::Entry;
use crate::examples::Board;
use crate::target::{CC430, FR5969};

/// An authenticated mode over a cipher, and how to use it.
pub(crate) struct Choice {
    pub(crate) title: &'static str,
    pub(crate) entry: Entry,
    /// The type as a user writes it.
    code: String,
    accelerated: bool,
}

macro_rules! software {
    ($title:literal, $type:ty) => {
        Choice::new($title, entry!("", Aead<$type>), stringify!($type), false)
    };
}

/// The modes over the accelerator's cipher, each with a 16-byte tag.
macro_rules! accelerated {
    ($cipher:ty) => {
        accelerated!($cipher:
            "AES-CCM, accelerator" Ccm<U16, U13>; "AES-GCM, accelerator" Gcm<>;
            "AES-OCB3, accelerator" Ocb3<>; "AES-EAX, accelerator" Eax<>;
        )
    };
    ($cipher:ty: $($title:literal $mode:ident<$($size:ident),*>;)+) => {
        vec![$(Choice::new(
            $title,
            entry!("", Aead<accelerator::Over<$cipher, ae_modes::$mode<$cipher $(, $size)*>>>, like Aead<ae_modes::$mode<aes16::Aes128 $(, $size)*>>),
            stringify!(ae_modes::$mode<_ $(, $size)*>),
            true,
        )),+]
    };
}

/// All have 128-bit keys and 16-byte tags, so that they compare fairly.
pub(crate) fn for_board(board: &Board) -> Vec<Choice> {
    let mut choices = vec![
        software!("AES-CCM", ae_modes::Ccm<aes16::Aes128Enc, U16, U13>),
        software!("AES-GCM", ae_modes::Gcm<aes16::Aes128Enc>),
        software!("AES-OCB3", ae_modes::Ocb3<aes16::Aes128>),
        software!("AES-EAX", ae_modes::Eax<aes16::Aes128Enc>),
        software!("AES-CCM, compact", ae_modes::Ccm<aes16::compact::Aes128Enc, U16, U13>),
        software!(
            "AES-GCM, compact",
            ae_modes::SmallGcm<aes16::compact::Aes128Enc>
        ),
        software!("AES-OCB3, compact", ae_modes::Ocb3<aes16::compact::Aes128>),
        software!("AES-CCM, tiny", ae_modes::Ccm<aes16::tiny::Aes128Enc, U16, U13>),
        software!("AES-GCM, tiny", aes16::tiny::Aes128Gcm),
        software!("AES-GCM, tiny with a table", aes16::tiny::table::Aes128Gcm),
    ];
    if board.target == CC430 {
        choices.extend(accelerated!(accelerator::Cc430Aes));
    } else if board.target == FR5969 {
        choices.extend(accelerated!(accelerator::FrAes128));
    }
    choices
}

impl Choice {
    fn new(title: &'static str, entry: Entry, code: &str, accelerated: bool) -> Self {
        let name = format!(
            "choice-{}",
            title.to_lowercase().replace(", ", "-").replace(' ', "-")
        );
        let code = code
            .split_whitespace()
            .collect::<String>()
            .replace(',', ", ");
        Self {
            title,
            entry: Entry { name, ..entry },
            code,
            accelerated,
        }
    }

    /// The expression that builds it from `key`.
    pub(crate) fn constructor(&self) -> String {
        let path = self.code.replacen('<', "::<", 1);
        if self.accelerated {
            format!("{path}::from(unit.aes128(&key))")
        } else {
            format!("{path}::new(&key)")
        }
    }

    pub(crate) fn lines_to_paste(&self, board: &Board, url: &str) -> String {
        let (dependency, unit) = match (self.accelerated, board.name) {
            (false, _) => ("aes16".into(), String::new()),
            (true, name) => {
                let (pac, peripheral) = match name {
                    "cc430" => ("cc430f5137", "aes_accelerator"),
                    "fr5969" => ("msp430fr5969", "aes_accelerator"),
                    _ => ("msp430fr5994", "aes256"),
                };
                (
                    format!("hal-cc430-aes --features {pac}"),
                    format!(
                        "let mut unit = hal_cc430_aes::Accelerator::from(peripherals.{peripheral});\n"
                    ),
                )
            }
        };
        format!(
            "cargo add --git {url} ae-modes\ncargo add --git {url} {dependency}\n\n\
             use ae_modes::{{AeadInOut, KeyInit, consts::*}};\n\
             {unit}let aead = {};\n\
             let tag = aead.encrypt_inout_detached(&nonce, header, message.as_mut_slice().into())?;\n",
            self.constructor()
        )
    }
}
