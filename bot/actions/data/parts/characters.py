"""The characters in an export: each as build text, with what play has done to its sheet."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field, JsonValue, ValidationError

from bot.actions.characters.sheets import build_lines
from bot.actions.data.parts.common import MOST_SEATS, Id, Json, Paragraphs, Source, at, each_once, fault_at
from bot.engine.permissions import controls
from bot.engine.state import LONGEST_SIDE, Character, Secrecy
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, as_seen, seen_effects
from rules.core import Refusal
from rules.exported import Condition, ExportPart, Many, Name, Text
from rules.game import Game, Plan
from rules.settings import Settings
from rules.sheet import Kind, Sheet
from rules.text.buildtext import LONGEST_BUILD, MOST_PICKS
from rules.text.cleaning import one_line
from rules.text.details import LONGEST_NPC_DESCRIPTION, portrait_address

_MOST_POINTS = Settings(traveller_points=1000, companion_points=1000)


class CharacterPart(ExportPart, frozen=True):
    id: Id
    name: Name
    kind: Kind
    owner: Id | None  # null for an NPC in play whose owner was erased
    shared: Many[Id] = Field([], max_length=MOST_SEATS)
    secrecy: Secrecy = Secrecy.OPEN
    description: Paragraphs = Field("", max_length=LONGEST_NPC_DESCRIPTION)
    portrait: Text = ""
    secret: Paragraphs = Field("", max_length=LONGEST_SIDE)
    veiled: bool = False
    stand_ins: Many[Id] = Field([], max_length=MOST_SEATS)
    retired: bool = False
    build: Many[Annotated[Text, Field(max_length=LONGEST_BUILD)]] = Field(max_length=MOST_PICKS)
    overspent: bool = False  # the campaign's points were lowered after it was built
    condition: dict[str, JsonValue] = {}  # the ruleset's own, which `_condition` checks


def write(table: Table, character: Character) -> Json:
    sheet, builds = character.sheet, table.game.builds
    overspent = builds.judge(Plan(sheet.kind, sheet.build, table.settings, sheet, granted=True)).problems
    if not controls(table, character):  # a secret roll counts as playing, so the truth could give one away
        sheet = sheet.but(played=table.session.number > 0)
    sheet = sheet.but(effects=seen_effects(table, character, EVERYONE))
    seen = as_seen(character, table.user)
    stand_ins = list(map(str, character.stand_ins))
    optional = {"secret": seen.secret, "veiled": character.veiled, "stand_ins": stand_ins, "overspent": bool(overspent)}
    return {
        "id": str(character.id),
        "name": character.name,
        "kind": sheet.kind,
        "owner": str(character.owner) if character.owner else None,
        "shared": list(map(str, character.shared)),
        "secrecy": character.secrecy,
        "description": seen.description,
        "portrait": seen.portrait,
        **{key: value for key, value in optional.items() if value},
        "retired": character.retired,
        "build": build_lines(table, sheet),
        "condition": table.game.condition.of(sheet).model_dump(),
    }


def read(given: Sequence[CharacterPart], source: Source) -> Iterator[Character]:
    for index, character in enumerate(given):
        condition = _condition(character, index, source)
        with at(f"the character {character.name}"):
            yield _character(character, condition, source)


def _character(given: CharacterPart, condition: Condition, source: Source) -> Character:
    game = source.game
    source.check_seated([given.owner, *given.shared] if given.owner else given.shared)
    if not given.owner and (given.kind is not Kind.NPC or given.secrecy is Secrecy.UNSEEN):
        raise Refusal("only an NPC that is in play can have no owner")
    if given.kind is Kind.TRAVELLER and not game.has_traveller:
        raise Refusal(f"{game.name} has no Traveller")
    if given.kind is not Kind.NPC and given.secrecy is not Secrecy.OPEN:
        raise Refusal(f"only an NPC can be {given.secrecy}")
    sheet = _built(given, game, _MOST_POINTS if given.overspent else source.settings)
    return Character(
        id=source.new_ids[given.id],
        name=given.name,
        owner=int(given.owner or 0),
        shared=tuple(map(int, given.shared)),
        secrecy=given.secrecy,
        description=given.description,
        secret=given.secret,
        veiled=given.veiled,
        stand_ins=tuple(int(each) for each in given.stand_ins if each in given.shared),
        portrait=portrait_address(given.portrait),
        retired=given.retired,
        sheet=_in_condition(sheet, condition),
    )


def _built(given: CharacterPart, game: Game[Any], settings: Settings) -> Sheet:
    build, unread = game.builds.read("\n".join(given.build))
    problems = [problem.why for problem in unread]
    # Judged as the World's edit of itself: what was granted or learnt in play stays.
    plan = Plan(given.kind, build, settings, old=Sheet(kind=given.kind, build=build), granted=True)
    if not problems:
        verdict = game.builds.judge(plan)
        problems = verdict.problems + verdict.missing
    if problems:
        raise Refusal(" ".join(problems[:3]))
    sheet: Sheet = game.builds.make(plan._replace(old=None))
    return sheet


def _condition(given: CharacterPart, index: int, source: Source) -> Condition:
    """The condition of one of a file's characters, in the format that its ruleset defines."""
    try:
        return source.game.condition.model_validate_json(json.dumps(given.condition), strict=True)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        foreign = first["type"] == "extra_forbidden" and len(first["loc"]) == 1
        message = first["msg"]
        if foreign:
            message = f"a sheet of {source.ruleset} has no {one_line(str(first['loc'][0]))[:40]}"
        raise fault_at(("characters", index, "condition", *first["loc"]), message) from None


def _in_condition(sheet: Sheet, condition: Condition) -> Sheet:
    each_once([each.name for each in condition.effects], "effect")
    sheet = type(sheet).model_validate(dict(sheet) | condition.model_dump(exclude_unset=True))
    condition.check(sheet)
    return sheet
