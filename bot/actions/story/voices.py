"""/say: speaking as a character, as someone who has no sheet, or as the narrator, and mending what was said."""

from typing import NamedTuple

from rapidfuzz import fuzz

from bot.actions.characters import lifecycle
from bot.actions.lore import pages, pictures
from bot.engine import lookup, playing, whereabouts
from bot.engine.buttons import Press
from bot.engine.noticing import meet
from bot.engine.permissions import Permission, controls, is_the_world, may, require
from bot.engine.results import Spent
from bot.engine.state import Beat, Character, Happening, LorePage, Secrecy, Speech
from bot.engine.suggestions import MOST_SUGGESTIONS
from bot.engine.table import Table
from bot.engine.tags import credited
from bot.engine.visibility import EVERYONE, as_seen, is_known, knows_page, page_as_seen
from bot.store import journal
from rules.core import Refusal
from rules.text.cleaning import one_line, tidy, tidy_lines
from rules.text.names import Names, fold, without_the

LONGEST_SPEECH = 2000
NARRATOR, UNNAMED = "Narrator", "A voice"

_ALIKE = 75  # out of 100: a name that is this near to an unseen NPC's may be a slip


class Said(NamedTuple):
    """Words to post, with their speaker's portrait."""

    speech: Speech
    character: Character | None  # as the table may see it
    picture: bytes | None
    mended: bool = False
    asked_first: bool = False


class Slip(NamedTuple):
    """Nothing has been said yet, as it might reveal this unseen NPC."""

    speech: Speech
    npc: Character
    picture: bytes | None


class SpeechForm(NamedTuple):
    speech: Speech  # one with no id is yet to be said
    name: str
    here: tuple[str, ...] = ()  # the speaker's NPCs to choose from, those in this scene first
    has_voices: bool = False  # the speaker may give any name


def say(table: Table, text: str = "", name: str = "") -> Said | Slip | SpeechForm:
    """Speak, or open the form for it. Words that might reveal an unseen NPC are held back, to ask first."""
    character, voice = _speaker(table, name)
    speech = Speech(speaker=table.me.id, text="", character=character.id if character else 0, voice=voice)
    if not text:
        here = () if name else tuple(dict.fromkeys(each.name for each in [*npcs_here(table), *_met(table)]))
        return SpeechForm(speech, name, here, may(table, Permission.VOICE))
    speech = speech.but(text=tidy_lines(text, "speech", LONGEST_SPEECH))
    if character and not is_known(character):
        if not may(table, Permission.BRING_IN):
            raise Refusal(f"{character} is unseen, and only the World or an Aspect can bring them in. Name another.")
        waiting = table.save(speech.but(id=table.user))
        return Slip(waiting, character, pictures.portrait(table, character, table.user))
    return _publish(table, speech)


def npcs_here(table: Table) -> list[Character]:
    """The actor's NPCs who are in this channel's scene, or whom its page names."""
    scene = table.scene_in(table.seat.channel)
    if scene is None or not may(table, Permission.VOICE):
        return []
    npcs = list(whereabouts.npcs_in(table, scene))
    if page := table.entities.get(LorePage, scene.page):
        named = pages.links(table, page_as_seen(page, table.user)) if knows_page(page, table.user) else []
        npcs += table.entities.among(Character, (each.id for each in named if each.is_character))
    return [each for each in npcs if each.is_npc and controls(table, each) and each.is_active]


def _met(table: Table) -> list[Character]:
    """The newest NPCs whom the table knows and the actor can voice, as one may come back from an earlier episode."""
    if not may(table, Permission.VOICE):
        return []
    newest = table.entities.latest(Character, table.user, most=MOST_SUGGESTIONS)
    return [each for each in newest if each.is_npc and is_known(each) and each.is_active and controls(table, each)]


def _speaker(table: Table, name: str) -> tuple[Character | None, str]:
    """Who speaks: a character, or a voice with no sheet, or with neither the narrator.

    Both are returned where the voice's name may be a slip for that unseen NPC's.
    """
    if not name:
        return _usual_speaker(table)
    if not may(table, Permission.VOICE):
        if fold(name) == fold(NARRATOR) and not lookup.taken(table, name):
            require(table, Permission.NARRATE)
        return lookup.own(table, name), ""
    rows = table.entities.names(Character, table.user, starting=lookup.unlabelled(name))
    known = Names("character", lookup.labelled(rows))
    if exact := known.get(name):
        return lookup.own(table, exact), ""
    if fold(name) == fold(NARRATOR):
        require(table, Permission.NARRATE)
        return None, ""
    starting = table.entities.among(Character, (each for _, each in known.starting(name)))
    in_play = [each for each in starting if is_known(each) and not each.retired and controls(table, each)]
    if len(in_play) == 1:
        return in_play[0], ""
    return _unseen_like(table, name), tidy(name)


