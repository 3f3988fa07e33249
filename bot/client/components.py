"""Presenters' messages and forms as discord.py's objects, and pressed buttons and filled forms back again.

A control's id is `campaign|name|fields…`, and nothing else is kept about it, so it works after a restart. Views and
modals are stopped before they are sent: discord.py then stores nothing, and `Bot.on_interaction` routes every press.

A form's id has `~` and a random mark after the campaign, because phones show the values first seen under an id.
"""

import io
import secrets
from collections.abc import Collection, Sequence
from typing import Any

import discord
from discord import ui

from bot.engine import buttons
from bot.engine.buttons import Press
from bot.present.help.overview import MORE
from bot.present.messages import LABEL, Button, Choice, Form, Message, Select, in_rows

Rows = list[dict[str, Any]]  # a message's controls, as Discord's JSON

_ACTION_ROW, _BUTTON, _SELECT = 1, 2, 3  # Discord's numbers for them
_STYLES = {style.name: style.value for style in discord.ButtonStyle}
_UNDONE = {
    "type": _BUTTON,
    "custom_id": "|undone",
    "label": "↩ Undone",
    "style": _STYLES["secondary"],
    "disabled": True,
}
UNDONE: Rows = [{"type": _ACTION_ROW, "components": [_UNDONE]}]


def id_of(control: Button | Select, campaign: int) -> str:
    """A control's id: its campaign, and then its press."""
    return f"{campaign or ''}|{buttons.encode(control.press, for_menu=isinstance(control, Select))}"


def campaign_of(data: dict[str, Any]) -> int | None:
    """The campaign that a pressed control belongs to, if any."""
    campaign = data["custom_id"].partition("|")[0].partition("~")[0]
    return int(campaign) if campaign.isdecimal() else None


def pressed(data: dict[str, Any]) -> Press:
    """The press that an interaction's data stands for."""
    return buttons.decode(data["custom_id"].partition("|")[2], data.get("values", ()), filled_in(data))


def filled_in(data: dict[str, Any]) -> dict[str, list[str]]:
    """What was typed or chosen in each line of a form. A line's box is under a label, or in a row."""
    boxes = (each.get("component") or each["components"][0] for each in data.get("components", ()))
    return {box["custom_id"]: box.get("values") or [box.get("value") or ""] for box in boxes}


def sending(message: Message, campaign: int) -> dict[str, Any]:
    """Keyword arguments for a new message."""
    arguments: dict[str, Any] = {"content": message.text or None}
    if message.embed is not None:
        arguments["embed"] = message.embed
    if message.controls:
        arguments["view"] = view(rows_of(message.controls, campaign))
    if message.ping:
        arguments["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(user) for user in set(message.ping)]
        )
    if message.file:
        arguments["file"] = discord.File(io.BytesIO(message.file[1]), message.file[0])
    return arguments


def editing(message: Message, campaign: int, keep_text: bool = False) -> dict[str, Any]:
    """Keyword arguments that replace a message. Text that is kept is not sent, so its mentions stay highlighted."""
    arguments: dict[str, Any] = {"embed": None, "view": None} | sending(message, campaign)
    if keep_text:
        del arguments["content"]
    arguments["attachments"] = [arguments.pop("file")] if message.file else []
    return arguments


def rows_of(controls: Sequence[Button | Select], campaign: int) -> Rows:
    return [
        {"type": _ACTION_ROW, "components": [_control(each, id_of(each, campaign)) for each in row]}
        for row in in_rows(controls)
    ]


def rows_on(message: discord.Message) -> Rows:
    """The controls that a posted message has."""
    return [dict(row.to_dict()) for row in message.components]


def is_on_a_help_panel(interaction: discord.Interaction[Any]) -> bool:
    """Whether this is a press of one of the buttons or menus of an answer to /help, and not a form that it opened."""
    if interaction.type is not discord.InteractionType.component or interaction.message is None:
        return False
    ids = (each.get("custom_id", "") for row in rows_on(interaction.message) for each in row["components"])
    return buttons.encode(MORE, for_menu=True) in (each.partition("|")[2] for each in ids)


def without(rows: Rows, ids: Collection[str]) -> Rows:
    """The rows less the controls with these ids, and less any row that is then empty."""
    kept = [row | {"components": [it for it in row["components"] if it.get("custom_id") not in ids]} for row in rows]
    return [row for row in kept if row["components"]]


def view(rows: Rows) -> ui.View | None:
    return _ReadyView(rows) if rows else None


class _ReadyView(ui.View):
    """A view of rows that are Discord's JSON already. Making discord.py's items took a fifth of a reply's time.

    `to_components` is not a documented hook, so pyproject.toml pins discord.py's minor version.
    """

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> Rows:
        return self._rows


def _control(control: Button | Select, key: str) -> dict[str, Any]:
    if isinstance(control, Button):
        return {"type": _BUTTON, "custom_id": key, "label": _cut(control.label, LABEL), "style": _STYLES[control.style]}
    options, prompt = list(map(_option, control.choices)), _cut(control.prompt, 150)
    return {"type": _SELECT, "custom_id": key, "placeholder": prompt, "options": options, "max_values": control.most}


def modal(form: Form, campaign: int) -> ui.Modal:
    key = f"{campaign or ''}~{secrets.token_urlsafe(6)}|{buttons.encode(form.press)}"
    made = ui.Modal(title=_cut(form.title, 45), custom_id=key)
    for field in form.fields:
        if field.upload:
            picker = ui.FileUpload[Any](custom_id=field.name, required=False, min_values=0)
            made.add_item(ui.Label(text=_cut(field.label, 45), component=picker))
            continue
        shared: dict[str, Any] = {
            "custom_id": field.name,
            "placeholder": field.hint or None,
            "required": field.required,
        }
        style = discord.TextStyle.paragraph if field.is_long else discord.TextStyle.short
        options = [discord.SelectOption(**_option(each)) for each in field.choices]
        box: ui.Item[Any] = (
            ui.Select(options=options, min_values=int(field.required), max_values=field.most, **shared)
            if field.choices
            else ui.TextInput(style=style, default=field.value or None, max_length=field.longest, **shared)
        )
        made.add_item(ui.Label(text=_cut(field.label, 45), component=box))
    made.stop()
    return made


def _option(choice: Choice) -> dict[str, Any]:
    option = {"label": _cut(choice.label, 100), "value": choice.value, "default": choice.held}
    return option | {"description": note} if (note := _cut(choice.note, 100)) else option


def _cut(text: str, most: int) -> str:
    text = text.strip()
    return text if len(text) <= most else f"{text[: most - 1]}…"
