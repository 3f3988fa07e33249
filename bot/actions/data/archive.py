"""The file that a campaign travels in: its format, with a bound on everything, and packing and unpacking it."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue, ValidationError

from bot.actions.campaign.players import MOST_PLAYERS
from bot.actions.characters.creation import MOST_CHARACTERS
from bot.actions.characters.items import MOST_INVENTIONS
from bot.actions.story.scenes import LONGEST_PLACE
from bot.actions.target20.hitpoints import MOST_SPECIES
from bot.engine.state import LONGEST_DESCRIPTION, Secrecy
from bot.engine.tags import TAG
from rules.core import Refusal
from rules.exported import Condition, Count, Many, Minutes, Name, Part, Points, Text, Words
from rules.games import GAMES, Ruleset
from rules.rotation.cast import Role
from rules.settings import Settings
from rules.sheet import LONGEST_STATS, Kind
from rules.text.buildtext import LONGEST_BUILD, MOST_PICKS
from rules.text.names import LONGEST_NAME, one_line

FORMAT, VERSION = "titas-campaign", 1
LARGEST_FILE, LARGEST_UNPACKED = 10 << 20, 40 << 20
MOST_SEATS = 1000  # everyone who has ever joined
MOST_LEDGER_ROWS = 5000
MOST_ENTRIES = 200_000
LONGEST_ENTRY = 50_000

_GZIP = b"\x1f\x8b"
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _is_id(text: str) -> bool:
    return bool(re.fullmatch("[1-9][0-9]{0,18}", text)) and int(text) < 2**63


def _id(text: str) -> str:
    if not _is_id(text):
        raise ValueError("this is not an id")
    return text


def is_sound(line: str) -> bool:
    """Whether a journal line's only control characters are those of well-formed tags."""
    tags_hold = all(_is_id(number) and name.strip() for _, number, name in TAG.findall(line))
    return bool(line.strip()) and tags_hold and not _CONTROL.search(TAG.sub(r"\g<name>", line))


def _line(line: str) -> str:
    if not is_sound(line):
        raise ValueError("this is empty, or holds a control character or a broken name")
    return line


Id = Annotated[str, AfterValidator(_id)]
Tags = Annotated[Many[Annotated[Words, Field(max_length=2 * LONGEST_NAME)]], Field(max_length=10)]


class LedgerRow(Part, frozen=True):
    amount: int = Field(gt=-(10**9), lt=10**9)
    reason: Words = Field(max_length=100)


class Player(Part, frozen=True):
    id: Id
    name: Name
    bank: Points = 0
    last_pay: Points = 0
    held: dict[Role, Count] = {}
    using: Many[Id] = Field([], max_length=len(Kind))
    ledger: Many[LedgerRow] = Field([], max_length=MOST_LEDGER_ROWS)


class Character(Part, frozen=True):
    id: Id
    name: Name
    kind: Kind
    owner: Id
    shared: Many[Id] = Field([], max_length=MOST_SEATS)
    secrecy: Secrecy = Secrecy.OPEN
    description: Text = Field("", max_length=LONGEST_DESCRIPTION)
    portrait: Text = ""
    retired: bool = False
    build: Many[Annotated[Text, Field(max_length=LONGEST_BUILD)]] = Field(max_length=MOST_PICKS)
    overspent: bool = False  # the campaign's points were lowered after it was built
    condition: dict[str, JsonValue] = {}  # the ruleset's own, which `condition_of` checks


class Invention(Part, frozen=True):
    name: Name
    stats: Text = Field("", max_length=LONGEST_STATS)
    private: bool = False


class Species(Part, frozen=True):
    name: Name
    defaults: Text = Field("", max_length=LONGEST_BUILD)


class Scene(Part, frozen=True):
    place: Text = Field("", max_length=LONGEST_PLACE)
    supplies: Tags | None = None
    threats: Tags = []
    clock: Minutes = 0


class Entry(Part, frozen=True):
    at: int = Field(ge=0, le=10**10)
    by: Id | None = None
    session: Count = 0
    note: bool = False
    lines: Many[Annotated[str, AfterValidator(_line)]] = Field(min_length=1)
    private: Many[Count] = []  # the lines, counted from 0, that only the exporter may read


