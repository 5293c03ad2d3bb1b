from collections import Counter
from hashlib import shake_128

import pytest

from kampfrunde.core.dice.rng import Rng


@pytest.mark.parametrize("sides", [2, 6, 30, 100, 171, 257, 1000])
def test_every_face_is_equally_likely(sides):
    """171 sides would be worst if the last, incomplete run of byte values were kept."""
    rng, each = Rng(1), 60
    counts = Counter(rng.roll(sides) for _ in range(sides * each))
    assert sorted(counts) == list(range(1, sides + 1))
    chi_squared = sum((count - each) ** 2 / each for count in counts.values())
    assert chi_squared < sides + 4 * (2 * sides) ** 0.5


def test_the_stream_of_a_seed_never_changes():
    rng = Rng(7, stream=3)
    assert [rng.roll(256) - 1 for _ in range(8)] == list(shake_128(b"7/3/0").digest(8))


@pytest.mark.parametrize("rolls_before", [0, 1, 503, 504, 505, 1200])
def test_the_position_is_the_whole_state(rolls_before):
    rng = Rng(5)
    for _ in range(rolls_before):
        rng.roll(8)
    resumed = Rng(5, position=rng.position())
    assert [resumed.roll(20) for _ in range(600)] == [rng.roll(20) for _ in range(600)]
