"""A new campaign's form and Join card, its settings, and the list of campaigns."""

from bot.actions.campaign.campaigns import Campaigns, CreateCampaign, Created, OpenCampaignForm, SettingsView
from bot.actions.campaign.players import Join
from bot.actions.help.presses import SwitchSetting
from bot.present.characters.pregens import pregen_menu
from bot.present.help.button import HELP
from bot.present.messages import Button, Choice, Colour, Field, Form, Message, Reply, embed
from bot.present.text import bold, plain
from rules.games import GAMES
from rules.settings import OF_THE_ROTATION, Settings
from rules.sheet import Kind
from rules.text.cleaning import LONGEST_NAME

JOIN = Button("Join", Join(), "success")


def created(result: Created) -> Reply:
    text = (
        f"A new {result.campaign.ruleset} campaign. Press **Join**, or pick a character to join with.\n"
        "**Help**, or `/help`, always shows what you can do next."
    )
    menu = pregen_menu([each for each in result.pregens if each.kind is not Kind.NPC], "Or pick a character…")
    made = embed(Colour.CAMPAIGN, plain(result.campaign.name), text)
    return Reply(Message(embed=made, controls=[JOIN, HELP, menu]), private=False)


def form(_press: OpenCampaignForm) -> Form:
    rulesets = [Choice(name, name, held=index == 0) for index, name in enumerate(GAMES)]
    name = Field("name", "Name", longest=LONGEST_NAME, required=True)
    return Form("A new campaign", CreateCampaign(), [name, Field("ruleset", "Ruleset", choices=rulesets)])


def settings(result: SettingsView) -> Message:
    """The settings that bear on this campaign. One that belongs to a ruleset is described starting with its name."""
    campaign = result.campaign
    other_games, lines = tuple(f"{game}:" for game in GAMES if game != campaign.ruleset), []
    for name, value in campaign.settings:
        description = str(Settings.model_fields[name].description)
        if not description.startswith(other_games) and (campaign.settings.rotation or name not in OF_THE_ROTATION):
            lines.append(f"`{name}` **{value}** · {description}")
    text = "\n".join([*lines, "", "The organiser changes these with the options of `/campaign settings`."])
    switches = {
        "rotation": ("the rotation", campaign.settings.rotation),
        "reminders": ("reminders", campaign.settings.reminders),
    }
    buttons = [
        Button(f"Turn {what} {'off' if on else 'on'}", SwitchSetting(name, not on))
        for name, (what, on) in switches.items()
        if name in result.switches
    ]
    return Message(embed=embed(Colour.CAMPAIGN, "Settings", text), controls=buttons)


def listing(result: Campaigns) -> Message:
    lines = [
        f"{bold(each.name)} · {each.ruleset}{' · played here' if number == result.here else ''}"
        for number, each in result.campaigns.items()
    ]
    text = "\n".join(lines) or "None yet. `/campaign create` starts one."
    return Message(embed=embed(Colour.CAMPAIGN, "Campaigns", text))
