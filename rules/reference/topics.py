"""Every topic that /rules can show: the headings in `data/procedures.toml`, then the entries of the catalogues."""

from collections.abc import Iterator
from functools import cache

from rules.data import load
from rules.reference.entries import LISTS, entries
from rules.reference.topic import Topic, ruled
from rules.settings import Settings


@cache
def topics() -> list[Topic]:
    """Every topic. Where a heading and an entry have one name, as Xenobiology does, the heading speaks for both."""
    headings = list(_headings())
    taken = {(topic.game, topic.name) for topic in headings}
    return [*headings, *(entry for entry in entries() if (entry.game, entry.name) not in taken)]


def with_settings(topic: Topic, settings: Settings) -> Topic:
    """The topic with a campaign's own figures in its answer."""
    if not any("{" in line for line in topic.answer):
        return topic
    return topic._replace(answer=tuple(line.format_map(vars(settings)) for line in topic.answer))


def _headings() -> Iterator[Topic]:
    for game, rows in load(__package__, "procedures").items():
        for name, row in rows.items():
            yield Topic(
                name,
                game,
                kind="",
                answer=tuple((row.get("printed") or row["ruled"]).splitlines()),
                rulings=ruled(*row.get("rulings", ())),
                printed="printed" in row,
                entries=tuple(LISTS[row["lists"]]()) if "lists" in row else (),
                also=tuple(row.get("also", ())),
                see=tuple(row.get("see", ())),
            )
