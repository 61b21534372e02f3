//! One algorithm's place in the benchmarks, the target tests and the constant-time check.

use cipher16_benches::{Length, Shape, Subject, Verdict};
use cipher16_vectors::Record;
use fastrand::Rng;

use crate::case::{Case, Directions};
use crate::target::{self, Target};

/// An [`Entry`] from a name and a `Subject`, written with the names of `cipher16_benches::prelude`.
///
/// A subject that cannot run on the host names one that gives the same answers: `entry!("x", A, like B)`.
#[macro_export]
macro_rules! entry {
    ($name:expr, $subject:ty) => {
        $crate::entry!($name, $subject, like $subject)
    };
    ($name:expr, $subject:ty, like $twin:ty) => {{
        #[allow(unused_imports)]
        use cipher16_benches::prelude::*;
        $crate::catalog::Entry::new::<$twin>($name, stringify!($subject))
    }};
}

/// What an entry is there for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Measured, and tested in every build.
    Product,
    /// Measured, and tested in the measured build.
    Variant,
    /// Tested in the measured build.
    Unlisted,
    /// Measured. It is not ours, so it may be wrong or fail to link.
    Peer,
}

pub struct Entry {
    pub name: String,
    pub family: &'static str,
    /// The subject, as source.
    pub source: String,
    pub is_in_c: bool,
    /// The Rust entry whose figures this one in C must stay near.
    pub rust_twin: Option<&'static str>,
    pub shape: Shape,
    pub fallible: bool,
    pub role: Role,
    /// Completes a case on the host.
    pub answer: Box<dyn Fn(Case) -> Case + Send + Sync>,
    /// The key that is built into the firmware, if one is.
    pub constant_key: Option<&'static [u8]>,
    pub measured_on: Vec<&'static Target>,
    pub also_tested_on: Vec<&'static Target>,
    pub budgets: Vec<(&'static Target, &'static str, u32)>,
    pub known_answers: Vec<KnownAnswers>,
    pub special_cases: Vec<fn(&Shape) -> Vec<Case>>,
    pub every_length: bool,
    /// Whether it must leave no secret behind with `zeroize`.
    pub wipes: bool,
    /// Whether it uses a peripheral, which mspdebug's simulator lacks.
    pub uses_peripheral: bool,
    /// Whether an unoptimised build fits the simulated parts.
    pub fits_unoptimised: bool,
    /// Whether it is tested in that build, whatever its role.
    pub needs_unoptimised: bool,
    /// Whether its time on the MSP430 must be constant behind the FRAM parts' cache too.
    pub is_cache_safe: bool,
}

