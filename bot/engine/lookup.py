"""Finding a character by name or by default, and keeping an unseen NPC from being brought in by a guess."""

import re
from collections import Counter
from functools import partial

from bot.engine.asking import Meaning, Unsure, answer_to
from bot.engine.permissions import Permission, controllers, require
from bot.engine.playing import default_of
from bot.engine.state import Character, Picture, Secrecy
from bot.engine.table import Table
from bot.engine.visibility import is_in_full_view, is_known, knows_of, sees_numbers
from rules.core import Refusal
from rules.text.cleaning import LONGEST_NAME
from rules.text.names import Names, fold, without_the

Named = str | int  # a name as typed, or an id from a button

MOST_NAMED = 10  # in one option
MOST_OFFERED = 9  # characters in place of an unseen default


class NoCharacter(Refusal):
    """The actor has no character to act with. The reply offers a ready-made one."""


def labelled(rows: list[tuple[str, int]]) -> dict[str, int]:
    """Ids by distinct labels, such as `Guard (2)`. An unseen NPC can share a name, as a clash would give it away."""
    seen, labels = Counter[str](), {}
    for name, character in rows:
        key = name.casefold()
        seen[key] += 1
        labels[name if seen[key] == 1 else f"{name} ({seen[key]})"] = character
    return labels


def unlabelled(name: str) -> str:
    """A name without the number that `labelled` may have given it."""
    return re.sub(r" \([0-9]+\)$", "", name.strip())


def find(table: Table, named: Named) -> Character:
    """Any character that the player may know of."""
    if isinstance(named, str):
        named = _id_of(table, named)
    character = table.entities.get(Character, named)
    if character is None or not knows_of(character, table.user):
        raise Refusal("That character is not here any more.")
    table.chose_unseen |= not is_known(character)
    return character


def _id_of(table: Table, name: str) -> int:
    """The id that a name or its start means. An NPC that is put away comes last, but for its whole name."""
    names, stem = partial(table.entities.names, Character, table.user), unlabelled(name)
    starting = names(starting=stem)
    if exact := Names("character", labelled(starting)).get(name):
        return exact
    # Only a name that starts nothing needs the whole list, to say what was probably meant.
    rows = names(starting=stem, put_away=False) or starting or names(put_away=False)
    return _guess(table, Names("character", labelled(rows)).find(name), name)


def _guess(table: Table, character: int, typed: str = "") -> int:
    """Note that a character is only a guess, unless the player has been asked. Returns whom they meant."""
    if meant := answer_to(table, character):
        return meant
    table.guessed[character] = typed
    return character


def find_several(table: Table, named: Named | tuple[int, ...]) -> list[Character]:
    """The characters with these ids, or in a list with commas between them, each once. A name can hold a comma."""
    if isinstance(named, tuple):
        return [find(table, each) for each in dict.fromkeys(named)]
    if isinstance(named, int) or "," not in named or taken(table, named):
        return [find(table, named)]
    names = [name for name in named.split(",") if name.strip()]
    if not 1 <= len(names) <= MOST_NAMED:
        raise Refusal(f"Name from 1 to {MOST_NAMED} targets, with commas between them.")
    return list({each.id: each for each in (find(table, name) for name in names)}.values())


def surely(table: Table, character: Character) -> Character:
    """Ask before using an unseen NPC that was only a default, or was found by the start of its name (ruling C15)."""
    if character.id not in table.guessed or is_known(character) or _is_own_aspect(table, character):
        return character
    options = [Meaning(each.name, each.id) for each in _in_play(table) if not table.guessed[character.id]]
    options.append(Meaning(f"{character.name} (unseen)", character.id, is_risky=True))
    question = f"Who do you mean? {character} is unseen, so I will not guess. Acting in public would reveal them."
    raise Unsure(table, character.id, question, options)


def _is_own_aspect(table: Table, npc: Character) -> bool:
    """Whether the actor plays this NPC as the Aspect of its name, which they chose and the table has heard."""
    aspect = table.aspect if table.user in npc.aspects else None
    return aspect is not None and without_the(aspect.name) == without_the(npc.name)


def _in_play(table: Table) -> list[Character]:
    """The actor's latest characters that the table knows of, and that can act."""
    latest = table.entities.latest(Character, table.user, owner=table.user, most=5 * MOST_OFFERED)
    return [each for each in latest if is_known(each) and each.is_active][:MOST_OFFERED]


def chosen(table: Table, named: Named = "") -> Character:
    """The character named, or the player's default."""
    character = find(table, named) if named else default_of(table, table.me)
    if character is None:
        raise NoCharacter("You have no character yet. Take a ready-made one, or build one with /character create.")
    meant = character.id if named else _guess(table, character.id)
    return character if meant == character.id else find(table, meant)


def own(table: Table, named: Named = "") -> Character:
    """`chosen`, refusing a character that the player may not act for."""
    character = chosen(table, named)
    if table.me.id not in controllers(table, character):
        raise Refusal(f"You do not play {character}. Its player can lend it to you with /character give.")
    return character


def readable(table: Table, named: Named = "") -> Character:
    """`chosen`, refusing a character whose numbers the player may not see."""
    character = chosen(table, named)
    if not sees_numbers(table, character, table.user):
        raise Refusal(f"The numbers of {character} are secret.")
    return character


def alive(character: Character) -> Character:
    """Refuse a character who is dead or out of play."""
    if character.sheet.dead:
        raise Refusal(f"{character} is dead. Choose another character.")
    if character.put_away:
        raise Refusal(f"{character} is put away. Whoever runs them can bring them back with /character use.")
    if character.retired:
        raise Refusal(f"{character} has retired. Their player can bring them back with /character use.")
    return character


def taken(table: Table, name: str, but: int = 0) -> bool:
    """Whether the player knows of a character with this name, other than the one with the id `but`."""
    rows = table.entities.names(Character, table.user, starting=name, most=5)
    return any(fold(other) == fold(name) and character != but for other, character in rows)


def free_names(table: Table, name: str, count: int) -> list[str]:
    """`Guard 1`, `Guard 2` and so on, skipping those in use."""
    stem = name[: LONGEST_NAME - 5].strip()
    used = {fold(other) for other, _ in table.entities.names(Character, table.user, starting=stem)}
    first = 2 if count == 1 and fold(name) in used else 1  # a second Guard is Guard 2
    numbered = (f"{stem} {number}" for number in range(first, first + len(used) + count))
    return [each for each in numbered if fold(each) not in used][:count]


def free_name(table: Table, name: str, but: int = 0) -> str:
    """The name, numbered if it is taken."""
    return free_names(table, name, 1)[0] if taken(table, name, but) else name


def brought_in(table: Table, character: Character) -> Character:
    """The character as known to the table, yet to be saved. An unseen NPC becomes a named one.

    It gets a number if its name is taken, and its description stays hidden until that has been previewed.
    """
    if is_known(character):
        return character
    surely(table, character)
    require(table, Permission.BRING_IN)
    name = free_name(table, character.name, but=character.id)
    return character.but(secrecy=Secrecy.NAMED, name=name, veiled=needs_preview(table, character))


def needs_preview(table: Table, character: Character) -> bool:
    """Whether a character has a portrait or a description that the table has not seen, and no ready-made one has."""
    if is_in_full_view(character):
        return False
    stock = {"", *(each.description for each in table.game.builds.pregens().values())}
    return character.description not in stock or bool(character.portrait or table.entities.get(Picture, character.id))
