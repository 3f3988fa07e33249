"""Remembers the forms that are open, so that one which is refused can be opened again as it was filled in."""

from typing import Any, cast

import discord

from bot.client import components
from bot.client.recent import Recent
from bot.engine.buttons import Press
from bot.engine.results import Spent
from bot.present.messages import Button, Field, Form

_MOST_FORMS = 1000


class ReopenForm(Press, name="reopen form"):
    """Handled in `bot/client/bot.py`."""

    refused: int  # the interaction that sent it


class OpenForms:
    """Forms are kept in memory alone, each for its own user: by its id while open, and by interaction once refused."""

    def __init__(self) -> None:
        self._forms = Recent[tuple[int, str | int], Form](_MOST_FORMS)

    def opened(self, user: int, key: str, form: Form) -> None:
        self._forms[user, key] = form

    def sent(self, interaction: discord.Interaction[Any]) -> Form | None:
        """The form that an interaction has sent, if any. It is then open no longer."""
        if interaction.type is not discord.InteractionType.modal_submit:
            return None
        return self._forms.pop((interaction.user.id, interaction.custom_id or ""), None)

    def way_back(self, interaction: discord.Interaction[Any], form: Form, error: Exception) -> list[Button]:
        """A button for a form's refusal. If the form's moment is over, only long text is worth going back for."""
        filled = components.filled_in(cast("dict[str, Any]", interaction.data))
        fields = [_holding(each, filled.get(each.name, [""])) for each in form.fields]
        if isinstance(error, Spent) and not any(each.value and each.is_long for each in fields):
            return []
        self._forms[interaction.user.id, interaction.id] = form._replace(fields=fields)
        return [Button("Back to the form", ReopenForm(interaction.id))]

    def refused(self, user: int, press: ReopenForm) -> Form:
        form = self._forms.get((user, press.refused))
        if form is None:
            raise Spent("I no longer have what you wrote in that form. Open it afresh.")
        return form

    def forget(self, user: int) -> None:
        for key in [each for each in self._forms if each[0] == user]:
            del self._forms[key]


def _holding(field: Field, values: list[str]) -> Field:
    if field.choices:
        return field._replace(choices=[each._replace(held=each.value in values) for each in field.choices])
    return field if field.upload else field._replace(value=values[0][: field.longest])