/// A set of known answers, read only when it is needed.
pub enum KnownAnswers {
    File(&'static str, Box<dyn Fn(&Record) -> bool + Send + Sync>),
    Text(&'static str),
}

impl Entry {
    pub fn new<Twin: Subject + 'static>(
        name: impl Into<String>,
        source: impl Into<String>,
    ) -> Self {
        Self {
            fallible: Twin::Verdict::FALLIBLE,
            answer: Box::new(Case::answered_by::<Twin>),
            ..Self::without_twin(name.into(), source.into(), Twin::SHAPE)
        }
    }

    /// A mode whose type is put together at run time, so that its cases must bring their own answers.
    pub fn without_twin(name: String, source: String, shape: Shape) -> Self {
        Self {
            name,
            family: "",
            source,
            is_in_c: false,
            rust_twin: None,
            shape,
            fallible: true,
            role: Role::Product,
            answer: Box::new(|case| case),
            constant_key: None,
            measured_on: vec![target::MSP430, target::AVR, target::CORTEX_M0],
            also_tested_on: Vec::new(),
            budgets: Vec::new(),
            known_answers: Vec::new(),
            special_cases: Vec::new(),
            every_length: false,
            wipes: true,
            uses_peripheral: false,
            fits_unoptimised: true,
            needs_unoptimised: false,
            is_cache_safe: false,
        }
    }

    /// Another combination of code that other entries test in every build.
    pub fn variant(self) -> Self {
        Self {
            role: Role::Variant,
            ..self
        }
    }

    /// Like a variant, but without figures: for the sizes that only test vectors use.
    pub fn unlisted(self) -> Self {
        Self {
            role: Role::Unlisted,
            ..self
        }
    }

    /// Has C code over the C library take the subject's place, which still gives the answers.
    /// `firmware/probes.c` says what the parts are.
    pub fn in_c(self, state: &str, set_up: &str, seal: &str, open: Option<&str>) -> Self {
        let mut source =
            format!("#define STATE {state}\n#define SET_UP {set_up}\n#define SEAL {seal}\n");
        source.extend(open.map(|open| format!("#define OPEN {open}\n")));
        Self {
            source,
            is_in_c: true,
            fallible: true,
            wipes: false,
            ..self.unlisted()
        }
    }

    /// Measures an entry in C, and holds it to the figures of this one in Rust.
    pub fn near(self, rust_twin: &'static str) -> Self {
        Self {
            rust_twin: Some(rust_twin),
            ..self.variant()
        }
    }

    /// A variant that is partly other crates' code, or a user's. What `zeroize` leaves is not checked,
    /// so it may need the feature `peers`, which that build lacks.
    pub fn recipe(self) -> Self {
        Self {
            wipes: false,
            ..self.variant()
        }
    }

    /// Someone else's implementation, measured for comparison.
    pub fn peer(self) -> Self {
        Self {
            role: Role::Peer,
            ..self
        }
    }

    /// For a subject that ignores the key it is given, because the compiler built this one in.
    /// Every case is answered with it, and only known answers with that key are run.
    pub fn constant_key(self, key: &'static [u8]) -> Self {
        let answer = self.answer;
        Self {
            answer: Box::new(move |case| {
                answer(Case {
                    key: key.into(),
                    ..case
                })
            }),
            constant_key: Some(key),
            ..self
        }
    }

    /// For a subject that keeps a bare copy of the key itself, which `zeroize` cannot be asked to wipe.
    pub fn keeps_its_key(self) -> Self {
        Self {
            wipes: false,
            ..self
        }
    }

    /// Unlisted, for a subject that is a test of its own. Its buffers hold secrets, which `zeroize` cannot be asked to wipe.
    pub fn scenario(self) -> Self {
        Self {
            wipes: false,
            ..self.unlisted()
        }
    }

    /// For a subject that needs the multiplier or another peripheral. Leaves out the run on mspdebug.
    pub fn uses_peripheral(self) -> Self {
        Self {
            uses_peripheral: true,
            ..self
        }
    }

    /// Claims constant time behind a cache: on the MSP430, no address outside RAM may depend on a secret.
    pub fn cache_safe(self) -> Self {
        Self {
            is_cache_safe: true,
            ..self
        }
    }

    /// Leaves out the debug build.
    pub fn only_optimised(self) -> Self {
        Self {
            fits_unoptimised: false,
            ..self
        }
    }

    /// Adds the debug build, which AVR's compiler may get wrong, for code that no product reaches.
    pub fn unoptimised_too(self) -> Self {
        Self {
            needs_unoptimised: true,
            ..self
        }
    }

    /// Replaces the default targets, which are the roomy MSP430, AVR and Cortex-M0.
    pub fn on(self, targets: &[&'static Target]) -> Self {
        Self {
            measured_on: targets.into(),
            ..self
        }
    }

    /// Tests it on these parts too, with their real memory.
    pub fn fits(mut self, targets: &[&'static Target]) -> Self {
        self.also_tested_on.extend(targets);
        self
    }

    /// Ceilings for figures, named as in `bench --json`.
    pub fn budget(mut self, target: &'static Target, ceilings: &[(&'static str, u32)]) -> Self {
        self.budgets.extend(
            ceilings
                .iter()
                .map(|&(figure, ceiling)| (target, figure, ceiling)),
        );
        self
    }

    /// Runs the records of a file in `../shared/vectors` that have this entry's sizes.
    pub fn vectors(self, file: &'static str) -> Self {
        self.vectors_where(file, |_| true)
    }

    /// The same, for those that the filter accepts.
    pub fn vectors_where(
        mut self,
        file: &'static str,
        filter: impl Fn(&Record) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.known_answers
            .push(KnownAnswers::File(file, Box::new(filter)));
        self
    }

    /// The same, for records given here.
    pub fn answers(mut self, records: &'static str) -> Self {
        self.known_answers.push(KnownAnswers::Text(records));
        self
    }

    /// Adds inputs that random ones would miss. The host answers them.
    pub fn cases(mut self, cases: fn(&Shape) -> Vec<Case>) -> Self {
        self.special_cases.push(cases);
        self
    }

    /// Tests every header and message length from 0 to 300, and the longest buffers that fit.
    pub fn every_length(self) -> Self {
        Self {
            every_length: true,
            ..self
        }
    }

    /// A random packet under `key`, with its answer. A MAC takes the message as its header.
    pub fn packet(&self, key: &[u8], rng: &mut Rng, header: usize, message: usize) -> Case {
        let header = match self.shape.message {
            Length::Exactly(_) => header + message,
            _ => header,
        };
        (self.answer)(Case {
            key: key.into(),
            ..Case::random(&self.shape, rng, header, message)
        })
    }

    /// Whether a figure that takes a build of its own is measured: for the authenticated modes
    /// that are products, and wherever there is a budget whose name begins so.
    pub fn wants(&self, figure: &str, target: &Target) -> bool {
        let is_aead = self.shape.message == Length::Any && self.shape.tag > 0;
        (self.role == Role::Product && is_aead)
            || self
                .budgets
                .iter()
                .any(|(on, name, _)| *on == target && name.starts_with(figure))
    }

    pub fn directions(&self) -> Directions {
        Directions {
            encrypt: self.shape.encrypts,
            decrypt: self.shape.decrypts,
        }
    }

    pub fn is_measured_on(&self, target: &Target) -> bool {
        self.role != Role::Unlisted && self.measured_on.contains(&target)
    }

    pub fn is_tested_on(&self, target: &Target) -> bool {
        self.role != Role::Peer
            && (self.measured_on.contains(&target) || self.also_tested_on.contains(&target))
    }
}
