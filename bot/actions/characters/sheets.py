"""A character's sheet, as each viewer may see it, and its export."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.actions.items import clues
from bot.actions.lore import pictures
from bot.actions.story import time_machine
from bot.actions.story.time_machine import TimeMachine
from bot.engine import lookup, playing, views
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, controls, holds, may
from bot.engine.results import Download, file_stem
from bot.engine.state import Character, Player
from bot.engine.table import Table
from bot.engine.visibility import (
    EVERYONE,
    as_seen,
    is_in_full_view,
    is_known,
    secret_readers,
    seen_effects,
    sees_numbers,
)
from rules.core import Refusal
from rules.game import Plan, Remedy, Section
from rules.play import Ask
from rules.sheet import Effect, Kind, Sheet
from rules.text import details
from rules.text.wording import duration


class SheetView(NamedTuple):
    """A sheet as one viewer may see it, and what they can do from it."""

    character: Character
    players: list[Player]
    sections: list[Section]
    public: bool = False
    checks: Sequence[tuple[str, Ask]] = ()  # offered only to whoever plays the character
    remedies: tuple[Remedy, ...] = ()
    numbers: bool = True
    mine: bool = False
    dominated: bool = False
    endable: tuple[str, ...] = ()  # effects, for the World
    shareable: bool = False
    picture: bytes | None = None
    confided: bool = False  # the viewer may read and write its secret side
    revealable: bool = False
    speaks: bool = False  # an NPC whom the viewer can voice
    lacks: Kind | None = None  # the character that the viewer's role needs, where this is only their default


class Explained(NamedTuple):
    """What a character's traits and gear do."""

    character: Character
    sections: list[Section]


def sheet(table: Table, named: Named = "", user: int | None = None) -> SheetView | TimeMachine:
    """The sheet of a named character, of another player's, or of the actor's default. The time machine has one too."""
    if time_machine.is_meant(table, named):
        return time_machine.show(table)
    if named:
        return view(table, lookup.chosen(table, named))
    if user in (None, table.user):
        own = view(table, lookup.chosen(table))
        return own._replace(lacks=playing.lacking(table, table.me)) if table.cast else own
    player = table.player(user or 0)
    character = playing.player_character(table, player)
    if character is None:
        raise Refusal(f"{player} has no character yet.")
    return view(table, character)


def share(table: Table, character: int) -> SheetView:
    """A sheet for the whole table to see."""
    shown = lookup.find(table, character)
    if not sees_numbers(table, shown, EVERYONE):
        raise Refusal(f"The numbers of {shown} are secret. Open them first, with /character reveal.")
    return view(table, shown, public=True)


def view(table: Table, character: Character, public: bool = False) -> SheetView:
    """A character's sheet as the actor may see it or, if it is `public`, as the table may."""
    game, sheet, situation = table.game, character.sheet, table.situation
    mine = not public and controls(table, character)
    viewer = EVERYONE if public else table.user
    numbers = sees_numbers(table, character, viewer)
    if not holds(viewer, character):
        sheet = sheet.as_others_know_it()
    sections = game.describe(sheet, situation) if numbers else [Section("", [game.status(sheet, False) or "Unhurt"])]
    effects = seen_effects(table, character, viewer)
    if effects:
        sections = [Section("Effects", [" · ".join(effect_text(each, situation.clock) for each in effects)]), *sections]
    confided = viewer in secret_readers(character)
    may_appear = is_known(character) or may(table, Permission.BRING_IN)
    return SheetView(
        character=as_seen(character, viewer),
        players=table.entities.in_order(Player, character.holders),
        sections=sections,
        public=public,
        checks=game.best_checks(sheet) if mine and not sheet.dead else [],
        remedies=tuple(game.remedies(sheet, situation) if public else views.own_remedies(table, character)),
        numbers=numbers,
        mine=mine,
        dominated=mine and any(each.by for each in effects),
        endable=tuple(each.name for each in effects if not public and may(table, Permission.OVERRIDE)),
        shareable=not public and sees_numbers(table, character, EVERYONE),
        picture=pictures.portrait(table, character, viewer),
        confided=confided,
        revealable=confided and may_appear and not is_in_full_view(character),
        speaks=mine and may_appear and character.is_npc and not sheet.dead,
    )


def effect_text(effect: Effect, clock: int) -> str:
    """An effect with its degree and its time left, such as `Occlument 3, 1 hour left`."""
    left = f", {duration(effect.until - clock)} left" if effect.until else ""
    return f"{effect.name}{f' {effect.degree}' if effect.degree else ''}{left}"


def explain(table: Table, character: int) -> Explained:
    shown = lookup.readable(table, character)
    return Explained(shown, [*table.game.explain(shown.sheet), *clues.carried_by(table, shown)])


def export(table: Table, named: Named = "") -> Download:
    """A character as a file of build text."""
    character, builds = as_seen(lookup.readable(table, named), table.user), table.game.builds
    content = details.write(
        character.name, build_lines(table, character.sheet), character.description, character.portrait, builds.words
    )
    filename = file_stem(character.name, "character")
    return Download(f"{character} as build text. {_use_of_file(table, character)}", f"{filename}.txt", content.encode())


def build_lines(table: Table, sheet: Sheet) -> list[str]:
    """A sheet's build as text, a line for each section."""
    return [f"{title}: {', '.join(items)}" for title, items in table.game.builds.write(sheet.build)]


def _use_of_file(table: Table, character: Character) -> str:
    """Which command would read this player's file back as it is, as a sentence."""
    as_new = Plan(character.sheet.kind, character.sheet.build, table.settings, granted=may(table, Permission.AWARD))
    judge = table.game.builds.judge
    problems = judge(as_new).problems
    if not problems:
        return "The file option of /character create reads it back."
    if judge(as_new._replace(granted=True)).problems:
        return f"It would need a change before it made a new character. {problems[0]}"
    why = "Only the World can make a new character of it, as it holds what was gained or lost in play."
    return f"The file option of /character edit reads it back. {why}" if controls(table, character) else why


class OpenSheet(Press, name="sheet", menu="character"):
    character: int = 0

    def act(self, table: Table) -> object:
        return sheet(table, self.character)


class ShareSheet(Press, name="share"):
    character: int

    def act(self, table: Table) -> object:
        return share(table, self.character)


class ExplainSheet(Press, name="explain"):
    character: int

    def act(self, table: Table) -> object:
        return explain(table, self.character)
