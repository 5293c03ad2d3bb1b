"""The seeded random generator behind digital dice."""

from hashlib import shake_128
from typing import Final, final

from mypy_extensions import i64

_BLOCK_BYTES: Final = 504  # three whole turns of SHAKE-128


@final
class Rng:
    """Fair dice cut from a SHAKE-128 stream.

    Unlike `random`, the stream is the same in every Python version, costs almost nothing to seed
    once per simulated fight, and its whole state is one number, which undo can put back.
    """

    def __init__(self, seed: int, stream: int = 0, position: int = 0) -> None:
        self._seed, self._stream = seed, stream
        self._key = f"{seed}/{stream}/"
        self._block_number = position // _BLOCK_BYTES
        self._offset: i64 = position % _BLOCK_BYTES
        self._block = _block(self._key, self._block_number)

    def position(self) -> int:
        return self._block_number * _BLOCK_BYTES + self._offset

    def copy(self) -> "Rng":
        return Rng(self._seed, self._stream, self.position())

    def roll(self, sides: int) -> int:
        faces: i64 = sides  # Native integers, when compiled.
        span: i64 = 256 if faces <= 256 else 65_536
        while True:
            value = self._byte() if span == 256 else self._byte() * 256 + self._byte()
            face = value % faces
            # The last, incomplete run of faces would favour the low ones.
            if value - face + faces <= span:
                return face + 1

    def _byte(self) -> i64:
        if self._offset == _BLOCK_BYTES:
            self._block_number += 1
            self._block = _block(self._key, self._block_number)
            self._offset = 0
        self._offset += 1
        return self._block[self._offset - 1]


def _block(key: str, number: int) -> bytes:
    return shake_128(f"{key}{number}".encode()).digest(_BLOCK_BYTES)
