"""Players who do anything that they could: any registered command, and any control that they can still see.

A move names its player, channel and message by position, so the same move can be made at two tables.
"""

from typing import NamedTuple

from simcord.results import ResponseMessage

from tests.scenes.directly import act
from tests.walk import chapters, limits, words

TEXT, INTEGER, FLAG, USER, FILE = 3, 4, 5, 6, 11
EVERYDAY = {"attack": 8, "check": 3, "undo": 8, "help": 6, "bid": 3, "combat add": 4, "combat start": 3, "call": 3}
EVERYDAY |= {"session start": 2, "session end": 2, "rotation start": 2, "campaign join": 2, "sheet": 2}
CHAPTER_STEPS = 40
LAST = ("campaign create", "campaign import", "campaign delete")  # these would end the game that is being walked


class Command(NamedTuple):
    player: int
    channel: int
    name: str
    options: dict

    async def make(self, table):
        options = {
            name: table.players[it.index] if isinstance(it, Someone) else it for name, it in self.options.items()
        }
        return await table.players[self.player](self.name, table.channels[self.channel], **options)


class Someone(NamedTuple):
    index: int


class Press(NamedTuple):
    player: int
    channel: int
    message: int  # among those that the player sees there
    control: int
    options: tuple[int, ...]
    shown: str  # for the report of a failure

    async def make(self, table):
        player = table.players[self.player]
        stored = visible(table, self.player, self.channel)[self.message]
        message, control = ResponseMessage(table.env, stored), controls(stored)[self.control]
        if control["type"] == limits.BUTTON:
            return player.answered(await player.member.click(message, custom_id=control["custom_id"]))
        values = [control["options"][each]["value"] for each in self.options]
        return player.answered(await player.member.select(message, values, custom_id=control["custom_id"]))


class Submit(NamedTuple):
    player: int
    step: int  # that opened the form
    fields: dict  # a box's text, or the position of a menu's choice

    async def make(self, table):
        opened, fields = table.forms.pop(self.step), dict(self.fields)
        for box in (line["component"] for line in opened.form["components"] if "component" in line):
            if "options" in box and box["custom_id"] in fields:
                fields[box["custom_id"]] = box["options"][fields[box["custom_id"]]]["value"]
        return await table.players[self.player].submit(opened, **fields)


class Wait(NamedTuple):
    """A day and a little go by, which is longer than a deadline."""

    player: int = 0

    async def make(self, table):
        await table.env.advance_time(25 * 3600)


def registered(table):
    """Each command's name and options, from the tree as it is sent to Discord."""
    tree, found = table.env.bot.tree, {}
    for command in (each.to_dict(tree) for each in tree.get_commands()):
        leaves = {f"{command['name']} {each['name']}": each for each in command["options"] if each["type"] == 1}
        found |= {name: leaf.get("options", []) for name, leaf in (leaves or {command["name"]: command}).items()}
    return found


