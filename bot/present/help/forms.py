"""The forms of /help: a command's main options, as boxes and menus."""

from bot.actions.help import world_presses
from bot.actions.help.forms import FormFor, HelpForm, OpenHelpForm, WhichCheck
from bot.engine.buttons import typed_instead
from bot.present.help import blanks
from bot.present.help.button import HELP
from bot.present.help.rulesets import offers_of
from bot.present.messages import MENU, Choice, Field, Form, Message, Reply, Select
from rules.games import GAMES

_LINES = 5  # in a form
_SKILL_MENUS = 3


def form(result: HelpForm) -> Form:
    """A form with those of its lines that apply. It holds five, so a reason at its end may give way."""
    blank = blanks.FORMS[result.purpose]
    lines = [_filled(each, result) for each in blank.fields if _applies(each, result)]
    fields, room = [], _LINES - sum(each != blanks.REASON for each in lines)
    for line in lines:
        if line.name not in result.overflowing:
            fields.append(line)
        elif room > 0:
            fields += _with_a_box(line)
            room -= 1
        else:
            fields.append(line._replace(hint=f"{line.hint} · /{result.purpose} lists more"))
    if result.purpose is FormFor.CALL:
        return Form(f"Call for {result.using}", world_presses.MakeCall(result.using), fields)
    return blank._replace(fields=fields[:_LINES])


def _with_a_box(menu: Field) -> list[Field]:
    """A menu that could not hold every choice, and a box for any other."""
    name = typed_instead(menu.name, menu.required)
    return [menu._replace(required=False), Field(name, "Or one that is not listed", hint="The start of its name")]


def which_check(result: WhichCheck) -> Reply:
    """The Skills in alphabetical order, in as few menus as hold them, and a menu of whatever else is rolled."""
    skills = sorted(result.skills[: _SKILL_MENUS * MENU])
    parts = [skills[start : start + MENU] for start in range(0, len(skills), MENU)]
    lists = [(f"A Skill, {part[0][0]} to {part[-1][0]}…", part) for part in parts]
    lists.append(("An Attribute or a Focus…" if skills else "A Virtue or a save…", result.others))
    controls = [
        Select(prompt, OpenHelpForm(FormFor.CALL, row), [Choice(name, name) for name in names])
        for row, (prompt, names) in enumerate(lists)
    ]
    return Reply(Message("What do they roll?", controls=[*controls, HELP]), replaces=True)


def _applies(field: Field, result: HelpForm) -> bool:
    if field.name in ("supplies", "threats"):
        return GAMES[result.ruleset].has_needs
    if field == blanks.BONUS:  # in place of a Difficulty
        return not result.menus["difficulty"]
    return field.name not in result.menus or bool(result.menus[field.name])


def _filled(field: Field, result: HelpForm) -> Field:
    if field.name == "name":
        return field._replace(value=result.using)
    if field.name == "how" and not result.has_hazards:
        return blanks.fixed(field.name, field.label, blanks.CALLED)
    if field.name == "visibility" and not result.ruleset:  # with no campaign there is no World
        return field._replace(choices=field.choices[:2])
    if field.name not in result.menus:
        return field._replace(hint=offers_of(result.ruleset).hints.get((result.purpose, field.name), field.hint))
    labels: dict[str, str] = {}
    for label, value in result.menus[field.name].items():
        labels.setdefault(value, label)  # Discord refuses a value that comes twice
    only = field.required and len(labels) == 1
    choices = [Choice(label, value, result.notes.get(value, ""), held=only) for value, label in labels.items()]
    return field._replace(choices=choices, most=min(field.most, len(choices)))
