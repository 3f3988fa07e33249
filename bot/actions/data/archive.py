"""The file that a campaign travels in: its parts, with a bound on everything, and packing and unpacking it."""

import gzip
import io
import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field, ValidationError

from bot.actions.campaign.players import MOST_PLAYERS
from bot.actions.characters.creation import MOST_CHARACTERS
from bot.actions.data.parts.briefs import BriefPart
from bot.actions.data.parts.characters import CharacterPart
from bot.actions.data.parts.common import MOST_SEATS, Id, fault_at
from bot.actions.data.parts.inventions import ItemPart, SpeciesPart
from bot.actions.data.parts.journal import MOST_ENTRIES, EntryPart
from bot.actions.data.parts.lore import MOST_PAGES, MOST_PICTURES, PagePart, PicturePart
from bot.actions.data.parts.players import PlayerPart
from bot.actions.data.parts.scenes import ScenePart
from bot.actions.data.parts.story import StoryPart
from bot.actions.items.inventions import MOST_INVENTIONS
from bot.actions.rotation.briefs import MOST_BRIEFS
from bot.actions.target20.species import MOST_SPECIES
from rules.core import Refusal
from rules.exported import Count, ExportPart, Many, Name
from rules.games import Ruleset
from rules.settings import Settings

FORMAT, VERSION = "titas-campaign", 2
LARGEST_FILE, LARGEST_UNPACKED = 10 << 20, 40 << 20

_GZIP = b"\x1f\x8b"


class Archive(ExportPart, frozen=True):
    """A whole export. Whatever a later version adds has a default, so that this one model reads every version."""

    format: Literal["titas-campaign"]
    version: int = Field(ge=1, le=VERSION)
    left_out: Many[str] = []
    exported_by: Id
    name: Name
    ruleset: Ruleset
    settings: Settings = Settings()
    session: Count = 0
    scene: ScenePart = ScenePart()
    players: Many[PlayerPart] = Field(max_length=MOST_SEATS)
    characters: Many[CharacterPart] = Field(max_length=MOST_PLAYERS * MOST_CHARACTERS)
    inventions: Many[ItemPart] = Field([], max_length=2 * MOST_INVENTIONS)  # the table's, and the exporter's own
    species: Many[SpeciesPart] = Field([], max_length=MOST_SPECIES)
    story: StoryPart | None = None
    pages: Many[PagePart] = Field([], max_length=MOST_PAGES)
    briefs: Many[BriefPart] = Field([], max_length=2 * MOST_BRIEFS)
    pictures: Many[PicturePart] = Field([], max_length=MOST_PICTURES)
    journal: Many[EntryPart] = Field([], max_length=MOST_ENTRIES)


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
    """Read an export from its bytes, or say what is wrong with them."""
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


def _explained(error: ValidationError) -> Refusal:
    faults = {each["loc"]: each for each in error.errors(include_url=False, include_input=False)}
    path, first = next(iter(faults.items()))
    if first["type"] == "json_invalid":
        return Refusal(f"That file is not JSON ({first['ctx']['error']}). Send the file that /campaign export made.")
    if not path or ("format",) in faults:
        return Refusal("That file is not a campaign. Send the file that /campaign export made.")
    if ("version",) in faults:
        return Refusal(
            f"I read exports of versions 1 to {VERSION}, and that file's version is not one of them."
            " If a newer bot made it, ask this one's host to update it."
        )
    return fault_at(path, first["msg"])
