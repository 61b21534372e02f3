"""The frames of cipher16's link. docs/other-end.md shows their use."""

import os
import secrets
import time
from enum import IntEnum
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESCCM

HEADER_BYTES = 6
TAG_BYTES = 8
LAST_COUNT = 0xFFFFFFFE
COMMAND_TRIES = 5


class Kind(IntEnum):
    FROM_NODE = 0
    FROM_GATEWAY = 1
    REPLY = 2


class Refused(ValueError):
    """The frame is forged, damaged, or for another node."""


class Replayed(Refused):
    """The count is not above all before it."""


def _ccm(key: bytes) -> AESCCM:
    if len(key) != 16:
        raise TypeError("a key has 16 bytes")
    return AESCCM(key, TAG_BYTES)


def _nonce(kind: Kind, answered: int, header: bytes) -> bytes:
    return bytes([kind, 0, 0]) + answered.to_bytes(4, "big") + header


def seal(
    key: bytes, kind: Kind, address: int, count: int, message: bytes, answered: int = 0
) -> bytes:
    """Makes a frame. Unless it is a reply, `claim` its count first."""
    header = address.to_bytes(2, "big") + count.to_bytes(4, "big")
    return header + _ccm(key).encrypt(_nonce(kind, answered, header), message, header)


def unseal(
    key: bytes, kind: Kind, address: int, frame: bytes, answered: int = 0
) -> tuple[int, bytes]:
    """Gives a frame's count and message. Unless it is a reply, `claim` the count before use."""
    ccm, header = _ccm(key), frame[:HEADER_BYTES]
    if not 0 <= len(frame) - HEADER_BYTES - TAG_BYTES <= 0xFFFF:
        raise Refused("not a frame")
    if int.from_bytes(header[:2], "big") != address:
        raise Refused("another node's frame")
    try:
        message = ccm.decrypt(_nonce(kind, answered, header), frame[HEADER_BYTES:], header)
    except InvalidTag:
        raise Refused("forged or damaged") from None
    return int.from_bytes(header[2:], "big"), message


def claim(folder: Path, count: int) -> None:
    """Stores a count, and raises `Replayed` unless it is above all that the folder has seen.

    The count is the name of a file. Only one process can create that, and a crash leaves no lock.
    """
    if not 0 <= count <= LAST_COUNT:
        raise Refused("the count is out of range")
    folder.mkdir(parents=True, exist_ok=True)
    ours = folder / f"{count:08x}.count"
    try:
        ours.touch(exist_ok=False)
    except FileExistsError:
        raise Replayed("replayed") from None
    *lower, highest = sorted(folder.glob("*.count"))
    # Windows cannot sync a folder.
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    for path in lower:
        path.unlink(missing_ok=True)
    if highest != ours:
        raise Replayed("replayed")


class Peer:
    """A node, as its gateway sees it. Its counts are kept under `folder`."""

    def __init__(self, key: bytes, address: int, folder: Path) -> None:
        self._key, self._address = key, address
        self._received = folder / f"{address:04x}-received"
        self._sent = folder / f"{address:04x}-sent"

    def open(self, frame: bytes) -> tuple[int, bytes]:
        """Gives the count and message of a new frame from the node, or raises `Refused`."""
        count, message = unseal(self._key, Kind.FROM_NODE, self._address, frame)
        claim(self._received, count)
        return count, message

    def reply(self, answered: int, message: bytes) -> bytes:
        """Makes a frame for a node that sleeps, in answer to its frame of that count."""
        return seal(self._key, Kind.REPLY, self._address, secrets.randbits(32), message, answered)

    def command(self, message: bytes) -> bytes:
        """Makes a frame for a node that listens. Its count is the time, so it may wait a second."""
        for _ in range(COMMAND_TRIES):
            count = int(time.time())
            try:
                claim(self._sent, count)
            except Replayed:
                time.sleep(1)
            else:
                return seal(self._key, Kind.FROM_GATEWAY, self._address, count, message)
        raise TimeoutError("the clock is behind the last command's, or others send too many")
