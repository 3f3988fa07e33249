"""The forms of /help, before their menus are filled in."""

from bot.actions.checks.rolling import LONGEST_REASON
from bot.actions.help import presses, world_presses
from bot.actions.help.forms import FormFor
from bot.actions.reference.rulebook import ReadRule
from bot.actions.story.journals import LONGEST_NOTE
from bot.actions.story.scenes import LONGEST_PLACE
from bot.actions.whispers.notes import LONGEST_MESSAGE, SendWhisper
from bot.engine.lookup import MOST_NAMED
from bot.present.messages import Choice, Field, Form
from rules.sheet import LONGEST_STATS, Kind
from rules.text.cleaning import LONGEST_NAME
from rules.text.details import LONGEST_DESCRIPTION


def fixed(name: str, label: str, choices: dict[str, str]) -> Field:
    """A menu that is always the same, with its first choice made."""
    options = [Choice(text, value, held=not index) for index, (text, value) in enumerate(choices.items())]
    return Field(name, label, choices=options, required=True)


def _same(*names: str) -> dict[str, str]:
    return {name: name for name in names}


_NAME = Field("name", "Name", longest=LONGEST_NAME, required=True)
REASON = Field("reason", "What it is for", hint="Shown with the roll", longest=LONGEST_REASON)
_DIFFICULTY = Field("difficulty", "Difficulty", hint="The usual, D20")
BONUS = Field("bonus", "Bonus", hint="+6 if it is easy, -2 if hard", longest=5)
_AS_NPC = Field("character", "Who does it", hint="Your own character")
_AMOUNT = Field("amount", "How much", hint="5, or 2d6+1", required=True)
_WHO = Field("who", "To whom", required=True, most=MOST_NAMED)
_ITEM = Field("item", "Which item", required=True)
_WHO_SEES = {"Everyone": "public", "Only me": "private", "Me and the World": "world", "Only the World": "blind"}
CALLED = {"In the open": "public", "In secret": "world", "Blind: I roll, and nobody is told": "blind"}
_HAZARDS = {f"A hazard: {level} Wound": level for level in ("Minor", "Major", "Grievous", "Fatal")}

