"""The cases for /help. Those of `JOBS` start from it, so their steps also count the player's taps."""

from tests.benchmarks.steps import BOTH, TARGET_20, TITAS, Case, ada, ben, cleo, cleo_in_a_thread


def job(who, button, press, /, rulesets=TITAS, before=(), **fields):
    """A form that a button of /help opens, or its More menu if the button's label is in a list."""
    opened = who.chooses("chosen", *button) if isinstance(button, list) else who.presses("job form", button)
    return Case(*before, who("help"), opened, who.submits(press, **fields), rulesets=rulesets)


def more(who, label, press, /, rulesets=TITAS, before=()):
    return Case(*before, who("help"), who.chooses("chosen", label), rulesets=rulesets, times=press)


PEACE = [ada("combat end")]
BETWEEN = [*PEACE, ada("session end")]
CALL = [ada("help"), ada.presses("job form", "Call"), ada.chooses("job form", "Grace")]
HURT = [ada("wound give", character="Rook", level="Minor", attribute="Sinew")]
JOBS = [
    more(cleo, "Smarts", "make check"),
    job(cleo, "Attack", "make attack", before=PEACE, target="Guard"),
    job(cleo, "Dice", "roll dice", dice="2d6"),
    job(cleo, "Note", "write note", text="We owe a fare"),
    job(ben, "Psychic", "use psychic", action="Occlument"),
    job(cleo, "Treat", "treat worst", before=HURT, character="Rook"),
    job(ada, ["Heal"], "heal", TARGET_20, character="Maud", amount="1"),
    more(ada, "Rest the party", "long rest", TARGET_20, PEACE),
    job(cleo, ["Wield"], "equip item", item="Bulletproof Vest"),
    job(cleo, ["Give an item"], "give item", item="Bulletproof Vest", character="Rook"),
    job(ada, ["Invent"], "invent item", name="Ticket", description="One way."),
    job(
        cleo,
        ["Use an item"],
        "use item",
        TARGET_20,
        [ada("item create", name="Flare", stats="Uses 3"), ada("item give", item="Flare", character="Maud")],
        item="Flare",
    ),
    job(ada, "NPC", "create character", name="Porter", build="Sinew 3"),
    job(cleo, ["Search"], "search", words="vault"),
    job(ada, "Scene", "set scene", BOTH, place="The quay", year="1881"),
    Case(*CALL, ada.submits("make call"), rulesets=BOTH),
    job(ada, "Fight", "start fight", before=PEACE, foes="Cutthroat (template)"),
    Case(ada("help"), ada.presses("end fight")),
    more(cleo, "Bring the tracker", "show tracker"),
    job(ada, ["Pass time"], "let time pass", minutes="10"),
    job(ada, ["Give a wound"], "give wound", character="Maud"),
    job(ada, ["Award"], "award points", who="Maud", points="1"),
    job(ada, ["Something is unfamiliar"], "mark unfamiliar", who="Maud", topic="radio"),
    job(ada, ["Deal damage"], "deal damage", TARGET_20, characters="Maud", amount="1"),
    Case(ada("help"), ada.presses("party")),
    more(cleo, "Players and roles", "status"),
    more(cleo, "All commands", "commands"),
]
SETTINGS = [*BETWEEN, ada("help"), ada.chooses("chosen", "Settings")]
NO_ROTATION = [*SETTINGS, ada.presses("switch setting", "rotation")]
# Two campaigns, and a channel whose own has been deleted.
UNBOUND = [cleo_in_a_thread("campaign create", name="Aside"), ada("campaign create", name="Another")]
UNBOUND += [ada.presses("create anyway"), ada("campaign delete"), ada.presses("delete campaign")]

HELP = [
    *JOBS,
    Case(cleo("help"), rulesets=BOTH),
    Case(ada("help"), note="the World", rulesets=BOTH),
    Case(ada("combat show"), cleo.presses("help")),
    Case(ada("help"), ada.presses("job form", "Add foes")),
    Case(*CALL),
    Case(
        cleo("help"),
        cleo.presses("job form", "Dice"),
        cleo.submits("roll dice", dice="2d6r1"),
        cleo.presses("reopen form"),
    ),
    more(cleo, "Refresh", "chosen"),
    Case(*SETTINGS, times="settings"),
    Case(*NO_ROTATION),
    job(ada, "Choose roles", "start with roles", before=NO_ROTATION, world=str(ada.user().id)),
    Case(*UNBOUND, cleo("help"), cleo.chooses("use campaign", "Voyage"), wipes=True),
]
