import sys
from pathlib import Path

from cipher16_frames import Peer

key = bytes.fromhex(Path("key.hex").read_text())
node = Peer(key, 0x0430, Path("counts"))
listens = "--listens" in sys.argv

for line in sys.stdin.buffer:
    try:
        count, message = node.open(bytes.fromhex(line.decode()))
    except ValueError as error:
        print("refused:", error, file=sys.stderr)
        continue
    print(count, message.hex(), file=sys.stderr)
    answer = node.command(b"ok") if listens else node.reply(count, b"ok")
    print(answer.hex(), flush=True)
