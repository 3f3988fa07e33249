"""The forms of /help: a command's main options, as boxes and menus."""

from bot.actions.checks.rolling import LONGEST_REASON
from bot.actions.help import jobs
from bot.actions.help.forms import Job, JobForm, OpenJobForm, WhichCheck
from bot.actions.reference.rulebook import ReadRule
from bot.actions.story.journals import LONGEST_NOTE
from bot.actions.story.scenes import LONGEST_PLACE
from bot.actions.whispers.notes import LONGEST_MESSAGE, SendWhisper
from bot.present.help.button import HELP
from bot.present.messages import MENU, Choice, Field, Form, Message, Reply, Select
from rules.sheet import LONGEST_STATS, Kind
from rules.text.details import LONGEST_DESCRIPTION
from rules.text.names import LONGEST_NAME

_MOST_AT_ONCE = 10  # characters that one command can name


def _fixed(name: str, label: str, choices: dict[str, str]) -> Field:
    """A menu that is always the same, with its first choice made."""
    options = [Choice(text, value, held=not index) for index, (text, value) in enumerate(choices.items())]
    return Field(name, label, choices=options, required=True)


def _same(*names: str) -> dict[str, str]:
    return {name: name for name in names}


_NAME = Field("name", "Name", longest=LONGEST_NAME, required=True)
_REASON = Field("reason", "What it is for", longest=LONGEST_REASON)
_DIFFICULTY = Field("difficulty", "Difficulty", hint="The usual, D20")
_AS_NPC = Field("character", "Who does it", hint="Your own character")
_AMOUNT = Field("amount", "How much", hint="5, or 2d6+1", required=True)
_ITEM = Field("item", "Which item", required=True)
_WHO_SEES = {"Everyone": "public", "Only me": "private", "Me and the World": "world", "Only the World": "blind"}
_CALLED = {"In the open": "public", "In secret": "world", "Blind: I roll, and nobody is told": "blind"}
_HAZARDS = {f"A hazard: {level} Wound": level for level in ("Minor", "Major", "Grievous", "Fatal")}

