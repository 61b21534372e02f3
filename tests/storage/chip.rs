//! Either simulator, behind the few things that these tests do to a chip.

use cipher16_simulators::avr::{self, Limits, Simavr};
use cipher16_simulators::elf::Elf;
use cipher16_simulators::msp430::{Image, Machine};

use super::Memory;

const LIMIT: u64 = 100_000_000;
const GIE: u16 = 0x08;
const VECTOR: u16 = 0xffe4;

pub(super) struct Chip {
    pub(super) memory: &'static Memory,
    elf: &'static Elf,
    core: Core,
}

enum Core {
    Msp430(Box<Machine>),
    Avr(Box<Simavr<'static>>),
}

impl Chip {
    /// A chip with `serve` in it, ready for requests.
    pub(super) fn serving(memory: &'static Memory) -> Self {
        let mut chip = Self::new(memory, memory.firmware("serve", ""));
        chip.boot();
        chip
    }

    pub(super) fn new(memory: &'static Memory, elf: &'static Elf) -> Self {
        let core = match &memory.device {
            Some(device) => {
                let image = Image::parse(&elf.bytes).unwrap();
                Core::Msp430(Box::new(Machine::new(device, &image).unwrap()))
            }
            None => Core::Avr(Box::new(Simavr::start(memory.feature, elf).unwrap())),
        };
        Self { memory, elf, core }
    }

    pub(super) fn msp430(&mut self) -> &mut Machine {
        match &mut self.core {
            Core::Msp430(machine) => machine,
            Core::Avr(_) => panic!("this test is for the MSP430"),
        }
    }

    /// Runs from reset until it halts, and returns the peak stack and the cycles. An AVR boots only once.
    pub(super) fn boot(&mut self) -> (u32, u64) {
        match &mut self.core {
            Core::Msp430(machine) => {
                machine.reset();
                machine.run(LIMIT).unwrap();
                // Requests are served with interrupts on.
                machine.set_register(2, GIE);
                (machine.peak_stack().into(), machine.cycles())
            }
            Core::Avr(simavr) => execute(simavr, None, None).unwrap(),
        }
    }

    /// Interrupts an MSP430 every few instructions until its next boot, which spoils anything kept below the stack.
    pub(super) fn pester(&mut self) {
        self.pester_with(&[]);
    }

    /// The same, with a handler of these instructions.
    pub(super) fn pester_with(&mut self, code: &[u16]) {
        const HANDLER: u16 = 0xff70;
        const RETI: u16 = 0x1300;
        let machine = self.msp430();
        machine.write(HANDLER, &bytes(&[code, &[RETI]].concat()));
        machine.write(VECTOR, &HANDLER.to_le_bytes());
        machine.interrupt_every(Some(7), VECTOR);
    }

    /// Has an MSP430 run these instructions, which reach its peripherals as `read` and `write` do not. Gives R12.
    pub(super) fn run_code(&mut self, code: &[u16]) -> u16 {
        const FUNCTION: u16 = 0xff60;
        const RET: u16 = 0x4130;
        let machine = self.msp430();
        machine.write(FUNCTION, &bytes(&[code, &[RET]].concat()));
        machine.call(FUNCTION, &[], LIMIT).unwrap();
        machine.register(12)
    }

    pub(super) fn read(&mut self, address: u32, length: usize) -> Vec<u8> {
        match &mut self.core {
            Core::Msp430(machine) => machine.read(address as u16, length).into(),
            Core::Avr(simavr) => simavr.read(address..address + length as u32).unwrap(),
        }
    }

    pub(super) fn write(&mut self, address: u32, bytes: &[u8]) {
        match &mut self.core {
            Core::Msp430(machine) => machine.write(address as u16, bytes),
            Core::Avr(simavr) => simavr.write(address, bytes).unwrap(),
        }
    }

    /// The address of a variable, as `read` and `write` take it.
    pub(super) fn variable(&self, name: &str) -> u32 {
        let space = if self.memory.device.is_some() {
            0
        } else {
            avr::DATA
        };
        self.elf.address(name).unwrap() | space
    }

    /// The address of the driver's first byte.
    pub(super) fn origin(&self) -> u32 {
        let device = self.memory.device.as_ref();
        device.map_or(avr::EEPROM, |device| (*device.information.start()).into())
    }

