"""A node over cipher16_frames.py: peer.py KEY ADDRESS sleeps|listens COMMANDS

It prints the name of its serial port, and then the count and the message of each command.
"""

import os
import sys
import tty

from cipher16_frames import Kind, seal, unseal


def main(key: bytes, address: int, listens: bool, commands: int) -> None:
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    print(os.ttyname(theirs), flush=True)
    with open(ours, "rb") as port:
        for index in range(commands):
            # No two of its bytes are alike, so that their order shows.
            count = 0x01020304 + index
            frame = seal(key, Kind.FROM_NODE, address, count, b"hello")
            os.write(ours, frame.hex().encode() + b"\n")

            frame = bytes.fromhex(port.readline().decode())
            kind, answered = (Kind.FROM_GATEWAY, 0) if listens else (Kind.REPLY, count)
            their_count, message = unseal(key, kind, address, frame, answered)
            print(their_count, message.hex(), flush=True)
        # Closing the port could lose what the gateway has yet to read.
        sys.stdin.read()


if __name__ == "__main__":
    key, address, role, commands = sys.argv[1:]
    main(bytes.fromhex(key), int(address, 16), role == "listens", int(commands))
