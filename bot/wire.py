"""Presenters' messages and forms as discord.py's objects, and pressed buttons and filled forms back again.

A control's id is `campaign|name|arguments…`, and nothing else is kept about it, so it works after a restart. Views and
modals are stopped before they are sent: discord.py then stores nothing, and `Bot.on_interaction` routes every press.
"""

import io
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.actions.results import Press
from bot.present.messages import Button, Choice, Form, Message, Select

_ROW = 5


class Pressed(NamedTuple):
    campaign: int | None
    name: str
    arguments: list[str]
    fields: dict[str, str]


def custom_id(campaign: int, press: Press) -> str:
    return "|".join(map(str, (campaign or "", *press)))


def pressed(data: dict[str, Any]) -> Pressed:
    campaign, _, rest = data["custom_id"].partition("|")
    name, *arguments = rest.split("|")
    fields = {key: value for key, value in _filled(data.get("components", ())) if value}
    number = int(campaign) if campaign.isdecimal() else None
    return Pressed(number, name, arguments + data.get("values", []), fields)


def _filled(components: Sequence[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for each in components:
        box = each.get("component") or each["components"][0]  # under a label, or in a row
        yield box["custom_id"], box.get("value") or "".join(box.get("values") or ())


def sending(message: Message, campaign: int) -> dict[str, Any]:
    """Keyword arguments for a new message."""
    arguments: dict[str, Any] = {"content": message.text or None}
    if message.embed:
        arguments["embed"] = message.embed
    if message.controls:
        arguments["view"] = _view(message.controls, campaign)
    if message.ping:
        arguments["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(user) for user in set(message.ping)]
        )
    if message.file:
        arguments["file"] = discord.File(io.BytesIO(message.file[1]), message.file[0])
    return arguments


def editing(message: Message, campaign: int) -> dict[str, Any]:
    """Keyword arguments that replace the whole of a message."""
    arguments: dict[str, Any] = {"embed": None, "view": None} | sending(message, campaign)
    if message.file:
        arguments["attachments"] = [arguments.pop("file")]
    return arguments


def _view(controls: Sequence[Button | Select], campaign: int) -> ui.View:
    view, row, used = ui.View(timeout=None), 0, 0
    for control in controls:
        width = _ROW if isinstance(control, Select) else 1
        if used and (used + width > _ROW or (isinstance(control, Button) and control.new_row)):
            row, used = row + 1, 0
        used += width
        key = custom_id(campaign, control.press)
        if isinstance(control, Button):
            style = discord.ButtonStyle[control.style]
            view.add_item(ui.Button(label=_cut(control.label, 80), style=style, custom_id=key, row=row))
        else:
            options, prompt = _options(control.choices), _cut(control.prompt, 150)
            view.add_item(
                ui.Select(custom_id=key, placeholder=prompt, options=options, max_values=control.most, row=row)
            )
    view.stop()
    return view


def modal(form: Form, campaign: int) -> ui.Modal:
    made = ui.Modal(title=_cut(form.title, 45), custom_id=custom_id(campaign, form.press))
    for field in form.fields:
        shared: dict[str, Any] = {
            "custom_id": field.name,
            "placeholder": field.hint or None,
            "required": field.required,
        }
        style = discord.TextStyle.paragraph if field.longest > 100 else discord.TextStyle.short
        box: ui.Item[Any] = (
            ui.Select(options=_options(field.choices), min_values=int(field.required), **shared)
            if field.choices
            else ui.TextInput(style=style, default=field.value or None, max_length=field.longest, **shared)
        )
        made.add_item(ui.Label(text=_cut(field.label, 45), component=box))
    made.stop()
    return made


def _options(choices: Sequence[Choice]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(label=_cut(label, 100), value=value, description=_cut(note, 100) or None, default=held)
        for label, value, note, held in choices
    ]


def _cut(text: str, most: int) -> str:
    text = text.strip()
    return text if len(text) <= most else f"{text[: most - 1]}…"