    pub(super) fn cells(&mut self) -> Vec<u8> {
        self.read(self.origin(), self.memory.capacity)
    }

    pub(super) fn set_cells(&mut self, bytes: &[u8]) {
        self.write(self.origin(), bytes);
    }

    /// Plants a fault: replaces every such run of words in the function whose name holds `function`.
    pub(super) fn patch(&mut self, function: &str, old: &[u16], new: &[u16]) {
        let mut patches = 0;
        for symbol in self
            .elf
            .symbols
            .iter()
            .filter(|symbol| symbol.is_code && symbol.name.contains(function))
        {
            let code = self.read(symbol.address, symbol.size as usize);
            for at in (0..code.len())
                .step_by(2)
                .filter(|&at| code[at..].starts_with(&bytes(old)))
            {
                self.write(symbol.address + at as u32, &bytes(new));
                patches += 1;
            }
        }
        assert!(patches > 0, "`{function}` has no {old:04x?}");
    }

    /// The reply, or the simulator's fault.
    pub(super) fn try_ask(&mut self, request: [u32; 3]) -> Result<[u32; 2], String> {
        let serve = self.post(request);
        match &mut self.core {
            Core::Msp430(machine) => {
                _ = machine
                    .call(serve as u16, &[], LIMIT)
                    .map_err(|fault| fault.to_string())?;
            }
            Core::Avr(simavr) => _ = execute(simavr, Some(serve), None)?,
        }
        Ok(self.reply())
    }

    pub(super) fn ask(&mut self, request: [u32; 3]) -> [u32; 2] {
        self.try_ask(request).unwrap()
    }

    /// Calls `serve` in the firmware `race`, and interrupts it after `delay` cycles. Gives the cycles of the whole call.
    pub(super) fn race(&mut self, delay: u32) -> Result<u64, String> {
        let [serve, handler] = ["serve", "handler"].map(|name| self.elf.address(name).unwrap());
        match &mut self.core {
            Core::Msp430(machine) => {
                machine.write(VECTOR, &(handler as u16).to_le_bytes());
                machine.interrupt_every(Some(delay), VECTOR);
                let start = machine.cycles();
                machine
                    .call(serve as u16, &[], LIMIT)
                    .map_err(|fault| fault.to_string())?;
                Ok(machine.cycles() - start)
            }
            Core::Avr(simavr) => Ok(execute(simavr, Some(serve), Some((delay, handler)))?.1),
        }
    }

    /// Like `ask` on an MSP430, and also gives the cells at first and after each instruction that changed them.
    pub(super) fn ask_and_watch(&mut self, request: [u32; 3]) -> ([u32; 2], Vec<Vec<u8>>) {
        let (serve, mut history) = (self.post(request), vec![self.cells()]);
        let (origin, machine) = (self.origin() as u16, self.msp430());
        let idle = machine.register(0);
        machine
            .call(serve as u16, &[], 0)
            .expect_err("it stops at its first instruction");
        while machine.register(0) != idle {
            machine.step().unwrap();
            let cells = machine.read(origin, history[0].len());
            if history.last().is_some_and(|last| last != cells) {
                history.push(cells.into());
            }
        }
        (self.reply(), history)
    }

    fn post(&mut self, request: [u32; 3]) -> u32 {
        self.write(
            self.variable("MAILBOX"),
            request.map(u32::to_le_bytes).as_flattened(),
        );
        self.elf.address("serve").unwrap()
    }

    fn reply(&mut self) -> [u32; 2] {
        let bytes = self.read(self.variable("MAILBOX"), 8);
        [0, 1].map(|index| u32::from_le_bytes(bytes.as_chunks().0[index]))
    }
}

fn bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn execute(
    simavr: &mut Simavr<'_>,
    function: Option<u32>,
    interrupt: Option<(u32, u32)>,
) -> Result<(u32, u64), String> {
    let limits = Limits {
        cycles: LIMIT,
        stack: simavr.free_ram.start,
        interrupt,
        ..Limits::default()
    };
    let run = simavr.execute(function, &limits, None, None).unwrap();
    run.fault.map_or(Ok((run.stack, run.cycles)), Err)
}
