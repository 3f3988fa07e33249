"""The list of characters."""

from functools import partial

from bot.actions.characters.builder import TurnPage
from bot.actions.characters.roster import ListCharacters, Roster
from bot.actions.characters.sheets import OpenSheet
from bot.present.characters.sheets import kind_of
from bot.present.messages import (
    DESCRIPTION,
    Button,
    Choice,
    Colour,
    Message,
    Reply,
    Select,
    by_name,
    embed,
    menu,
    pager,
)
from bot.present.text import bold, fit, plain

_NOBODY = "Nobody has a character yet. `/character pregen` takes a ready-made one."


def roster(result: Roster) -> Reply:
    characters = result.page.items
    lines = [f"{bold(each.name)} · {kind_of(each)} · {plain(result.owners[each.owner])}" for each in characters]
    text = fit(lines, DESCRIPTION) or ("None." if result.put_away else _NOBODY)
    drafts = [Choice(f"Draft of {each.name}", str(each.id)) for each in result.drafts]
    controls: list[Button | Select] = [
        *menu("Open a sheet…", OpenSheet(), by_name(characters)),
        *menu("Go on with a draft…", TurnPage(0), drafts),
        *pager(partial(ListCharacters, put_away=result.put_away), result.page),
    ]
    if result.put_away:
        controls.append(Button("In play", ListCharacters()))
    elif result.any_put_away:
        controls.append(Button("Put away", ListCharacters(put_away=True)))
    title = "NPCs put away" if result.put_away else "Characters"
    return Reply(Message(embed=embed(Colour.CHARACTER, title, text), controls=controls), replaces=True)