def _usual_speaker(table: Table) -> tuple[Character | None, str]:
    """Who speaks if nobody is named: the narrator for the World, an Aspect with no NPC itself, else the default."""
    usual = playing.default_of(table, table.me)
    if is_the_world(table) or (may(table, Permission.NARRATE) and (usual is None or usual.is_npc)):
        return None, ""
    aspect = table.aspect
    if aspect and not (usual and usual.is_npc and (is_known(usual) or table.user in usual.borrowers)):
        return None, aspect.name
    return lookup.own(table), ""


def _unseen_like(table: Table, name: str) -> Character | None:
    """The player's unseen NPC whose name this may be a part of, or a typo for."""
    key = without_the(name)
    ends = {key[:2], key[-3:]}
    rows = [row for end in ends for row in table.entities.names(Character, table.user, holding=end, most=200)]
    near = [each for other, each in rows if fuzz.WRatio(key, without_the(other)) >= _ALIKE]
    return next((each for each in table.entities.among(Character, near) if not is_known(each)), None)


def answer(table: Table, revision: int, reveal: bool) -> Said:
    """Say the words that were held back: as the NPC, who is revealed, or else as a voice."""
    speech = table.entities.get(Speech, table.me.id)
    if speech is None or speech.revision != revision:
        raise Spent("That has been said already, or you have written something since. Use /say again.")
    table.entities.delete(speech)
    if not reveal:
        require(table, Permission.VOICE)
        return _publish(table, speech.but(character=0, voice=speech.voice or UNNAMED))._replace(asked_first=True)
    npc = lookup.own(table, speech.character)
    if npc.revision > speech.revision:
        raise Spent(f"{npc} has changed since that preview. Use /say again.")
    lifecycle.reveal(table, npc.id, Secrecy.NAMED, previewed=npc.revision)
    return _publish(table, speech.but(voice=""))._replace(asked_first=True)


def _publish(table: Table, speech: Speech) -> Said:
    character = table.entities.get(Character, speech.character)
    if character and character.is_npc:
        meet(table, [character])
    elif speech.voice not in ("", UNNAMED):
        meet(table, [speech.voice])
    happening = table.chronicle(Beat.SPEECH, _sentence(speech, character), EVERYONE)
    table.announce(_journal_line(table, happening))
    whereabouts.put_here(table, filter(None, [character]))
    return _said(table, table.save(speech.but(id=happening.id, interaction=table.seat.interaction)))


def _sentence(speech: Speech, character: Character | None) -> str:
    who = character or speech.voice
    return f"{who}: “{one_line(speech.text)}”" if who else one_line(speech.text)


def _journal_line(table: Table, happening: Happening) -> str:
    """A speech as its line in the journal. That names the player, so that it goes when they are erased."""
    return credited(happening.text, "said", str(table.me))


def _said(table: Table, speech: Speech) -> Said:
    character = table.entities.get(Character, speech.character)
    if character is None:
        return Said(speech, None, None)
    return Said(speech, as_seen(character, EVERYONE), pictures.portrait(table, character, EVERYONE))


def mend(table: Table, speech: int, text: str) -> Said:
    """Replace the words wherever they are kept. The revisions stay, as it is still the one action to undo."""
    mended = _own(table, speech).but(text=tidy_lines(text, "speech", LONGEST_SPEECH))
    character = table.entities.get(Character, mended.character)
    table.entities.put(mended)
    if happening := table.entities.get(Happening, speech):
        happening = table.entities.put(happening.but(text=_sentence(mended, character)))
        journal.reword_public_line(table.db, mended.interaction, _journal_line(table, happening))
    return _said(table, mended)._replace(mended=True)


def _own(table: Table, speech: int) -> Speech:
    found = table.entities.get(Speech, speech)
    if found is None or (found.character and not table.entities.get(Character, found.character)):
        raise Spent("That has been undone, or its character deleted, so it cannot be edited.")
    if found.speaker != table.me.id:
        raise Refusal(f"Only {table.tag(found.speaker)}, who wrote that, can edit it.")
    return found


class OpenSpeechForm(Press, name="speech form"):
    """For something new to say or, given a speech, to mend it."""

    speech: int = 0
    character: int = 0  # who is to say it, if not the usual speaker

    def act(self, table: Table) -> object:
        if self.speech:
            return SpeechForm(_own(table, self.speech), "")
        return say(table, name=lookup.own(table, self.character).name if self.character else "")


class Say(Press, name="say"):
    text: str = ""
    name: str = ""
    here: str = ""  # a name from the form's menu

    def act(self, table: Table) -> object:
        return say(table, self.text, self.name.strip() or self.here)


class AnswerSlip(Press, name="say anyway"):
    revision: int
    reveal: bool

    def act(self, table: Table) -> object:
        return answer(table, self.revision, self.reveal)


class MendSpeech(Press, name="mend speech"):
    speech: int
    text: str = ""

    def act(self, table: Table) -> object:
        return mend(table, self.speech, self.text)