# A field is a menu if the action has offered choices for its name, and is left out if there were none to offer.
_FORMS = {
    Job.CHECK: Form(
        "A check",
        jobs.MakeCheck(),
        [
            Field("using", "What you roll", hint="A Skill, or anything else on the sheet", required=True),
            _DIFFICULTY,
            Field("against", "Against", hint="Nobody"),
            _AS_NPC,
            _fixed("visibility", "Who sees it", _WHO_SEES),
            _REASON,
        ],
    ),
    Job.ATTACK: Form(
        "Attack",
        jobs.MakeAttack(),
        [Field("target", "Whom", required=True), Field("weapon", "With", hint="What is in hand"), _AS_NPC],
    ),
    Job.DICE: Form(
        "Roll dice",
        jobs.RollDice(),
        [
            Field("dice", "Dice", hint="2d6+3, or a macro", required=True),
            _fixed("visibility", "Who sees it", _WHO_SEES),
        ],
    ),
    Job.NOTE: Form(
        "A note for the journal",
        jobs.WriteNote(),
        [
            Field("text", "Worth remembering", longest=LONGEST_NOTE, required=True),
            _fixed("private", "Who reads it", {"Everyone, in Previously too": "0", "Only me": "1"}),
        ],
    ),
    Job.WHISPER: Form(
        "Whisper",
        SendWhisper(),
        [
            Field("player", "To", required=True),
            Field("text", "Only they read this", longest=LONGEST_MESSAGE, required=True),
        ],
    ),
    Job.PSYCHIC: Form(
        "A psychic action",
        jobs.UsePsychic(),
        [
            Field("action", "Which", required=True),
            Field("target", "Whose mind", hint="Nobody's"),
            Field("text", "A Message's words, or what you search for", longest=LONGEST_MESSAGE),
        ],
    ),
    Job.TREAT: Form("Treat the worst wound", jobs.TreatWorst(), [Field("character", "Whose", required=True)]),
    Job.HEAL: Form("Heal", jobs.Heal(), [Field("character", "Whom", required=True), _AMOUNT]),
    Job.EQUIP: Form("Wield, wear or stow", jobs.EquipItem(), [_ITEM]),
    Job.USE_ITEM: Form("Use an item", jobs.UseItem(), [_ITEM]),
    Job.GIVE_ITEM: Form("Give an item", jobs.GiveItem(), [_ITEM, Field("character", "To", required=True)]),
    Job.CHARACTER: Form(
        "A new character",
        jobs.CreateCharacter(),
        [
            _NAME,
            Field("kind", "What they are", required=True),
            Field("build", "Build text, if you have it", hint="Leave it empty, and choose from menus", longest=4000),
        ],
    ),
    Job.SEARCH: Form(
        "Search",
        jobs.Search(),
        [Field("words", "For", required=True), _fixed("in_lore", "In", {"The lore": "1", "The story so far": "0"})],
    ),
    Job.RULE: Form("Look up a rule", ReadRule(), [Field("topic", "About", hint="first aid", required=True)]),
    Job.START: Form(
        "Start a game session",
        jobs.StartWithRoles(),
        [Field("world", "The World, who runs it", required=True), Field("traveller", "The Traveller", hint="Open")],
    ),
    Job.SCENE: Form(
        "Set the scene",
        jobs.SetScene(),
        [
            Field("ready", "From one that is ready", hint="None"),
            Field("place", "Where", hint="A fogbound quay", longest=LONGEST_PLACE),
            Field("year", "The year", hint="1881, or 44 BCE", longest=20),
            Field("supplies", "The Needs that it meets", hint="oxygen, water"),
            Field("threats", "Its Hazards", hint="cold"),
        ],
    ),
    Job.CALL: Form(
        "Call for a roll",
        jobs.MakeCall(),
        [
            _DIFFICULTY,
            Field("who", "Who", hint="Everyone who is here", most=_MOST_AT_ONCE),
            _fixed("how", "How", _CALLED | _HAZARDS),
            _REASON,
        ],
    ),
    Job.NPC: Form(
        "A new NPC, unseen for now",
        jobs.CreateCharacter(Kind.NPC),
        [_NAME, Field("like", "Start from", hint="Nothing"), Field("build", "Their numbers, in a line", longest=4000)],
    ),
    Job.FIGHT: Form(
        "A fight",
        jobs.StartFight(),
        [
            Field("foes", "Against whom", hint="Nobody yet", most=_MOST_AT_ONCE),
            Field("count", "How many of each template", "1", longest=2),
        ],
    ),
    Job.TIME: Form(
        "Time passes",
        jobs.LetTimePass(),
        [Field(it, it.capitalize(), longest=6) for it in ("minutes", "hours", "days")],
    ),
    Job.WOUND: Form(
        "Give a wound",
        jobs.GiveWound(),
        [
            Field("character", "To whom", required=True),
            _fixed("level", "How bad", _same("Minor", "Major", "Grievous", "Fatal")),
            _fixed("attribute", "Where", _same("Sinew", "Legerity", "Reason", "Spirit")),
        ],
    ),
    Job.DAMAGE: Form(
        "Deal damage",
        jobs.DealDamage(),
        [
            Field("characters", "To whom", required=True, most=_MOST_AT_ONCE),
            _AMOUNT,
            _fixed("kind", "What kind", {"Plain": "plain", "Seeking": "seeking", "Past every Defense": "direct"}),
        ],
    ),
    Job.INVENT: Form(
        "Invent an item or a clue",
        jobs.InventItem(),
        [
            _NAME,
            Field("description", "What it looks like, or says", longest=LONGEST_DESCRIPTION),
            Field("stats", "Its numbers, if any", longest=LONGEST_STATS),
        ],
    ),
}


def form(result: JobForm) -> Form:
    """A form holds five lines, so those at the end give way when all the others apply."""
    blank = _FORMS[result.job]
    fields = [_filled(each, result) for each in blank.fields if _applies(each, result)]
    if result.using:
        blank = Form(f"Call for {result.using}", jobs.MakeCall(result.using), ())
    return blank._replace(fields=fields[:5])


def which_check(result: WhichCheck) -> Reply:
    lists = [("A Skill…", result.skills[:MENU]), ("Another Skill…", result.skills[MENU : 2 * MENU])]
    lists.append(("An Attribute or a Focus…" if result.skills else "A Virtue or a save…", result.others))
    menus = [
        Select(prompt, OpenJobForm(Job.CALL, row), [Choice(name, name) for name in names])
        for row, (prompt, names) in enumerate(lists)
        if names
    ]
    return Reply(Message("What do they roll?", controls=[*menus, HELP]), replaces=True)


def _applies(field: Field, result: JobForm) -> bool:
    if field.name in ("supplies", "threats"):
        return result.has_needs
    return field.name not in result.menus or bool(result.menus[field.name])


def _filled(field: Field, result: JobForm) -> Field:
    if field.name == "how" and not result.has_hazards:
        return _fixed(field.name, field.label, _CALLED)
    if field.name not in result.menus:
        return field
    labels = {value: label for label, value in reversed(result.menus[field.name].items())}
    only = field.required and len(labels) == 1
    choices = [Choice(label, value, held=only) for value, label in reversed(labels.items())]
    return field._replace(choices=choices, most=min(field.most, len(choices)))
