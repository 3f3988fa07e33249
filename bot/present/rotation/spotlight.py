"""The Spotlight banks, and one player's history."""

from functools import partial

from bot.actions.rotation.spotlight import Banks, ShowBanks
from bot.engine.state import Player
from bot.present.messages import Button, Colour, Message, Reply, Select, by_name, embed, menu, pager
from bot.present.text import bold, plain


def banks(result: Banks) -> Reply:
    controls: list[Button | Select] = [*menu("Whose history?", ShowBanks(), by_name(result.players))]
    if result.shown:
        lines = _history(result.shown, result)
        controls += pager(partial(ShowBanks, user=result.shown.id), result.history, "Later", "Earlier")
        controls.append(Button("All banks", ShowBanks()))
    else:
        lines = [f"{bold(each.name)} {each.bank}{' · away' if each.away else ''}" for each in result.players]
    made = embed(Colour.SPOTLIGHT, "Spotlight Points", "\n".join(lines))
    return Reply(Message(embed=made, controls=controls), replaces=True)


def _history(player: Player, result: Banks) -> list[str]:
    page, lines = result.history, [f"History of {bold(player.name)}"]
    if page.more:
        lines.append(f"`{result.brought_forward:+}` brought forward")
    lines += [f"`{row.amount:+}` {plain(row.reason)}" for row in reversed(page.items)]
    total = result.brought_forward + sum(row.amount for row in page.items)
    return [*lines, f"= **{total}**{'' if page.number else ' in the bank'}"]
