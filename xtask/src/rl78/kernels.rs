//! The kernels, what they may cost, and how a case runs on each.

use anyhow::{Result, ensure};

use super::simulator::{Call, Cost, Library, Memory};
use crate::case::{Case, Direction};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kernel {
    Encrypt,
    Both,
    Gcm,
}

/// Bytes of ROM, bytes of RAM, and the cycles of each of [`Kernel::workloads`].
pub(super) type Figures<'a> = (u32, u32, &'a [u32]);

/// One form of the S-box.
pub(super) struct Variant {
    /// The symbol that selects it.
    pub(super) definition: &'static str,
    /// The ceilings for each of [`Kernel::ALL`].
    pub(super) budgets: [Figures<'static>; 3],
    /// Tables 1, 3 and 4 of Matsui and Murakami. GCM's fixed cost is their modes 0 and 4.
    pub(super) paper: [Figures<'static>; 3],
}

impl Variant {
    pub(super) fn has_table(&self) -> bool {
        self.definition == "TABLE=1"
    }
}

#[rustfmt::skip]
pub(super) const VARIANTS: [Variant; 5] = [
    Variant {
        definition: "UNROLL=1",
        budgets: [(180, 88, &[307_000]), (299, 96, &[311_000, 416_500]), (411, 160, &[643_500, 29_200, 336_500])],
        paper: [(192, 88, &[369_901]), (326, 103, &[374_016, 449_408]), (429, 182, &[741_088 + 40_937, 40_620, 412_608])],
    },
    Variant {
        definition: "UNROLL=2",
        budgets: [(192, 88, &[251_000]), (311, 96, &[255_000, 343_000]), (423, 160, &[531_500, 29_200, 280_500])],
        paper: [(206, 88, &[309_901]), (340, 103, &[314_016, 377_408]), (442, 182, &[621_088 + 40_937, 40_620, 352_608])],
    },
    Variant {
        definition: "UNROLL=4",
        budgets: [(216, 88, &[223_000]), (335, 96, &[227_000, 306_000]), (447, 160, &[475_500, 29_200, 252_500])],
        paper: [(234, 88, &[279_901]), (368, 103, &[284_016, 341_408]), (471, 182, &[561_088 + 40_937, 40_620, 322_592])],
    },
    Variant {
        definition: "UNROLL=8",
        budgets: [(259, 88, &[198_000]), (378, 96, &[201_500, 273_000]), (490, 160, &[425_000, 29_200, 227_500])],
        paper: [(283, 88, &[246_901]), (417, 103, &[251_008, 301_792]), (520, 182, &[495_104 + 40_937, 40_620, 289_600])],
    },
    Variant {
        definition: "TABLE=1",
        budgets: [(388, 78, &[7_600]), (745, 78, &[7_600, 12_950]), (619, 150, &[45_000, 29_200, 37_300])],
        paper: [(399, 78, &[8_704]), (776, 85, &[9_847, 13_634]), (642, 172, &[19_695 + 40_928, 40_640, 51_904])],
    },
];

/// The size of `struct cipher16_gcm`.
const JOB: usize = 46;

/// How the buffers lie, and whether the timer runs.
#[derive(Clone, Copy, Default)]
pub(super) struct Conditions {
    pub(super) odd: bool,
    pub(super) interrupts: bool,
}

impl Kernel {
    pub(super) const ALL: [Self; 3] = [Self::Encrypt, Self::Both, Self::Gcm];

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Encrypt => "Encryption",
            Self::Both => "Both directions",
            Self::Gcm => "GCM",
        }
    }

    pub(super) fn workloads(self) -> &'static [&'static str] {
        match self {
            Self::Encrypt => &["Cycles"],
            Self::Both => &["Encrypt", "Decrypt"],
            Self::Gcm => &["Empty message", "Header block", "Text block"],
        }
    }

    pub(super) fn directions(self) -> &'static [Direction] {
        match self {
            Self::Encrypt => &[Direction::Encrypt],
            Self::Both | Self::Gcm => &[Direction::Encrypt, Direction::Decrypt],
        }
    }

    /// The RAM that the paper counts beside the stack: the key, a block, and any other parameters.
    pub(super) fn parameters(self) -> u32 {
        16 + 16
            + if self == Self::Gcm {
                12 + JOB as u32
            } else {
                0
            }
    }

    /// Runs a case, and checks the answer.
    pub(super) fn run(
        self,
        library: &Library<'_>,
        case: &Case,
        direction: Direction,
        conditions: Conditions,
    ) -> Result<Cost> {
        let Conditions { odd, interrupts } = conditions;
        let (input, expected) = case.texts(direction);
        let memory = &mut Memory::new();
        let key = memory.place(&case.key, odd);
        let text = memory.place(input, odd);

        let cost = if self == Self::Gcm {
            let (nonce, header) = (
                memory.place(&case.nonce, odd),
                memory.place(&case.header, odd),
            );
            let fields = [
                key.address(),
                nonce.address(),
                header.address(),
                case.header.len() as u16,
                text.address(),
                input.len() as u16,
            ];
            let mut job = [0x5a; JOB];
            job[32..44].copy_from_slice(fields.map(u16::to_le_bytes).as_flattened());
            let job = memory.place(&job, false);
            let (tag, scratch, counter) = (job.part(0..16), job.part(16..32), job.part(44..46));
            let mut steps = [
                ("cipher16_gcm_crypt", text.clone()),
                ("cipher16_gcm_tag", tag.clone()),
            ];
            if direction == Direction::Decrypt {
                steps.reverse();
            }
            let mut total = Cost::default();
            for (function, output) in steps {
                let outputs = &[output, scratch.clone(), counter.clone()];
                let cost = library.call(
                    &Call {
                        function,
                        arguments: [job.address(), 0, 0],
                        outputs,
                        interrupts,
                    },
                    memory,
                )?;
                // The two functions are one section, so either has the size of both.
                total = Cost {
                    rom: cost.rom,
                    stack: total.stack.max(cost.stack),
                    cycles: total.cycles + cost.cycles,
                };
            }
            ensure!(memory.read(&tag) == case.tag, "the tag is wrong");
            total
        } else {
            let function = if self == Self::Both {
                "cipher16_aes_crypt"
            } else {
                "cipher16_aes_encrypt"
            };
            let stride = if direction == Direction::Encrypt {
                5
            } else {
                13
            };
            let arguments = [key.address(), text.address(), stride];
            library.call(
                &Call {
                    function,
                    arguments,
                    outputs: std::slice::from_ref(&text),
                    interrupts,
                },
                memory,
            )?
        };
        ensure!(memory.read(&text) == expected, "the text is wrong");
        Ok(cost)
    }
}