class Chooser:
    """Picks the next move from what a table's players see."""

    def __init__(self, table, ruleset, random, first_chapter=0):
        self.table, self.ruleset, self.random = table, ruleset, random
        self.first_chapter, self.last = first_chapter, 0
        self.commands = registered(table)
        self._untried, self._lines = [], []

    async def move(self, last, step, allowed=None):
        """A line of a chapter, or any move. The World moves most, and whoever has just moved tends to go on."""
        random, table = self.random, self.table
        world = await self._world()
        if step % CHAPTER_STEPS == 0:
            book = chapters.CHAPTERS[self.ruleset]
            self._lines += book[(self.first_chapter + step // CHAPTER_STEPS) % len(book)]
        if self._lines and step - 1 not in table.forms and random.random() < 0.75:
            return await self._next_line(world, allowed)
        player = last.player if last and random.random() < 0.5 else random.choice([world, 0, 1, 2, 3])
        channel = getattr(last, "channel", 0) if random.random() < 0.8 else random.choice([0, 0, 1])
        if step - 1 in table.forms and random.random() < 0.8:
            return self.submit(last.player, step - 1)
        if table.forms and random.random() < 0.03:  # a form that was left open
            opened = random.choice(list(table.forms))
            return self.submit(table.forms[opened].player, opened)
        return (random.random() < 0.5 and self.press(player, channel, allowed)) or await self.command(player, channel)

    async def _world(self):
        """The player who is the World, or stands in for it."""
        ids = [each.id for each in self.table.players]
        worlds = (await act(self.table, self.table.players[0], lambda at: at.worlds)).result
        return ids.index(worlds[0]) if worlds else 0

    async def _next_line(self, world, allowed):
        who, name, options = self._lines.pop(0)
        players = {chapters.WORLD: [world], chapters.ANYONE: range(4), chapters.ASKED: self._asked() or [self.last]}
        player = self.last = self.random.choice(players.get(who, [who]))
        if name == "press":
            return self.press(player, 0, allowed, reach=1) or await self.command(player, 0)
        return Wait() if name == "wait" else Command(player, 0, name, options)

    def _asked(self):
        """The players whom the latest public message pinged."""
        latest = next(each for each in reversed(visible(self.table, 0, 0)) if not each.is_ephemeral)
        return [index for index, each in enumerate(self.table.players) if each.id in latest.ping_user_ids]

    async def command(self, player, channel, name=None):
        name, options = name or self._name(), {}
        for option in self.commands[name]:
            if option.get("required") or self.random.random() < 0.2:
                options[option["name"]] = await self._value(player, channel, name, option)
        return Command(player, channel, name, options)

    def _name(self):
        """Like drawing from a deck, so that every command comes up."""
        if not self._untried:
            self._untried = [each for each in self.commands if each not in LAST for _ in range(EVERYDAY.get(each, 1))]
            self.random.shuffle(self._untried)
        return self._untried.pop()

    async def suggestions(self, player, channel, command, option):
        member = self.table.players[player].member
        return await member.autocomplete(self.table.channels[channel], command, option, "")

    async def _value(self, player, channel, command, option):
        random, kind = self.random, option["type"]
        if choices := option.get("choices"):
            return random.choice(choices)["value"]
        if kind == INTEGER:
            least, most = option.get("min_value", -1), option.get("max_value", 10**6)
            return min(
                most, max(least, random.choice([0, 1, 1, 2, 3, 5, 20, 61, least, most][: random.choice([8, 10])]))
            )
        if kind == TEXT:
            offered = (
                await self.suggestions(player, channel, command, option["name"]) if option.get("autocomplete") else []
            )
            if offered and random.random() < 0.9:
                return random.choice(offered[: random.choice([5, 25])])[random.choice(["value", "value", "name"])]
            return words.text_for(option["name"], self.ruleset, random)[: option.get("max_length", 6000)]
        return random.choice({FLAG: [False, True], USER: list(map(Someone, range(4))), FILE: words.FILES}[kind])

    def press(self, player, channel, allowed=None, reach=None):
        """Mostly on one of the latest messages, and sometimes on any that is `allowed`."""
        messages = visible(self.table, player, channel)
        live = [index for index, each in enumerate(messages) if _pressable(each)]
        if not live:
            return None
        index = self.random.choice(live[-(reach or self.random.choice([1, 1, 1, 2, 4, len(live)])) :])
        if allowed and not allowed(player, channel, index - len(messages)):
            return None
        pressable = _pressable(messages[index])
        position, control = self.random.choice(pressable[: self.random.choice([1, 25]) if reach else 25])
        if control["type"] == limits.BUTTON:
            return Press(player, channel, index - len(messages), position, (), control["label"])
        count = self.random.randint(max(1, control.get("min_values", 1)), control.get("max_values", 1))
        options = tuple(self.random.sample(range(len(control["options"])), count))
        return Press(player, channel, index - len(messages), position, options, control["options"][options[0]]["label"])

    def submit(self, player, step):
        fields = {}
        for box in (line["component"] for line in self.table.forms[step].form["components"] if "component" in line):
            if not box.get("required") and self.random.random() < 0.4:
                continue
            if box["type"] == limits.MENU:
                fields[box["custom_id"]] = self.random.randrange(len(box["options"]))
            elif box["type"] == limits.TEXT_BOX:
                text = words.text_for(box["custom_id"], self.ruleset, self.random)
                fields[box["custom_id"]] = text[: box.get("max_length", 4000)]
        return Submit(player, step, fields)


def visible(table, player, channel):
    """The messages that a player can see in a channel, as simcord stores them: building discord.py's is slow."""
    stored = table.env.backend.messages.get(table.channels[channel].id, {})
    return [each for _, each in sorted(stored.items()) if each.visible_to(table.players[player].id)]


def controls(message):
    return [each for row in message.components for each in row["components"]]


def _pressable(message):
    return [(index, it) for index, it in enumerate(controls(message)) if it.get("custom_id") and not it.get("disabled")]