# A field is a menu if the action has offered choices for its name, and is left out if there were none to offer.
FORMS = {
    FormFor.CHECK: Form(
        "A check",
        presses.MakeCheck(),
        [
            Field("using", "What you roll", hint="A Skill, or anything else on the sheet", required=True),
            _DIFFICULTY,
            BONUS,
            Field("against", "Against", hint="Nobody"),
            _AS_NPC,
            fixed("visibility", "Who sees it", _WHO_SEES),
            REASON,
        ],
    ),
    FormFor.ATTACK: Form(
        "Attack",
        presses.MakeAttack(),
        [Field("target", "Whom", required=True), Field("weapon", "With", hint="What is in hand"), _AS_NPC],
    ),
    FormFor.DICE: Form(
        "Roll dice",
        presses.RollDice(),
        [
            Field("dice", "Dice", hint="2d6+3, or a macro", required=True),
            fixed("visibility", "Who sees it", _WHO_SEES),
        ],
    ),
    FormFor.NOTE: Form(
        "A note for the journal",
        presses.WriteNote(),
        [
            Field("text", "Worth remembering", longest=LONGEST_NOTE, required=True),
            fixed("private", "Who reads it", {"Everyone, in Previously too": "0", "Only me": "1"}),
        ],
    ),
    FormFor.WHISPER: Form(
        "Whisper",
        SendWhisper(),
        [
            Field("player", "To", required=True),
            Field("text", "Only they read this", longest=LONGEST_MESSAGE, required=True),
        ],
    ),
    FormFor.PSYCHIC: Form(
        "A psychic action",
        presses.UsePsychic(),
        [
            Field("action", "Which", required=True),
            Field("target", "Whose mind", hint="Nobody's, for Sense or Occlument"),
            Field("text", "A Message's words, or what you search for", longest=LONGEST_MESSAGE),
        ],
    ),
    FormFor.TREAT: Form("Treat the worst wound", presses.TreatWorst(), [Field("character", "Whose", required=True)]),
    FormFor.HEAL: Form("Heal", presses.Heal(), [Field("character", "Whom", required=True), _AMOUNT]),
    FormFor.EQUIP: Form("Wield, wear or stow", presses.EquipItem(), [_ITEM]),
    FormFor.USE_ITEM: Form("Use an item", presses.UseItem(), [_ITEM]),
    FormFor.GIVE_ITEM: Form("Give an item", presses.GiveItem(), [_ITEM, Field("character", "To", required=True)]),
    FormFor.CHARACTER: Form(
        "A new character",
        presses.CreateCharacter(),
        [
            _NAME,
            Field("kind", "What they are", required=True),
            Field("build", "Build text, if you have it", longest=4000),
        ],
    ),
    FormFor.SEARCH: Form(
        "Search",
        presses.Search(),
        [
            Field("words", "For", required=True),
            fixed("in_lore", "In", {"The lore, or else the story": "1", "Only the story": "0"}),
        ],
    ),
    FormFor.RULE: Form("Look up a rule", ReadRule(), [Field("topic", "About", hint="first aid", required=True)]),
    FormFor.START: Form(
        "Start a game session",
        world_presses.StartWithRoles(),
        [Field("world", "The World, who runs it", required=True), Field("traveller", "The Traveller", hint="Open")],
    ),
    FormFor.SCENE: Form(
        "Set the scene",
        world_presses.SetScene(),
        [
            Field("ready", "From one that is ready", hint="None"),
            Field("place", "Where", hint="A fogbound quay", longest=LONGEST_PLACE),
            Field("year", "The year", hint="1881, or 44 BCE", longest=20),
            Field("supplies", "The Needs that it meets", hint="oxygen, water"),
            Field("threats", "Its Hazards", hint="cold"),
        ],
    ),
    FormFor.CALL: Form(
        "Call for a roll",
        world_presses.MakeCall(),
        [
            _DIFFICULTY,
            BONUS,
            Field("who", "Who", hint="Everyone who is here", most=MOST_NAMED),
            fixed("how", "How", CALLED | _HAZARDS),
            REASON,
        ],
    ),
    FormFor.NPC: Form(
        "A new NPC, unseen for now",
        presses.CreateCharacter(Kind.NPC),
        [_NAME, Field("like", "Start from", hint="Nothing"), Field("build", "Their numbers, in a line", longest=4000)],
    ),
    FormFor.FIGHT: Form(
        "A fight",
        world_presses.StartFight(),
        [
            Field("foes", "Against whom", hint="Nobody yet", most=MOST_NAMED),
            Field("count", "How many (with templates, only of those)", "1", longest=2),
        ],
    ),
    FormFor.TIME: Form(
        "Time passes",
        world_presses.LetTimePass(),
        [Field(it, it.capitalize(), longest=6) for it in ("minutes", "hours", "days")],
    ),
    FormFor.WOUND: Form(
        "Give a wound",
        world_presses.GiveWound(),
        [
            Field("character", "To whom", required=True),
            fixed("level", "How bad", _same("Minor", "Major", "Grievous", "Fatal")),
            fixed("attribute", "Where", _same("Sinew", "Legerity", "Reason", "Spirit")),
        ],
    ),
    FormFor.DAMAGE: Form(
        "Deal damage",
        world_presses.DealDamage(),
        [
            Field("characters", "To whom", required=True, most=MOST_NAMED),
            _AMOUNT,
            fixed("kind", "What kind", {"Plain": "plain", "Seeking": "seeking", "Past every Defense": "direct"}),
        ],
    ),
    FormFor.INVENT: Form(
        "Invent an item or a clue",
        world_presses.InventItem(),
        [
            _NAME,
            Field("description", "What it looks like, or says", longest=LONGEST_DESCRIPTION),
            Field("stats", "Its numbers, if any", longest=LONGEST_STATS),
            Field("character", "Give it to", hint="Nobody yet"),
        ],
    ),
    FormFor.AWARD: Form(
        "Award Character Points",
        world_presses.AwardPoints(),
        [_WHO, Field("points", "How many each", longest=3, required=True)],
    ),
    FormFor.UNFAMILIAR: Form(
        "Something is unfamiliar",
        world_presses.MarkUnfamiliar(),
        [
            _WHO,
            Field("topic", "What, as a roll's reason will name it", hint="radio", longest=LONGEST_NAME, required=True),
            Field("penalty", "Off the Skill bonus (0 once it is studied)", "2", longest=1, required=True),
            fixed("of_place", "A Seasoned Traveller", {"Ignores it": "1", "Suffers it too": "0"}),
        ],
    ),
}
