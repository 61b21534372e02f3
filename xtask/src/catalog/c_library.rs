//! The C library: each mode over each kind of AES, Ascon, and SHA-256.

use super::aes::FIPS_197;
use super::modes::{CTR_VECTOR, wide_counter_carries};
use super::sha256::{FIPS_180_4, RFC_4231, RFC_5869};
use super::{Entry, ascon::DIGEST};
use crate::target::{AVR, CC430, FR5969, MSP430, Target};

/// SP 800-38A, F.2.1.
const CBC_VECTOR: &str = "
    Key = 2b7e151628aed2a6abf7158809cf4f3c
    IV = 000102030405060708090a0b0c0d0e0f
    PT = 6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51
    CT = 7649abac8119b246cee98e9b12e9197d5086cb9b507219ee95db113a917678b2
";

/// A kind of AES with one length of key.
struct Kind {
    /// What its entries' names start with.
    name: &'static str,
    /// What its functions start with, and its context of GCM.
    prefix: &'static str,
    /// Its contexts that encrypt and decrypt.
    contexts: [&'static str; 2],
    /// What their `_init` takes after the context.
    key: &'static str,
    targets: &'static [&'static Target],
}

const AES128: Kind = Kind {
    name: "c",
    prefix: "c16",
    contexts: ["c16_aes128", "c16_aes128_dec"],
    key: "key",
    targets: &[MSP430, AVR],
};

macro_rules! kinds {
    ($($kind:ident = $name:literal $prefix:literal $inverse:literal, $key:literal, $targets:expr;)+) => {$(
        const $kind: Kind = Kind {
            name: $name,
            prefix: $prefix,
            contexts: [$prefix, concat!($prefix, $inverse)],
            key: $key,
            targets: $targets,
        };
    )+};
}

kinds! {
    ANY128 = "c-any128" "c16_aes" "_dec", "key, 16", AES128.targets;
    ANY192 = "c-any192" "c16_aes" "_dec", "key, 24", AES128.targets;
    ANY256 = "c-any256" "c16_aes" "_dec", "key, 32", AES128.targets;
    COMPACT128 = "c-compact128" "c16_compact128" "_dec", "key", AES128.targets;
    COMPACT192 = "c-compact192" "c16_compact192" "_dec", "key", AES128.targets;
    COMPACT256 = "c-compact256" "c16_compact256" "_dec", "key", AES128.targets;
    CACHE_SAFE128 = "c-cache-safe128" "c16_cache_safe128" "_dec", "key", &[MSP430];
    CACHE_SAFE192 = "c-cache-safe192" "c16_cache_safe192" "_dec", "key", &[MSP430];
    CACHE_SAFE256 = "c-cache-safe256" "c16_cache_safe256" "_dec", "key", &[MSP430];
    ACCELERATOR = "c-accelerator128" "c16_accelerator128" "", "key", &[CC430];
    ACCELERATOR256 = "c-accelerator256" "c16_accelerator256" "", "key", &[FR5969];
}

impl Kind {
    /// An entry with these contexts, as `s->a` and `s->b`. In its code, `@` stands for the prefix.
    fn entry(&self, like: Entry, contexts: &[&str], code: Code) -> Entry {
        let (mut state, mut set_up) = (String::new(), String::new());
        for (context, name) in contexts.iter().zip(["a", "b"]) {
            state += &format!("{context} {name}; ");
            set_up += &format!("{context}_init(&s->{name}, {}); ", self.key);
        }
        let named = |code: &str| code.replace('@', self.prefix);
        let name = format!("{}-{}", self.name, like.name);
        Entry { name, ..like }
            .in_c(
                &(state + code.state),
                &named(&(set_up + code.set_up)),
                &named(&code.seal),
                code.open.as_deref().map(named).as_deref(),
            )
            .on(self.targets)
    }

    /// An entry with the one context that its mode takes.
    fn keyed(&self, like: Entry, code: Code) -> Entry {
        let gcm = format!("{}_gcm", self.prefix);
        let context = if like.name.starts_with("gcm") {
            &gcm
        } else {
            self.contexts[0]
        };
        self.entry(like, &[context], code)
    }

    /// `mode` has `*` for the direction.
    fn packet(&self, like: Entry, mode: &str) -> Entry {
        let arguments = format!("(&s->a, PACKET({}, {}))", like.shape.nonce, like.shape.tag);
        let [seal, open] = ["seal", "open"]
            .map(|direction| format!("@_{}{arguments}", mode.replace('*', direction)));
        self.keyed(like, Code::both(&seal, &open))
    }

