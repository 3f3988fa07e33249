"""The time machine, with its stores and travel log."""

from collections import Counter

from bot.actions.story.time_machine import NAME, ShowTimeMachine, TimeMachine
from bot.present.messages import Button, Colour, Message, Reply, embed, pager
from bot.present.story.lines import travel_log
from bot.present.text import fit, plain
from rules.game import Section

TIME_MACHINE = Button("Time machine", ShowTimeMachine())


def sheet(result: TimeMachine) -> Reply:
    counts = Counter(item.name for item in result.items)
    stores = [plain(name) + (f" ×{count}" if count > 1 else "") for name, count in counts.items()]
    how = f"-# `/item give` takes **{NAME}** as its character, or as its giver."
    log = travel_log(reversed(result.log.items)) or ["A scene with a year starts it: `/scene set`."]
    text = f"{fit(stores, 3000) or 'Its stores are empty.'}\n{how}"
    made = embed(Colour.CHARACTER, "The time machine", text, [Section("Travel log", log)])
    buttons = pager(ShowTimeMachine, result.log, "Later", "Earlier")
    return Reply(Message(embed=made, controls=buttons), replaces=True)
