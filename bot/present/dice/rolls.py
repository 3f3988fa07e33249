"""Public and secret rolls, macros and odds."""

from bot.actions.dice.macros import ListMacros, Macros
from bot.actions.dice.rolls import CountDice, PublicRoll, RollAgain
from bot.actions.dice.secrets import RevealedRoll, RevealRoll, SecretResult
from bot.jobs.odds import Chances
from bot.present.dice.working import describe
from bot.present.messages import Button, Colour, Message, Reply, embed, pager
from bot.present.text import bold, clip, plain, prose
from bot.present.whispers.notes import notice, under
from rules.dice.rolling import Roll
from rules.text.wording import counted

LONGEST_AGAIN, LONGEST_COUNTED = 90, 55  # a button's id holds 100 characters


def public(result: PublicRoll) -> Reply:
    wanted, text = result.roll.expression, describe(result.roll)
    if result.player:
        text += f"\n-# Rolled {'again ' if result.again else ''}by {plain(result.player)}"
    again = next(filter(_fits_a_button, (wanted.with_comments(), str(wanted))), None)
    buttons = [Button("Roll Again", RollAgain(again))] if again else []
    return Reply(Message(text, controls=buttons + _count_button(result.roll, private=False)), private=False)


def _fits_a_button(dice: str) -> bool:
    return len(dice.encode("utf-16-le")) <= 2 * LONGEST_AGAIN


def _count_button(roll: Roll | None, private: bool) -> list[Button]:
    """The button that counts each die of a roll such as `8d10 > 7`, whose player may not have meant the sum."""
    counted_dice = roll.counted() if roll else None
    if counted_dice is None or len(counted_dice[1].text) > LONGEST_COUNTED:
        return []
    return [Button("Count these dice instead", CountDice(private, counted_dice[0], counted_dice[1].text))]


def count(result: CountDice) -> Reply:
    text = f"**{result.count}** of those dice pass\n-# The same dice, read as {plain(result.dice)}"
    return Reply(Message(text), private=result.private)


def secret(result: SecretResult) -> Reply:
    buttons = [Button("Reveal", RevealRoll(result.reveal))] if result.reveal else []
    text = under(prose(result.heading), result.roll, list(result.steps))
    waiting = [notice(result.notice, result.public_news)] if result.notice else []
    return Reply(Message(text, controls=buttons + _count_button(result.roll, private=True)), notices=waiting)


def revealed(result: RevealedRoll) -> Reply:
    others = counted(result.others, "other private roll")
    heading = (
        f"-# {plain(result.player)} reveals a roll made <t:{result.at:.0f}:R>, with {others} since their last reveal."
    )
    text = under(heading, result.roll, result.steps)
    return Reply(Message(text, controls=_count_button(result.roll, private=False)), private=False)


def macros(result: Macros) -> Reply:
    lines = [f"{bold(name)} {clip(plain(dice), 300)}" for name, dice in result.page.items]
    text = "\n".join(lines) or "None yet. `/macro save` keeps a roll under a name."
    made = embed(Colour.REFERENCE, "Your macros", text)
    return Reply(Message(embed=made, controls=pager(ListMacros, result.page)), replaces=True)


def odds(result: Chances) -> Message:
    lines = [f"{question}: **{chance}**" for question, chance in result.answers]
    if result.spread:
        lines.append("Mean **{}** · from {} to {}".format(*result.spread))
    if result.cutoff:
        lines.append(f"*Explosions are followed for {result.cutoff} added dice each, and cut off there.*")
    made = embed(Colour.REFERENCE, clip(plain(result.notation), 250), "\n".join(lines))
    return Message(embed=made.set_image(url="attachment://odds.png"), file=("odds.png", result.chart))