    /// CCM or GCM in pieces.
    fn pieces(&self, like: Entry) -> Entry {
        let (nonce, tag) = (like.shape.nonce, like.shape.tag);
        let start = if like.name.starts_with("ccm") {
            format!("@_ccm_start(&s->pieces, &s->a, x->nonce, {nonce}, x->ad_len, len, {tag})")
        } else {
            format!("@_gcm_start(&s->pieces, &s->a, x->nonce, {nonce}, {tag})")
        };
        self.keyed(like, Code::aead_pieces(&start, tag))
    }
}

/// An entry's C, beyond its keys. `firmware/probes.c` says what the parts are.
#[derive(Default)]
struct Code {
    state: &'static str,
    set_up: &'static str,
    seal: String,
    open: Option<String>,
}

impl Code {
    fn one_way(seal: &str) -> Self {
        Self {
            seal: seal.into(),
            ..Self::default()
        }
    }

    fn both(seal: &str, open: &str) -> Self {
        Self {
            open: Some(open.into()),
            ..Self::one_way(seal)
        }
    }

    fn ctr_pieces() -> Self {
        let crypt =
            "(@_ctr_start(&s->pieces, &s->a, x->nonce), ctr_update_all(&s->pieces, data, len))";
        Self {
            state: "c16_ctr_pieces pieces;",
            ..Self::both(crypt, crypt)
        }
    }

    fn cmac_pieces() -> Self {
        let [seal, open] = ["finish", "finish_verify"]
            .map(|end| format!("(cmac_update_all(&s->pieces, x->ad, x->ad_len), c16_cmac_{end}(&s->pieces, x->tag, 16))"));
        Self {
            state: "c16_cmac_pieces pieces;",
            set_up: "@_cmac_start(&s->pieces, &s->a)",
            ..Self::both(&seal, &open)
        }
    }

    fn aead_pieces(start: &str, tag: usize) -> Self {
        let start = format!("{start}, c16_aead_authenticate(&s->pieces, x->ad, x->ad_len)");
        let pass = |crypt, end| {
            format!(
                "({start}, aead_{crypt}_all(&s->pieces, data, len), c16_aead_{end}(&s->pieces, x->tag, {tag}))"
            )
        };
        let undo = format!("RESTORE({start}, c16_aead_encrypt(&s->pieces, data, len))");
        let open = format!(
            "({} ? {undo} : C16_OK)",
            pass("decrypt_unverified", "verify")
        );
        Self {
            state: "c16_aead_pieces pieces;",
            ..Self::both(&pass("encrypt", "finish"), &open)
        }
    }
}

macro_rules! block {
    ($kind:ident, $aes:ident) => {
        $kind
            .entry(
                entry!("block", Block<aes16::$aes>),
                &$kind.contexts,
                Code::both(
                    "@_encrypt_block(&s->a, data)",
                    "@_decrypt_block(&s->b, data)",
                ),
            )
            .answers(FIPS_197)
    };
}

/// Every mode of one kind.
macro_rules! modes {
    ($kind:ident, $aes:ident) => {{
        let ctr = "@_ctr(&s->a, x->nonce, data, len)";
        let cmac = Code::both("@_cmac(&s->a, x->ad, x->ad_len, x->tag, 16)", "@_cmac_verify(&s->a, x->ad, x->ad_len, x->tag, 16)");
        let cbc = Code::both("@_cbc_encrypt(&s->a, x->nonce, data, len & ~15u)", "@_cbc_decrypt(&s->b, x->nonce, data, len & ~15u)");
        [
            block!($kind, $aes),
            $kind.entry(entry!("cbc", protocols::Cbc<aes16::$aes>), &$kind.contexts, cbc),
            $kind.packet(entry!("ccm", Aead<ae_modes::Ccm<aes16::$aes, U8, U13>>), "ccm_*"),
            $kind.packet(entry!("ccm-star", modes::Star<ae_modes::CcmStar<aes16::$aes>, 8>), "ccm_star_*"),
            $kind.packet(entry!("ccm-star-tag0", modes::Star<ae_modes::CcmStar<aes16::$aes>, 0>), "ccm_star_*"),
            $kind.packet(entry!("gcm", Aead<ae_modes::Gcm<aes16::$aes>>), "gcm_*"),
            $kind.packet(entry!("gcm-nonce1", Aead<ae_modes::Gcm<aes16::$aes, U1, U12>>), "gcm_*_any_nonce"),
            $kind.keyed(entry!("ctr", modes::Stream<aes16::$aes, U16>), Code::both(ctr, ctr)).cases(wide_counter_carries),
            $kind.keyed(entry!("cmac", modes::CmacTags<ae_modes::Cmac<aes16::$aes>>), cmac),
            $kind.entry(entry!("cbc-pkcs7", modes::PaddedCbc<aes16::$aes>), &$kind.contexts, Code::one_way("PADDED_CBC(@)")),
            $kind.keyed(entry!("ctr-pieces", modes::Stream<aes16::$aes, U16>), Code::ctr_pieces()).cases(wide_counter_carries),
            $kind.keyed(entry!("cmac-pieces", modes::CmacTags<ae_modes::Cmac<aes16::$aes>>), Code::cmac_pieces()),
            $kind.pieces(entry!("ccm-pieces", Aead<ae_modes::Ccm<aes16::$aes, U8, U13>>)),
            $kind.pieces(entry!("gcm-pieces", Aead<ae_modes::Gcm<aes16::$aes>>)),
        ]
    }};
}

