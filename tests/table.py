"""A server on simcord, and players who use the real commands and buttons and see only their own view."""

import re

import discord
from simcord.results import to_discord_message

from bot.client.bot import Bot
from bot.client.invite import PERMISSIONS
from tests import builds

SLOWEST_ANSWER = 20  # seconds, on a busy machine. simcord waits in real time for any timer that is due sooner


def new_bot(database, dice):
    bot = Bot(database, dice)
    bot.shard_count = 1  # simcord has no gateway to ask
    bot.calculators.seconds = SLOWEST_ANSWER
    return bot


def controls_of(message):
    return [item for row in message.components for item in row.children]


def markdown_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, *(f"{field.name}\n{field.value}" for field in embed.fields)]
        parts.append(embed.footer.text)
    return "\n".join(filter(None, parts))


def text_of(message):
    """What a reader sees: the words, without marks or escapes, and then the buttons in brackets."""
    words = re.sub(r"\\(.)|\*\*|`|^-# ", lambda match: match[1] or "", markdown_of(message), flags=re.MULTILINE)
    labels = " ".join(f"[{item.label}]" for item in controls_of(message) if isinstance(item, discord.Button))
    return f"{words}\n{labels}".strip()


class Answer:
    """The reply to one interaction, as it was when it arrived. `in` looks in its text."""

    def __init__(self, result):
        assert result.acknowledged, "the interaction was not answered"
        self.result, self.form = result, result.modal
        self.message = result.response.message if result.response else None
        self.text = text_of(self.message) if self.message else ""
        self.markdown = markdown_of(self.message) if self.message else ""
        self.private = bool(self.message and self.message.flags.ephemeral)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r}>"

    def refuses(self, words):
        assert self.private, self
        assert words in self.text, self
        return True

    async def file(self):
        return await self.message.attachments[0].read()


class Player:
    def __init__(self, table, member):
        self.table, self.member, self.id, self.name = table, member, member.id, member.name

    async def __call__(self, command, /, channel=None, **options):
        """Type a slash command."""
        options = {name: value.member if isinstance(value, Player) else value for name, value in options.items()}
        return self.answered(await self.member.slash(channel or self.table.channel, command, **options))

    async def press(self, label, on=None):
        """Press a button by the start of its label: on an answer, or on the latest message that has one."""
        message, item = self._find(on, lambda item: isinstance(item, discord.Button) and item.label.startswith(label))
        return self.answered(await self.member.click(message, custom_id=item.custom_id))

    async def choose(self, *labels, on=None):
        """Choose from a menu, by the start of each option's label."""

        def values(item):
            options = getattr(item, "options", [])
            return [next((each.value for each in options if each.label.startswith(label)), None) for label in labels]

        message, item = self._find(on, lambda item: all(values(item)))
        return self.answered(await self.member.select(message, values(item), custom_id=item.custom_id))

    async def submit(self, opened, **fields):
        """Fill in a form. Whatever is not given keeps the value that it was shown with."""
        for line in opened.form["components"]:
            box = line["component"]
            held = [option["value"] for option in box.get("options", []) if option.get("default")]
            if value := fields.pop(box["custom_id"], held[0] if held else box.get("value")):
                fields[box["custom_id"]] = [value] if "options" in box else value
        return self.answered(await self.member.submit_modal(opened.result, fields))

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.member.autocomplete(self.table.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices)
        return [choice["value"] for choice in choices]

    def messages(self, channel=None):
        return (channel or self.table.channel).history(viewer=self.member)

    def sees(self, channel=None):
        return "\n".join(map(text_of, self.messages(channel)))

    def _find(self, on, wanted):
        for message in [on.message] if on else self.table.latest_first(self.id):
            if item := next(filter(wanted, controls_of(message)), None):
                return message, item
        raise AssertionError(f"{self.name} has no such control:\n{on or self.sees()[-1500:]}")

    def answered(self, result):
        self.table.interactions += 1
        return Answer(result)


class Table:
    """Ada organises. Once `seat` has run, she is The World."""

    def __init__(self, env):
        self.env, self.database, self.dice, self.interactions = env, env.bot.database, env.bot.dice, 0
        env.settle_timeout = SLOWEST_ANSWER
        self.guild = self.new_server()
        self.channel = self.guild.create_text_channel("table")
        self.players = [self.new_player(name) for name in ("Ada", "Ben", "Cleo", "Dev", "Eve")]

    def new_server(self):
        guild = self.env.create_guild()
        for role in self.env.backend.guilds[guild.id].roles.values():
            role.permissions = PERMISSIONS.value  # the bot has what its invite asks for, and no more
        players = discord.Permissions(use_application_commands=True, read_message_history=True)
        guild.create_role("players", permissions=players)
        return guild

    def new_player(self, name, guild=None):
        guild = guild or self.guild
        return Player(self, guild.add_member(self.env.create_user(name), roles=[guild.roles["players"]]))

    def new_thread(self, channel):
        self.env.backend.create_thread(channel.id, "aside", self.players[0].id)
        return channel.threads[-1]

    def shut_out(self):
        """Refuse the bot every channel request. It can still answer interactions, and follow them up."""
        self.env.inject_error("*", "/channels/*", status=403, code=50001, message="Missing Access", times=None)

    def let_in(self):
        faults = self.env.backend.faults
        faults[:] = [each for each in faults if each["path"] != "/channels/*"]

    def script(self, *faces):
        """The next dice show these faces."""
        self.dice.faces = list(faces)

    def latest_first(self, viewer=None):
        """The channel's messages that a user, or everyone, can see. Each is built only when it is reached."""
        stored = self.env.backend.messages.get(self.channel.id, {})
        messages = (stored[key] for key in sorted(stored, reverse=True))
        return (to_discord_message(self.env, each) for each in messages if each.visible_to(viewer))

    @property
    def public(self):
        return [text_of(message) for message in self.channel.history()]

    @property
    def card(self):
        """The latest public message that is a card with buttons, other than a scene's."""
        cards = (text_of(each) for each in self.latest_first() if each.embeds and each.components)
        return next(card for card in cards if "[Come here]" not in card)

    @property
    def pinged(self):
        """Whom the latest public message pinged."""
        return self.pings(next(self.latest_first()))

    def pings(self, message):
        """Who is both mentioned and allowed to be: only they are notified."""
        stored = self.env.backend.get_message(message.channel.id, message.id)
        names = [self.env.backend.users[user].name for user in stored.ping_user_ids]
        return sorted(names) + ["everyone"] * stored.mention_everyone

    async def restart(self):
        await self.env.restart_bot(new_bot(self.database, self.dice))

    async def gather(self, count=5, ruleset="TITAS"):
        ada, *others = self.players = self.players[:count]
        await ada("campaign create", name="Voyage", ruleset=ruleset)
        for player in others:
            await player("campaign join")
        return self.players

    async def seat(self):
        """The worked examples' table: Ada runs an open Guard, Ben the Seer, Cleo Maud and Dev Skrit."""
        ada, ben, cleo, dev = await self.gather(4)
        await ada("session start", world=ada, traveller=ben)
        await ben("character create", name="Seer", kind="Traveller", build=builds.SEER)
        await cleo("character create", name="Maud", kind="Companion", build=builds.MAUD)
        await dev("character create", name="Skrit", kind="Companion", build=builds.SKRIT)
        await ada("character create", name="Guard", kind="NPC", build=builds.GUARD)
        await ada("character reveal", character="Guard", level="open")
        return self.players