class Archive(Part, frozen=True):
    format: Literal["titas-campaign"]
    version: Literal[1]
    left_out: Many[str] = []
    exported_by: Id
    name: Name
    ruleset: Ruleset
    settings: Settings = Settings()
    session: Count = 0
    scene: Scene = Scene()
    players: Many[Player] = Field(max_length=MOST_SEATS)
    characters: Many[Character] = Field(max_length=MOST_PLAYERS * MOST_CHARACTERS)
    inventions: Many[Invention] = Field([], max_length=2 * MOST_INVENTIONS)  # the table's, and the exporter's own
    species: Many[Species] = Field([], max_length=MOST_SPECIES)
    journal: Many[Entry] = Field([], max_length=MOST_ENTRIES)


def pack(stem: str, document: Mapping[str, object], journal: Sequence[object]) -> tuple[str, bytes, int]:
    """A file that Discord will take: its name, its content, and how many of the oldest entries did not fit."""
    head = json.dumps(document, ensure_ascii=False, indent=1).removesuffix("\n}")
    rows = [f"\n  {json.dumps(entry, ensure_ascii=False)}" for entry in journal[-MOST_ENTRIES:]]
    while True:
        content = f'{head},\n "journal": [{",".join(rows)}\n ]\n}}\n'.encode()
        if len(content) <= LARGEST_FILE:
            return f"{stem}.json", content, len(journal) - len(rows)
        if len(content) <= LARGEST_UNPACKED and len(packed := gzip.compress(content, 6)) <= LARGEST_FILE:
            return f"{stem}.json.gz", packed, len(journal) - len(rows)
        if not rows:
            raise Refusal("That is too much for one file, even with no journal. The bot's host can make a backup.")
        rows = rows[len(rows) // 10 + 1 :]


def unpack(content: bytes) -> Archive:
    if not content:
        raise Refusal("That file is empty. Send the file that /campaign export made.")
    if content.startswith(_GZIP):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST_UNPACKED + 1)
        except (OSError, EOFError, zlib.error):
            raise Refusal("That file is damaged: it does not unpack. Download the export again.") from None
    if len(content) > LARGEST_UNPACKED:
        raise Refusal(f"That file unpacks to more than {LARGEST_UNPACKED >> 20} MiB, which no export does.")
    try:
        return Archive.model_validate_json(content.decode("utf-8-sig"), strict=True)
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Send the file that /campaign export made.") from None
    except ValidationError as error:
        raise _explained(error) from None


def condition_of(file: Archive, index: int) -> Condition:
    """The condition of one of a file's characters, in the format that its ruleset defines."""
    try:
        return GAMES[file.ruleset].condition.model_validate_json(
            json.dumps(file.characters[index].condition), strict=True
        )
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        foreign = first["type"] == "extra_forbidden" and len(first["loc"]) == 1
        message = f"a sheet of {file.ruleset} has no {one_line(str(first['loc'][0]))[:40]}" if foreign else first["msg"]
        raise _fault_at(("characters", index, "condition", *first["loc"]), message) from None


def fault(where: str, what: str) -> Refusal:
    return Refusal(
        f"That file has a fault at {one_line(where)[:120]}: {what.rstrip('.')}. Nothing was imported."
        " Mend the file, or export the campaign again."
    )


def _explained(error: ValidationError) -> Refusal:
    faults = {each["loc"]: each for each in error.errors(include_url=False, include_input=False)}
    path, first = next(iter(faults.items()))
    if first["type"] == "json_invalid":
        return Refusal(f"That file is not JSON ({first['ctx']['error']}). Send the file that /campaign export made.")
    if not path or ("format",) in faults:
        return Refusal("That file is not a campaign. Send the file that /campaign export made.")
    if ("version",) in faults:
        return Refusal(
            f"I read exports of version {VERSION}, and that file's version is not the number {VERSION}."
            " If a newer bot made it, ask this one's host to update it."
        )
    return _fault_at(path, first["msg"])


def _fault_at(path: Sequence[int | str], message: str) -> Refusal:
    """Lists are counted from 1, as whoever opens the file would."""
    where = ", ".join(f"number {step + 1}" if isinstance(step, int) else step for step in path).replace(", num", " num")
    return fault(where, message.removeprefix("Value error, "))
