"""Dice that tests control."""

import random


class Scripted:
    """Shows the given faces in order. Once they run out it fails, or with a seed goes on at random."""

    def __init__(self, *faces, seed=None):
        self.faces = list(faces)
        self.random = None if seed is None else random.Random(seed)

    def roll(self, count, sides):
        return [self._face(sides) for _ in range(count)]

    def _face(self, sides):
        if not self.faces:
            assert self.random, "more dice were rolled than the script holds"
            return self.random.randint(1, sides)
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"a d{sides} has no {face}"
        return face
