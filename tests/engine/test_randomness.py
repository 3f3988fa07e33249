import itertools
import sys
import time
from array import array
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.engine.randomness import SystemDice


def source_of(words):
    return lambda size: array("I", itertools.islice(words, size // 4)).tobytes()


def test_every_face_comes_up_and_no_other():
    dice = SystemDice()
    assert set(dice.roll(5000, 6)) == {1, 2, 3, 4, 5, 6}
    assert dice.roll(3, 1) == [1, 1, 1]
    assert dice.roll(0, 6) == []


def test_words_that_would_favour_low_faces_are_thrown_away():
    # 2**32 leaves 4 over when divided by 6, so of its last 16 words only 12 are fair.
    dice = SystemDice(source_of(itertools.cycle(range(2**32 - 16, 2**32))))
    assert Counter(dice.roll(768, 6)) == dict.fromkeys(range(1, 7), 128)


def test_bytes_are_drawn_in_batches():
    sizes = []
    dice = SystemDice(lambda size: sizes.append(size) or bytes(size))
    for _ in range(500):
        dice.roll(2, 6)
    assert len(sizes) == 1


def test_threads_never_get_the_same_bytes():
    numbered = source_of(itertools.count())
    dice = SystemDice(lambda size: time.sleep(0.001) or numbered(size))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            batches = threads.map(lambda _: [face for _ in range(3000) for face in dice.roll(3, 2**32)], range(4))
            faces = [face for batch in batches for face in batch]
    finally:
        sys.setswitchinterval(interval)
    assert len(set(faces)) == len(faces) == 36_000


@pytest.mark.parametrize("sides", [0, 2**32 + 1])
def test_an_impossible_die_is_a_bug(sides):
    with pytest.raises(ValueError, match="sides"):
        SystemDice().roll(1, sides)
