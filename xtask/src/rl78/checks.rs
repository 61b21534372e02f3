//! The cases that the kernels must pass, and the runs that give their figures.

use anyhow::{Context, Result, ensure};
use cipher16_benches::Subject;
use cipher16_benches::prelude::{Aead, Block, U12, aes, aes_gcm};
use fastrand::Rng;

use super::kernels::{Conditions, Kernel, Variant};
use super::simulator::{Cost, Library};
use crate::case::{Case, Direction};

type Aes = Block<aes::Aes128>;
type Gcm = Aead<aes_gcm::AesGcm<aes::Aes128, U12>>;

/// FIPS 197, appendix C.1, and the second test case of GCM's specification.
const KNOWN_ANSWERS: &str = "
    Key = 000102030405060708090a0b0c0d0e0f
    PT = 00112233445566778899aabbccddeeff
    CT = 69c4e0d86a7b0430d8cdb78070b4c55a

    Key = 00000000000000000000000000000000
    Nonce = 000000000000000000000000
    PT = 00000000000000000000000000000000
    CT = 0388dace60b6a392f328c2b971b2fe78
    Tag = ab6e47d42cec13bdf53a67b21257bddf
";

/// A kernel in one variant.
pub(super) struct Trial<'a> {
    pub(super) library: &'a Library<'a>,
    pub(super) kernel: Kernel,
}

/// Bytes of ROM, bytes of RAM, and the cycles of each of [`Kernel::workloads`].
pub(super) type Measured = (u32, u32, Vec<u32>);

impl Trial<'_> {
    /// Known answers, then seeded cases at even and odd addresses, with and without interrupts.
    pub(super) fn test(&self, variant: &Variant) -> Result<()> {
        // GCM's own code is the same in every variant, so the fastest one takes the long cases.
        let thorough = variant.has_table();
        let shape = if self.kernel == Kernel::Gcm {
            Gcm::SHAPE
        } else {
            Aes::SHAPE
        };
        let mut records = cipher16_vectors::parse("the built-in answers", KNOWN_ANSWERS);
        if thorough {
            records.extend(cipher16_vectors::load("aes-gcm.txt"));
        }
        let mut cases: Vec<_> = records
            .iter()
            .filter_map(|record| Case::known(&shape, record))
            .collect();

        let lengths: &[_] = match (self.kernel, thorough) {
            // The longest carries into the counter's second byte and the length's third.
            (Kernel::Gcm, true) => &[
                (0, 1),
                (1, 0),
                (15, 17),
                (16, 32),
                (33, 15),
                (300, 47),
                (5, 8200),
            ],
            (Kernel::Gcm, false) => &[(3, 17)],
            _ => &[(0, 0); 8],
        };
        let rng = &mut Rng::with_seed(78);
        cases.extend(
            lengths
                .iter()
                .map(|&(header, text)| self.answered(Case::random(&shape, rng, header, text))),
        );

        for (number, case) in cases.iter().enumerate() {
            let conditions = Conditions {
                odd: number & 1 != 0,
                interrupts: number & 2 != 0,
            };
            for &direction in self.kernel.directions() {
                self.run(case, direction, conditions)?;
            }
        }
        Ok(())
    }

    pub(super) fn measure(&self) -> Result<Measured> {
        let mut costs = Vec::new();
        if self.kernel == Kernel::Gcm {
            for (header, text) in [(0, 0), (16, 0), (0, 16)] {
                costs.push(self.constant_cost(Direction::Encrypt, header, text)?);
            }
            let empty = costs[0].cycles;
            costs[1..].iter_mut().for_each(|cost| cost.cycles -= empty);
        } else {
            for &direction in self.kernel.directions() {
                costs.push(self.constant_cost(direction, 0, 0)?);
            }
        }
        let stack = costs.iter().map(|cost| cost.stack).max().unwrap_or(0);
        Ok((
            costs[0].rom,
            self.kernel.parameters() + stack,
            costs.iter().map(|cost| cost.cycles).collect(),
        ))
    }

    /// The cost of one workload, whose cycles must not depend on the key or the data.
    fn constant_cost(&self, direction: Direction, header: usize, text: usize) -> Result<Cost> {
        let shape = if self.kernel == Kernel::Gcm {
            Gcm::SHAPE
        } else {
            Aes::SHAPE
        };
        let random = Case::random(&shape, &mut Rng::with_seed(16), header, text);
        let filled = |byte| Case {
            key: vec![byte; 16],
            header: vec![byte; random.header.len()],
            plaintext: vec![byte; random.plaintext.len()],
            ..random.clone()
        };
        let run = |case| self.run(&self.answered(case), direction, Conditions::default());
        let mut cost = run(random.clone())?;
        for byte in [0x00, 0xff] {
            let other = run(filled(byte))?;
            ensure!(
                other.cycles == cost.cycles,
                "its time depends on secrets: {} and {} cycles",
                cost.cycles,
                other.cycles
            );
            cost.stack = cost.stack.max(other.stack);
        }
        Ok(cost)
    }

    fn answered(&self, case: Case) -> Case {
        match self.kernel {
            Kernel::Gcm => case.answered_by::<Gcm>(),
            _ => case.answered_by::<Aes>(),
        }
    }

    fn run(&self, case: &Case, direction: Direction, conditions: Conditions) -> Result<Cost> {
        self.kernel
            .run(self.library, case, direction, conditions)
            .with_context(|| format!("{}, {}", case.origin, direction.name()))
    }
}