/// The measured entries, each with the Rust entry that does the same.
const TWINS: &[(&str, &str)] = &[
    ("c-block", "aes128"),
    ("c-ccm", "ccm-tag8"),
    ("c-ccm-star", "ccm-star-tag8"),
    ("c-gcm", "gcm"),
    ("c-ctr", "ctr128"),
    ("c-cmac", "cmac"),
    ("c-cbc", "cbc"),
    ("c-cbc-pkcs7", "cbc-pkcs7"),
    ("c-any128-ccm", "ccm-any"),
    ("c-any128-gcm-any", "gcm-any"),
    ("c-compact128-ccm", "ccm-compact"),
    ("c-compact128-gcm", "gcm-compact"),
    ("c-compact128-ctr", "ctr-compact"),
    ("c-compact128-cmac", "cmac-compact"),
    ("c-cache-safe128-block", "aes128-cache-safe"),
    ("c-cache-safe128-ccm-tag16", "ccm-cache-safe"),
    ("c-cache-safe128-gcm", "gcm-cache-safe"),
    ("c-accelerator128-ccm", "cc430-ccm-tag8"),
    ("c-accelerator128-gcm", "cc430-gcm"),
    ("c-accelerator128-ctr", "cc430-ctr128"),
    ("c-accelerator128-cmac", "cc430-cmac"),
    ("c-ascon", "ascon-aead128"),
    ("c-ascon-hash", "ascon-hash256-reset"),
    ("c-sha256", "sha256-reset"),
    ("c-hmac-sha256", "hmac-sha256"),
    ("c-hkdf-sha256", "hkdf-sha256"),
];

pub(super) fn entries() -> Vec<Entry> {
    let short_keys = [
        modes!(AES128, Aes128),
        modes!(COMPACT128, Aes128),
        modes!(CACHE_SAFE128, Aes128).map(Entry::cache_safe),
        modes!(ACCELERATOR, Aes128).map(Entry::cache_safe),
    ];
    let long_keys = [
        modes!(ANY256, Aes256),
        modes!(COMPACT192, Aes192),
        modes!(COMPACT256, Aes256),
        modes!(CACHE_SAFE256, Aes256).map(Entry::cache_safe),
        modes!(ACCELERATOR256, Aes256).map(Entry::cache_safe),
    ];
    let others = [
        // Its check of the padding does not take constant time.
        entry!("cbc-pkcs7", modes::PaddedCbc<aes16::Aes128>)
            .peer()
            .on(AES128.targets),
        block!(ANY128, Aes128),
        block!(ANY192, Aes192),
        block!(CACHE_SAFE192, Aes192).cache_safe(),
        CACHE_SAFE128
            .packet(
                entry!("ccm-tag16", Aead<ae_modes::Ccm<aes16::Aes128, U16, U13>>),
                "ccm_*",
            )
            .cache_safe(),
        ANY128
            .packet(
                entry!("ccm", Aead<ae_modes::Ccm<aes16::Aes128, U8, U13>>),
                "ccm_*",
            )
            // These budgets leave no room for a copy of the key state, which `_init` is close to making.
            .budget(MSP430, &[("ram", 420)])
            .budget(AVR, &[("ram", 400)]),
        ANY128
            .packet(
                entry!("gcm-any", Aead<ae_modes::Gcm<aes16::Aes128>>),
                "gcm_*_any_nonce",
            )
            .budget(MSP430, &[("ram", 970)])
            .budget(AVR, &[("ram", 940)]),
        AES128
            .packet(
                entry!("ccm-nonce7", Aead<ae_modes::Ccm<aes16::Aes128, U4, U7>>),
                "ccm_*",
            )
            .vectors("aes-ccm.txt"),
        ANY256
            .packet(
                entry!("ccm-nonce12", Aead<ae_modes::Ccm<aes16::Aes256, U16, U12>>),
                "ccm_*",
            )
            .vectors("aes-ccm.txt"),
    ];
    let entries = short_keys.into_iter().flatten().map(with_known_answers);
    let entries = entries
        .chain(long_keys.into_iter().flatten())
        .chain(others)
        .chain(ascon())
        .chain(sha256());
    let measure = |entry: Entry| match TWINS.iter().find(|(name, _)| *name == entry.name) {
        Some((_, twin)) => entry.near(twin),
        None => entry,
    };
    entries.map(measure).collect()
}

