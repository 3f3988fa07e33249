"""The Spotlight banks, and one player's history."""

from functools import partial

from bot.actions.rotation.spotlight import Banks, ShowBanks
from bot.present.messages import Button, Choice, Colour, Message, Reply, Select, embed, pager
from bot.present.text import bold, plain


def banks(result: Banks) -> Reply:
    lines = [f"{bold(each.name)} {each.bank}{' · away' if each.away else ''}" for each in result.players]
    history, pages = [], []
    if shown := result.shown:
        rows = [f"`{result.brought_forward:+}` brought forward"] if result.brought_forward is not None else []
        rows += [f"`{row.amount:+}` {plain(row.reason)}" for row in result.rows]
        total = (result.brought_forward or 0) + sum(row.amount for row in result.rows)
        history = [f"History of {bold(shown.name)}", *rows, f"= **{total}**{'' if result.page else ' in the bank'}"]
        pages = pager(
            partial(ShowBanks, user=shown.id), result.page, result.brought_forward is not None, "Later", "Earlier"
        )
        pages.append(Button("All banks", ShowBanks()))
    menu = [Select("Whose history?", ShowBanks(), [Choice(each.name, str(each.id)) for each in result.players])]
    made = embed(Colour.SPOTLIGHT, "Spotlight Points", "\n".join(history or lines))
    return Reply(Message(embed=made, controls=[*(menu if result.players else []), *pages]), replaces=True)
