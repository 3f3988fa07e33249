"""Characters made from build text, and a play to put them through, for tests of the rules alone."""

from itertools import count

from rules.game import Plan
from rules.play import Figure, Play, Situation
from rules.settings import Settings
from rules.sheet import Kind
from tests.dice import Scripted

_IDS = count(1)


def figure(game, name, text, kind=Kind.NPC):
    build, problems = game.builds.read(text)
    assert not problems
    return Figure(next(_IDS), name, game.builds.make(Plan(kind, build, Settings())))


def playing(*faces, seed=None, settings=None, **situation):
    return Play(Scripted(*faces, seed=seed), Situation(Settings(**settings or {}), **situation))


def said(play):
    return " ".join(step.text for step in play.steps)