fn with_known_answers(entry: Entry) -> Entry {
    match entry.name.trim_end_matches("-pieces").rsplit('-').next() {
        Some("ccm" | "star") => entry.vectors("aes-ccm.txt"),
        Some("gcm" | "nonce1") => entry.vectors("aes-gcm.txt"),
        Some("cmac") => entry.vectors("aes-cmac.txt"),
        Some("cbc") => entry.answers(CBC_VECTOR),
        Some("ctr") => entry.answers(CTR_VECTOR),
        _ => entry,
    }
}

fn ascon() -> [Entry; 4] {
    let keyed = |entry: Entry, code: Code| {
        let state = format!("c16_ascon key; {}", code.state);
        entry.in_c(
            &state,
            "c16_ascon_init(&s->key, key)",
            &code.seal,
            code.open.as_deref(),
        )
    };
    let whole = |entry: Entry| {
        let [seal, open] = ["seal", "open"]
            .map(|name| format!("c16_ascon_{name}(&s->key, PACKET(16, {}))", entry.shape.tag));
        keyed(entry, Code::both(&seal, &open))
    };
    let pieces = Code::aead_pieces("c16_ascon_start(&s->pieces, &s->key, x->nonce, 16, 16)", 16);
    [
        whole(entry!("c-ascon", Aead<ascon16::AsconAead128>)).vectors("ascon.txt"),
        whole(entry!("c-ascon-tag5", Aead<ascon16::AsconAead<U5>>)),
        keyed(
            entry!("c-ascon-pieces", Aead<ascon16::AsconAead128>),
            pieces,
        )
        .vectors("ascon.txt"),
        hash(
            entry!("c-ascon-hash", hashes::Hash<ascon16::AsconHash256>),
            "c16_ascon_hash",
        )
        .answers(DIGEST),
    ]
    .map(|entry| entry.on(&[MSP430, AVR]).cache_safe())
}

fn hash(like: Entry, context: &str) -> Entry {
    like.in_c(
        &format!("{context} hash;"),
        &format!("{context}_init(&s->hash)"),
        &format!(
            "({context}_update(&s->hash, x->ad, x->ad_len), {context}_finish(&s->hash, x->tag))"
        ),
        None,
    )
}

fn sha256() -> [Entry; 3] {
    let [seal, open] = ["finish", "finish_verify"].map(|end| {
        format!("(c16_hmac_sha256_update(&s->hmac, x->ad, x->ad_len), c16_hmac_sha256_{end}(&s->hmac, x->tag, 32))")
    });
    [
        hash(
            entry!("c-sha256", hashes::Hash<sha256_16::Sha256>),
            "c16_sha256",
        )
        .answers(FIPS_180_4),
        entry!("c-hmac-sha256", sha256::Hmac)
            .in_c(
                "c16_hmac_sha256 hmac;",
                "c16_hmac_sha256_init(&s->hmac, key, 32)",
                &seal,
                Some(&open),
            )
            .answers(RFC_4231),
        entry!("c-hkdf-sha256", sha256::Hkdf)
            .in_c(
                "c16_hkdf_sha256 hkdf;",
                "c16_hkdf_sha256_init(&s->hkdf, NULL, 0, key, 22)",
                "c16_hkdf_sha256_expand(&s->hkdf, x->ad, x->ad_len, x->tag, 42)",
                None,
            )
            .answers(RFC_5869),
    ]
    .map(|entry| entry.on(&[MSP430, AVR]).cache_safe())
}
