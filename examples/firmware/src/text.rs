//! Text and frames on the UART, without `core::fmt` or a division.

use cipher16_link::Error;

use crate::Board;

impl Board {
    /// Prints text.
    #[inline(never)]
    pub fn print(&self, text: &str) {
        text.bytes().for_each(|byte| self.send(byte));
    }

    /// Prints bytes in hexadecimal. No branch or address depends on them.
    #[inline(never)]
    pub fn print_hex(&self, bytes: &[u8]) {
        for byte in bytes {
            self.send(hex_digit(byte >> 4));
            self.send(hex_digit(byte & 15));
        }
    }

    /// Sends a frame, as a line of hexadecimal.
    pub fn send_frame(&self, frame: &[u8]) {
        self.print_hex(frame);
        self.send(b'\n');
    }

    /// Waits for a line of hexadecimal that is not empty and fits the buffer. It gives up when the UART
    /// falls silent, or after 1000 characters, so that noise cannot keep the board awake.
    pub fn receive_frame<'a>(&self, buffer: &'a mut [u8]) -> Option<&'a mut [u8]> {
        let mut digits = 0;
        for _ in 0..1000u16 {
            let character = self.receive()?;
            let digit = match character {
                b'\r' | b'\n' if digits != 0 && digits / 2 <= buffer.len() => {
                    return buffer.get_mut(..digits / 2);
                }
                b'\r' | b'\n' => {
                    digits = 0;
                    continue;
                }
                b'0'..=b'9' => character - b'0',
                _ if matches!(character | 0x20, b'a'..=b'f') => (character & 7) + 9,
                _ => continue,
            };
            if let Some(byte) = buffer.get_mut(digits / 2) {
                *byte = *byte << 4 | digit;
            }
            digits += 1;
        }
        None
    }

    /// Prints a line that names the cause, in fewer bytes than `Display` takes.
    #[inline(never)]
    pub fn print_error(&self, prefix: &str, error: Error) {
        self.print(prefix);
        self.print(match error {
            Error::Blank => "no identity\n",
            Error::Damaged | Error::CountsLost => "damaged identity\n",
            Error::WrongRole => "wrong role\n",
            Error::Exhausted | Error::KeyInUse => "needs a new key\n",
            _ => "storage\n",
        });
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

/// Without a table, whose look-ups an audit would report behind FRAM's cache.
#[inline(always)]
fn hex_digit(value: u8) -> u8 {
    let [_, all_ones_for_a_letter] = 9u16.wrapping_sub(value.into()).to_le_bytes();
    b'0' + value + (all_ones_for_a_letter & (b'a' - b'0' - 10))
}
