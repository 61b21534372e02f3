//! Text on the UART, without `core::fmt` or a division.

use crate::Board;

impl Board {
    /// Prints text.
    pub fn print(&self, text: &str) {
        text.bytes().for_each(|byte| self.send(byte));
    }

    /// Prints bytes in hexadecimal. No branch depends on them.
    pub fn print_hex(&self, bytes: &[u8]) {
        for byte in bytes {
            for digit in [byte >> 4, byte & 15] {
                self.send(b"0123456789abcdef"[usize::from(digit) % 16]);
            }
        }
    }

    /// Prints a number in decimal.
    pub fn print_number(&self, mut number: u16) {
        let mut started = false;
        for power in [10_000, 1000, 100, 10, 1] {
            let mut digit = b'0';
            // `black_box` keeps the compiler from turning the loop into a division.
            while core::hint::black_box(number) >= power {
                number -= power;
                digit += 1;
            }
            started |= digit != b'0' || power == 1;
            if started {
                self.send(digit);
            }
        }
    }
}
