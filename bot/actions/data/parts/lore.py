"""The lore pages and the pictures in an export, as far as its requester may see them."""

from base64 import b64decode
from collections.abc import Collection, Iterator, Sequence

from pydantic import Field

from bot.actions.data.parts.common import MOST_SEATS, Id, Json, Paragraphs, Source, at, each_once
from bot.actions.lore.additions import LONGEST_ADDITION, MOST_ADDITIONS
from bot.engine.state import LONGEST_SIDE, Addition, Character, LorePage, Picture
from bot.engine.table import Table
from bot.engine.visibility import knows_page, page_as_seen, sees_looks
from bot.jobs import pictures
from bot.store.entities import new_id
from rules.core import Refusal
from rules.exported import ExportPart, Many, Name

MOST_PAGES, MOST_PICTURES = 250_000, 5000
PICTURES_ROOM = 8 << 20  # characters of base64, which leaves room for the rest once the file is packed


class AdditionPart(ExportPart, frozen=True):
    by: Id
    text: Paragraphs = Field(min_length=1, max_length=LONGEST_ADDITION)


class PagePart(ExportPart, frozen=True):
    id: Id
    name: Name
    owner: Id
    shown_to: Many[Id] | None = Field([], max_length=MOST_SEATS)  # null once the whole table has seen it
    text: Paragraphs = Field("", max_length=LONGEST_SIDE)
    secret: Paragraphs = Field("", max_length=LONGEST_SIDE)
    additions: Many[AdditionPart] = Field([], max_length=MOST_ADDITIONS)
    year: int | None = Field(None, gt=-(10**9), lt=10**9)


class PicturePart(ExportPart, frozen=True):
    of: Id  # a character or a page
    by: Id
    webp: str = Field(max_length=2 * pictures.HANDOUT.bytes)  # in base64


def seen_pages(table: Table) -> list[LorePage]:
    return [page_as_seen(each, table.user) for each in table.entities.all(LorePage) if knows_page(each, table.user)]


def write_page(page: LorePage) -> Json:
    return {
        "id": str(page.id),
        "name": page.name,
        "owner": str(page.owner),
        "shown_to": None if page.shown_to is None else list(map(str, page.shown_to)),
        "text": page.text,
        "secret": page.secret,
        "additions": [{"by": str(each.author), "text": each.text} for each in page.additions],
        "year": page.year,
    }


def seen_pictures(table: Table, characters: Collection[Character], pages: Sequence[LorePage]) -> list[Picture]:
    """The pictures of these: portraits first, and then those of the latest pages."""
    subjects = [each.id for each in characters if sees_looks(each, table.user)] + [each.id for each in pages[::-1]]
    return table.entities.in_order(Picture, subjects)


def write_pictures(kept: Sequence[Picture], room: int = PICTURES_ROOM) -> list[Json]:
    """As many of the first as there is room for."""
    written = []
    for picture in kept[:MOST_PICTURES]:
        if (room := room - len(picture.webp)) < 0:
            break
        written.append({"of": str(picture.id), "by": str(picture.owner), "webp": picture.webp})
    return written


def write_own(table: Table) -> Json:
    """For /privacy export: the player's pages, their additions to any page, and the pictures that they uploaded."""
    uploaded = table.entities.owned_by(Picture, table.user)
    kept = write_pictures(uploaded, PICTURES_ROOM // 2)
    return {
        "pages": [write_page(each) for each in table.entities.owned_by(LorePage, table.user)],
        "additions": [
            each.text for page in table.entities.all(LorePage) for each in page.additions if each.author == table.user
        ],
        "pictures": kept,
        "pictures_that_did_not_fit": len(uploaded) - len(kept),
    }


def read_pages(given: Sequence[PagePart], source: Source) -> Iterator[LorePage]:
    for page in given:
        with at(f"the page {page.name}"):
            source.check_seated([page.owner])
            source.check_seated(page.shown_to or [])
            source.check_seated(list({each.by for each in page.additions}))
        yield LorePage(
            id=source.new_ids[page.id],
            name=page.name,
            owner=int(page.owner),
            shown_to=None if page.shown_to is None else tuple(map(int, page.shown_to)),
            text=page.text,
            secret=page.secret,
            additions=tuple(Addition(int(each.by), each.text, new_id()) for each in page.additions),
            year=page.year,
        )


def read_pictures(
    given: Sequence[PicturePart], characters: Collection[str], pages: Collection[str], source: Source
) -> Iterator[Picture]:
    """The pictures of a file, each checked. `characters` and `pages` are those subjects' ids in the file."""
    with at("pictures"):
        each_once([each.of for each in given], "picture of")
    for number, picture in enumerate(given, 1):
        with at(f"pictures number {number}"):
            source.check_seated([picture.by])
            if picture.of not in characters and picture.of not in pages:
                raise Refusal("it is of no character or page in the file")
            pictures.check(_decoded(picture.webp), pictures.HANDOUT if picture.of in pages else pictures.PORTRAIT)
        yield Picture(id=source.new_ids[picture.of], owner=int(picture.by), webp=picture.webp)


def _decoded(text: str) -> bytes:
    try:
        return b64decode(text, validate=True)
    except ValueError:
        raise Refusal("it is not base64") from None
