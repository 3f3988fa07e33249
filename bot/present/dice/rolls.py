"""Public and secret rolls, macros and odds."""

from bot.actions.dice.rolls import ListMacros, Macros, PublicRoll, RollAgain, as_typed
from bot.actions.dice.secrets import Revealed, RevealRoll, Secret
from bot.jobs.odds import Chances
from bot.present.dice.working import describe
from bot.present.messages import Button, Colour, Message, Reply, embed, pager
from bot.present.text import bold, clip, plain, prose
from bot.present.whispers.notes import notice, under
from rules.text.names import counted

LONGEST_AGAIN = 90  # a button's id holds 100 characters


def public(result: PublicRoll) -> Reply:
    wanted = result.roll.expression
    fitting = [text for text in (as_typed(wanted), str(wanted)) if len(text.encode("utf-16-le")) <= 2 * LONGEST_AGAIN]
    who = f"\n-# Rolled again by {plain(result.player)}" if result.player else ""
    buttons = [Button("Roll Again", RollAgain(text)) for text in fitting[:1]]
    return Reply(Message(describe(result.roll) + who, controls=buttons), private=False)


def secret(result: Secret) -> Reply:
    buttons = [Button("Reveal", RevealRoll(result.reveal))] if result.reveal else []
    text = under(prose(result.heading), result.roll, list(result.steps))
    waiting = notice(result.notice, result.public_news) if result.notice else None
    return Reply(Message(text, controls=buttons), notice=waiting)


def revealed(result: Revealed) -> Reply:
    others = counted(result.others, "other private roll")
    heading = (
        f"-# {plain(result.player)} reveals a roll made <t:{result.at:.0f}:R>, with {others} since their last reveal."
    )
    return Reply(Message(under(heading, result.roll, result.steps)), private=False)


def macros(result: Macros) -> Reply:
    lines = [f"{bold(name)} {clip(plain(dice), 300)}" for name, dice in result.macros]
    made = embed(
        Colour.REFERENCE, "Your macros", "\n".join(lines) or "None yet. `/macro save` keeps a roll under a name."
    )
    return Reply(Message(embed=made, controls=pager(ListMacros, result.page, result.more)), replaces=True)


def odds(result: Chances) -> Message:
    lines = [f"At least {result.target}: **{result.at_least}**"] if result.target is not None else []
    lines.append(f"Mean **{result.mean}** · from {result.lowest} to {result.highest}")
    if result.cutoff:
        lines.append(f"*Explosions are followed for {result.cutoff} added dice each, and cut off there.*")
    made = embed(Colour.REFERENCE, clip(plain(result.notation), 250), "\n".join(lines))
    return Message(embed=made.set_image(url="attachment://odds.png"), file=("odds.png", result.chart))
