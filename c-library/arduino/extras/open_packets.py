"""Opens the Sender's packets: python3 open_packets.py KEY < packets.txt"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from cipher16_frames import Peer, Replayed


def main(key: bytes, counts: Path) -> None:
    for line in filter(str.strip, sys.stdin):
        try:
            packet = bytes.fromhex(line)
            _, message = Peer(key, int.from_bytes(packet[:2], "big"), counts).open(packet)
        except Replayed:
            print("Refused: replayed", flush=True)
        except ValueError:
            print("Refused: forged, damaged, or not a packet", flush=True)
        else:
            print(message.decode(errors="replace"), flush=True)


if __name__ == "__main__":
    try:
        key = bytes.fromhex("".join(sys.argv[1:]))
    except ValueError:
        key = b""
    if len(key) != 16:
        sys.exit("Give the key, as 32 hexadecimal digits.")
    # A real gateway keeps this folder, or a restart lets replays in.
    with TemporaryDirectory() as counts:
        main(key, Path(counts))
