"""What a button, menu or form is: a typed value that a presenter makes, and that acts when it comes back.

Each is a subclass of `Press`, beside the action that it calls. It travels in the control's id as `name|field|field…`.
Posted buttons outlive releases, so never change a name or reorder fields; add new fields at the end, with defaults.
"""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, Field, dataclass, fields
from functools import cache
from typing import Any, ClassVar, dataclass_transform, get_origin

from pydantic import TypeAdapter, ValidationError

from bot.engine.table import Table
from rules.core import Refusal

PRESSES: dict[str, type["Press"]] = {}  # by name
UNREADABLE = "I could not read that. Run its command again."
_OR, _NEEDED = "or ", "!"


@dataclass_transform(frozen_default=True)
class Press:
    """What a control stands for. A form's boxes fill the fields of their names, and a menu fills the `menu` field."""

    NAME: ClassVar[str]
    MENU: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls, name: str, menu: str = "") -> None:
        if name in PRESSES:
            raise TypeError(f"two buttons are called {name}")
        cls.NAME, cls.MENU = name, menu
        # Each method that `dataclass` writes for 170 classes slows the start, so mypy alone keeps them frozen.
        PRESSES[name] = dataclass(eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.NAME, *vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def act(self, table: Table) -> object:
        """Run the action. A press that takes more than one transaction has a handler in its cog instead."""
        raise NotImplementedError

    @property
    def moment(self) -> int:
        """The step, revision or id that this press belongs to, if any. When that ends, its control is taken away."""
        return 0


class Chosen(Press, name="chosen", menu="press"):
    """A menu whose every choice is a press, encoded. Reading it back gives that press."""

    menu: int = 0  # only so that each menu of a message has its own id
    press: str = ""


def while_dying(character: int) -> int:
    """The moment of a press that is for as long as this character is dying."""
    return -character


def encode(press: Press, for_menu: bool = False) -> str:
    """A press as `name|field|field…`. A menu leaves empty the field that its choice fills.

    Only a button leaves out its trailing defaults, so a menu and a button of one kind can share a message.
    """
    values = vars(press) | {press.MENU: None} if for_menu else vars(press).copy()
    for name in reversed(list(values)):
        is_left_out = name == press.MENU if for_menu else values[name] == getattr(type(press), name, MISSING)
        if not is_left_out:
            break
        del values[name]
    return "|".join([press.NAME, *map(_text, values.values())])


def _text(value: object) -> str:
    if value is None:
        return ""
    return str(int(value) if isinstance(value, bool) else value)


def decode(text: str, chosen: Sequence[str], filled: Mapping[str, Sequence[str]]) -> Press:
    """Read a control's id, with a menu's choices or a form's boxes. Any of them can be forged, so all are checked."""
    name, _, rest = text.partition("|")
    kind = PRESSES.get(name)
    if kind is None:
        raise Refusal("That button is from an older version of the bot. Run its command again.")
    types = {field.name: field.type for field in fields(kind)}
    # The last field takes whatever is left, so its text may hold bars.
    parts = zip(types, rest.split("|", len(types) - 1), strict=False)
    given: dict[str, object] = {field: value for field, value in parts if value}
    for field, values in {kind.MENU: chosen, **filled}.items():
        if field in types and any(values):
            given[field] = values if get_origin(types[field]) is tuple else values[0]
    _add_typed(given, filled, types)
    try:
        press: Press = _adapter(name).validate_python(given)
    except ValidationError:
        raise Refusal(UNREADABLE) from None
    return decode(press.press, (), {}) if isinstance(press, Chosen) else press


def typed_instead(field: str, needed: bool) -> str:
    """The name of a form's box for what its menu could not hold. If the field is `needed`, one of the two is."""
    return f"{_OR}{field}{_NEEDED if needed else ''}"


def _add_typed(given: dict[str, Any], filled: Mapping[str, Sequence[str]], types: Mapping[str, object]) -> None:
    """Put what was typed under a menu in place of its choice or, if it takes several, among them."""
    for box, values in filled.items():
        field = box.removeprefix(_OR).removesuffix(_NEEDED)
        if not box.startswith(_OR) or field not in types:
            continue
        if typed := "".join(values).strip():
            given[field] = [*given.get(field, ()), typed] if get_origin(types[field]) is tuple else typed
        elif box.endswith(_NEEDED) and field not in given:
            raise Refusal("Choose from the menu, or type a name in the box under it.")


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(PRESSES[name])
