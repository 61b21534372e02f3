//! Reads the sensor node's UART on standard input, and prints each reading.

use std::io::{self, BufRead};
use std::process::ExitCode;

use receiver::{Reading, Receiver};

fn main() -> io::Result<ExitCode> {
    let mut receiver = Receiver::default();
    let mut status = ExitCode::SUCCESS;
    for (line, number) in io::stdin().lock().split(b'\n').zip(1..) {
        // A serial line can hold noise, and a saved log a byte-order mark.
        let line = String::from_utf8_lossy(&line?).into_owned();
        for packet in line
            .trim_start_matches('\u{feff}')
            .split('\r')
            .map(str::trim)
            .filter(|packet| !packet.is_empty())
        {
            match receiver.open(packet) {
                Ok(Reading { node, count, value }) => {
                    println!("node {node:04x}, packet {count}: {value}");
                }
                Err(reason) => {
                    eprintln!("line {number} refused, {reason}: {}", packet.escape_debug());
                    status = ExitCode::FAILURE;
                }
            }
        }
    }
    Ok(status)
}
