"""Everything that is timed. A new command, autocomplete or press needs a line here.

Each case starts from the campaign of `seeds.py`: a game session and a combat are running, Ada is the organiser and
the World, and Ben, Cleo and Dev play Seer, Maud and Rook. Ada runs the open Guard, the named Thief and the unseen Spy.
"""

from tests.benchmarks.help_cases import HELP
from tests.benchmarks.lore_cases import LORE
from tests.benchmarks.seeds import BUILDS
from tests.benchmarks.steps import (
    BOTH,
    TARGET_20,
    Case,
    Download,
    Either,
    ada,
    ben,
    cleo,
    cleo_in_a_thread,
    dev,
    the_rest,
)

BUILD = Either(BUILDS["TITAS"]["Maud"], BUILDS["Target 20"]["Maud"])
USING = Either("Smarts", "Reason")
PISTOL = Either("Ballistic Handgun", "Slug Pistol")
ARMOUR = Either("Bulletproof Vest", "Flak Jacket")

ROLL = cleo("roll", dice="1d20+5")
PRIVATE_ROLL = cleo("roll", dice="1d20+5", visibility="private")
BLIND_ROLL = cleo("roll", dice="1d20+5", visibility="blind")
MACROS = [cleo("macro save", name=f"bow {letter}", dice="1d20+7") for letter in "abcdefghijkl"]
READ_MIND = [ada("psychic", action="Read Mind", target="Maud", character="Thief"), cleo.presses("read")]
DOMINATE = [ada("psychic", action="Dominate", target="Maud", character="Thief"), cleo.presses("read")]

ROLLS = [
    Case(ROLL),
    Case(cleo("roll", dice="8d6+2d8+3 # fireball"), note="longer"),
    Case(MACROS[0], cleo("roll", dice="bow a"), note="a macro"),
    Case(PRIVATE_ROLL, note="private"),
    Case(BLIND_ROLL, note="blind"),
    Case(ROLL, ben.presses("again")),
    Case(PRIVATE_ROLL, cleo.presses("reveal")),
    Case(BLIND_ROLL, ada.presses("read")),
    Case(cleo("odds", dice="4d6kh3", target=15), slow=True),
    Case(cleo("rules", topic="Evasive")),
    Case(cleo("rules", topic="advantages"), note="a list"),
    Case(cleo("rules", topic="Evasive"), cleo.presses("rule")),
    Case(MACROS[0]),
    Case(*MACROS, cleo("macro list")),
    Case(*MACROS, cleo("macro list"), cleo.presses("macros")),
    Case(*MACROS, cleo("macro delete", name="bow a")),
    Case(MACROS[0], cleo("macro delete", name="bo"), cleo.presses("delete macro")),
    Case(cleo("roll", dice="2d6r1"), cleo.presses("reading")),
    Case(cleo("roll", dice="8d10>7"), cleo.presses("count dice")),
]

DELETED = [ada("campaign delete"), ada.presses("delete campaign")]
NEW_CAMPAIGN = [*DELETED, ada("help"), ada.presses("campaign form")]
ANOTHER = ada("campaign create", name="Another")
TAKEN_OVER = [ANOTHER, ada.presses("create anyway")]
RUNNING_THERE = [ben("campaign join"), ada("session start")]
DEV_LEAVES = [dev("campaign leave"), dev.presses("leave")]
REMOVE_DEV = ada("campaign player", change="remove", player=dev)

CAMPAIGNS = [
    Case(ada("session end"), ANOTHER, rulesets=BOTH),
    Case(*TAKEN_OVER),
    Case(*TAKEN_OVER, *RUNNING_THERE, ada("campaign use", name="Voyage"), ada.presses("use anyway")),
    Case(*NEW_CAMPAIGN, wipes=True),
    Case(*NEW_CAMPAIGN, ada.submits("create campaign", name="Another"), wipes=True),
    Case(ada("campaign delete")),
    Case(*DELETED, wipes=True),
    Case(dev("campaign leave")),
    Case(*DEV_LEAVES),
    Case(*DEV_LEAVES, dev("campaign join")),
    Case(*DEV_LEAVES, dev("help"), dev.presses("join")),
    Case(dev("campaign player", change="away")),
    Case(ada("campaign player", change="away", name="Dev"), dev.presses("come back")),
    Case(REMOVE_DEV, ada.presses("player")),
    Case(cleo("campaign status")),
    Case(ada("campaign bank", player=cleo, change=2, reason="a slip")),
    Case(cleo("campaign settings")),
    Case(ada("campaign settings", companion_pay=4), note="a change"),
    Case(ada("campaign use", name="Voyage")),
    Case(cleo("campaign list")),
    Case(ada("campaign export"), slow=True),
    Case(ada("campaign export"), ada("campaign import", file=Download), wipes=True),
    Case(cleo("privacy export"), slow=True),
    Case(cleo("privacy erase")),
    Case(cleo("privacy erase"), cleo.presses("erase me"), wipes=True),
]

SHEET = cleo("sheet")
DRAFT = cleo("character create", name="Nell", kind="Companion", build=Either("", "Level 1, Nonsense 2"))
MISSPELT = cleo("character create", name="Nell", build=Either("Persuation 5", "Tuffness 2"))
TYPED_DRAFT = [DRAFT, cleo.presses("text form"), cleo.submits("type text", text=BUILD)]
OWN_CRAFT = [DRAFT, cleo.presses("page"), cleo.chooses("choose", "Craft"), cleo.chooses("choose", "Something else")]

CHARACTERS = [
    Case(SHEET, rulesets=BOTH),
    Case(ben("sheet", character="Maud"), note="by name"),
    Case(cleo("help"), cleo.presses("sheet")),
    Case(SHEET, cleo.presses("share"), rulesets=BOTH),
    Case(SHEET, cleo.presses("explain"), rulesets=BOTH),
    Case(SHEET, cleo.presses("edit"), rulesets=BOTH),
    Case(SHEET, cleo.presses("best check"), rulesets=BOTH),
    Case(cleo("character create", name="Nell", kind="Companion", build=BUILD), rulesets=BOTH),
    Case(
        cleo("character export"),
        cleo("character create", name="Maud II", kind="Companion", file=Download),
        note="from a file",
    ),
    Case(DRAFT, note="the builder", rulesets=BOTH),
    Case(DRAFT, cleo.presses("page"), rulesets=BOTH),
    Case(DRAFT, cleo.chooses("choose", "2")),
    Case(DRAFT, cleo.presses("page"), cleo.chooses("choose", "2"), note="Target 20", rulesets=TARGET_20),
    Case(*OWN_CRAFT, cleo.submits("type choice", choice="Pottery")),
    Case(DRAFT, cleo.presses("text form"), rulesets=BOTH),
    Case(*TYPED_DRAFT, rulesets=BOTH),
    Case(*TYPED_DRAFT[:2], cleo.chooses("choose", "2"), TYPED_DRAFT[2], cleo.presses("late form")),
    Case(MISSPELT, cleo.presses("correct"), rulesets=BOTH),
    Case(MISSPELT, cleo.presses("leave out"), rulesets=BOTH),
    Case(cleo("character create", name="Nell", like="Maud"), note="like another", rulesets=BOTH),
    Case(cleo.types("character create", "like", "ma")),
    Case(ada("item create", name="Sunblade", stats="Longswrd"), ada.presses("take stats")),
    Case(*TYPED_DRAFT, cleo.presses("save"), rulesets=BOTH),
    Case(DRAFT, cleo.presses("discard"), cleo.presses("discard", "Discard it")),
    Case(cleo("character pregen", name=Either("Priya Raman", "Bex Halloran")), rulesets=BOTH),
    Case(cleo("character pregen"), cleo.chooses("pregen"), rulesets=BOTH),
    Case(cleo("character edit", description="A field surgeon."), rulesets=BOTH),
    Case(cleo("character use", character="Maud")),
    Case(cleo("character list")),
    Case(
        *[cleo("character pregen", name="Priya Raman")] * 20,
        cleo("character list"),
        cleo.presses("roster"),
    ),
    Case(cleo("character export"), rulesets=BOTH),
    Case(cleo("character give", character="Maud", player=dev)),
    Case(ada("character reveal", character="Spy")),
    Case(ada("character award", character="Maud", points=3)),
    Case(ada("character reopen", character="Maud")),
    Case(ada("character unfamiliar", character="Maud", topic="Mars", penalty=3)),
    Case(cleo("character retire")),
    Case(cleo("character delete", character="Maud")),
    Case(cleo("character delete", character="Maud"), cleo.presses("delete character")),
    Case(ada("item give", item=Either("Longsword", "Grenade"), character="Maud"), rulesets=BOTH),
    Case(cleo("item take", item=PISTOL), rulesets=BOTH),
    Case(cleo("item equip", item=ARMOUR), rulesets=BOTH),
    Case(ada("item create", name="Sunblade", stats=Either("Longsword, Burning", "Zone 2d6")), rulesets=BOTH),
]

CHECK = cleo("check", using=USING)
CALL = ada("call", using=USING)
ATTACK = cleo("attack", target="Guard", bonus=99)
MORE_GUARDS = ada("combat add", character="Guard", count=2)
TRACKER = ada("combat show")
NEXT = ada("combat next")
WOUND = ada("wound give", character="Maud", level="Major", attribute="Sinew")
DYING = [ada("wound give", character="Maud", level="Fatal"), SHEET]
HURT = ada("damage", amount="1", character="Maud", kind="direct")
CONDITION = ada("save", against="Control", character="Maud", bonus=-99, effect="Dazed")
VACUUM = [ada("combat end"), ada("scene set", environment="Vacuum")]
MAUD_IN_VACUUM = [*VACUUM, ada("item give", item="Vacuum Suit", character="Seer")]
FLARE = [ada("item create", name="Flare", stats="Uses 3"), ada("item give", item="Flare", character="Maud")]
ROOM_IN_COMBAT = [ada("combat remove", character="Seer"), ada("combat remove", character="Rook")]

PLAY = [
    Case(CHECK, rulesets=BOTH),
    Case(cleo("check", using="Smarts", skill="Craft (Medicine)", visibility="private"), note="private"),
    Case(cleo("check", using=USING, against="Guard"), note="opposed", rulesets=BOTH),
    Case(CALL, rulesets=BOTH),
    Case(CALL, ada.presses("roll the rest")),
    Case(ada("call", using="Perception", visibility="world"), cleo.presses("read call")),
    Case(CALL, cleo.presses("answer call"), rulesets=BOTH),
    Case(ATTACK, rulesets=BOTH),
    Case(ATTACK, cleo.presses("answer", "Major")),
    Case(cleo("attack", target="Thief", bonus=99), ada.presses("working"), rulesets=BOTH),
    Case(TRACKER, cleo.presses("choose target")),
    Case(TRACKER, cleo.presses("choose target"), cleo.chooses("weapon")),
    Case(ATTACK, TRACKER, ada.presses("question")),
    Case(ada("combat end"), ada("combat start"), rulesets=BOTH),
    Case(TRACKER, cleo.presses("choose target"), cleo.chooses("attack", "Guard"), rulesets=BOTH),
    Case(
        ada("item give", item="Grenade", character="Maud"),
        cleo("item equip", item="Grenade"),
        TRACKER,
        cleo.presses("choose target"),
        cleo.chooses("attack several", "Guard"),
        rulesets=TARGET_20,
    ),
    Case(*ROOM_IN_COMBAT, MORE_GUARDS, rulesets=BOTH),
    Case(ada("combat remove", character="Guard")),
    Case(ada("combat move", character="Guard", before="Maud")),
    Case(NEXT, rulesets=BOTH),
    Case(TRACKER, ada.presses("next"), rulesets=BOTH),
    Case(NEXT, ada("combat back")),
    Case(NEXT, ada.presses("back")),
    Case(TRACKER, rulesets=BOTH),
    Case(TRACKER, cleo.presses("combat details"), rulesets=BOTH),
    Case(ada("combat end"), rulesets=BOTH),
    Case(
        *(ada("combat end"), ada("combat start"), ada("combat add", character="Knight", count=2), ada("combat end")),
        ada.chooses("keep copies"),
    ),
    Case(ada("scene set", environment=Either("Dark forest", "Vacuum")), rulesets=BOTH),
    Case(cleo_in_a_thread("check", using=USING), ada("scene set", environment="Mars"), cleo.presses("enter scene")),
    Case(ada("scene time", hours=2), rulesets=BOTH),
    Case(cleo("resist", using="Stamina", difficulty=12, wound="Minor", attribute="Sinew")),
    Case(ben("psychic", action="Message", target="Maud", text="Run.", willing=True)),
    Case(*READ_MIND, cleo.presses("answer form")),
    Case(*READ_MIND, cleo.presses("answer form"), cleo.submits("answer note", text="Of supper.")),
    Case(cleo("whisper", player=ada, text="I pocket the key.")),
    Case(cleo("whisper", player=ada), cleo.submits("whisper", text="I pocket the key.")),
    Case(*DOMINATE, cleo.presses("break free")),
    Case(WOUND),
    Case(WOUND, ada("wound remove", character="Maud")),
    Case(WOUND, cleo("wound treat")),
    Case(*DYING, ada("wound care", character="Maud")),
    Case(*DYING, cleo("wound die")),
    Case(*DYING, dev.presses("treat")),
    Case(*DYING, ada.presses("care")),
    Case(*DYING, cleo.presses("die"), cleo.presses("die", "Let them")),
    Case(cleo("save", against="Zone"), rulesets=TARGET_20),
    Case(HURT, rulesets=TARGET_20),
    Case(HURT, cleo("heal", amount="1d3"), rulesets=TARGET_20),
    Case(HURT, cleo("heal", amount="1d3r1"), cleo.presses("amount"), rulesets=TARGET_20),
    Case(cleo("save", against="Zone", damage="1d3r1"), cleo.presses("save for"), rulesets=TARGET_20),
    Case(ada("combat end"), HURT, ada("rest"), rulesets=TARGET_20),
    Case(ada("damage", amount="2d6+6", character="Maud", kind="direct"), ada.presses("aid"), rulesets=TARGET_20),
    Case(*VACUUM, ada("scene time", hours=2), ada.presses("pass time", "harms"), rulesets=TARGET_20),
    Case(*MAUD_IN_VACUUM, ada("rest", character="Seer"), ada.presses("take rest", "harms"), rulesets=TARGET_20),
    Case(ada("scene set", environment="Hard vacuum"), ada.presses("clarify"), rulesets=TARGET_20),
    Case(*FLARE, cleo("item use", item="Flare"), rulesets=TARGET_20),
    Case(ada("scene species", name="Selkie", defaults="Hit Dice 1d8"), rulesets=TARGET_20),
    Case(CONDITION, ada("scene lift", character="Maud", effect="Dazed"), rulesets=TARGET_20),
    Case(CONDITION, ada("sheet", character="Maud"), ada.presses("end effect"), rulesets=TARGET_20),
]

ENDED = ada("session end")
AUCTION = [ENDED, ada("rotation start")]
ALL_BUT_ADA_BID = [
    *AUCTION,
    the_rest("rotation prefer", first="Companion", standing=0),
    cleo("bid", amount=1, standing=True),
    ben("bid", amount=2, standing=True),
]
ONE_BY_ONE = [*ALL_BUT_ADA_BID[:-2], ben("bid", amount=1), cleo("bid", amount=1), ada("bid", amount=3)]
ORDERED = [*ALL_BUT_ADA_BID, ada("bid", amount=3)]
ADVERTISING = [*ORDERED, ada("role", role="World")]
PICKING = [*ADVERTISING, ada("aspect advertise", aspects="The Duke 5")]
PICKED = [*PICKING, ben("role", role="Traveller"), cleo("role", role="Companion")]
ASKED = [*PICKING, ben("aspect ask", name="The Rebels", wage=4)]
INVITED = [ENDED, ada("session start", world=ada), ada.chooses("invite traveller", "Cleo")]
CANCELLING = [ada("rotation cancel"), ada.presses("cancel rotation")]

ROTATION = [
    Case(ENDED, rulesets=BOTH),
    Case(ada("campaign status"), ada.presses("end session")),
    Case(ENDED, ada("session start", world=ben, traveller=ada)),
    Case(*PICKED, ada.presses("start session")),
    Case(*INVITED),
    Case(*INVITED, cleo.presses("decline traveller")),
    Case(ada("session seat", player=cleo, role="Traveller")),
    Case(*AUCTION),
    Case(ENDED, ada.presses("start rotation")),
    Case(*AUCTION, ada("rotation close")),
    Case(*AUCTION, ada("rotation cancel")),
    Case(*AUCTION, *CANCELLING),
    Case(*ORDERED, *CANCELLING, ben.presses("agree to cancel")),
    Case(*AUCTION, cleo("rotation prefer", first="World", second="Companion")),
    Case(*AUCTION, cleo("bid", amount=2)),
    Case(*ORDERED, note="the last, which settles every round"),
    Case(*AUCTION, cleo.presses("bid form")),
    Case(*AUCTION, cleo.presses("bid form"), cleo.submits("bid", amount="2", first="World")),
    Case(*ONE_BY_ONE, ben("bid", amount=1), cleo("bid", amount=1), cleo.presses("confirm bid")),
    Case(*ADVERTISING),
    Case(*ADVERTISING, ada("aspect advertise", aspects="Duke 5 Rebels 4"), ada.presses("advert reading")),
    Case(*ORDERED, ada.presses("role", "World")),
    Case(*PICKING),
    Case(*ADVERTISING, ada.presses("aspect form")),
    Case(*ADVERTISING, ada.presses("aspect form"), ada.submits("advertise", aspects="The Duke 5")),
    Case(*PICKING, ben.presses("offer")),
    Case(*ASKED),
    Case(*PICKING, ben.presses("aspect form"), ben.submits("ask", name="The Rebels", wage="4")),
    Case(*ASKED, ada("aspect answer", accept=True)),
    Case(*ASKED, ada.presses("answer request")),
    Case(cleo("spotlight")),
    Case(cleo("spotlight"), cleo.chooses("banks")),
]

UNDO = [WOUND, ada("undo")]

NOTE = cleo("journal", note="The door was open.")
DESCRIBED = [ENDED, cleo.presses("episode form"), cleo.submits("episode", title="The Doge", ends="Who built it?")]
NEXT_PERSONA = [
    ben("character pregen", name="The Listener"),
    ben("wound die", character="Seer"),
    ben.presses("die", "Let them"),
]

JOURNAL = [
    Case(cleo("journal")),
    Case(cleo("journal", character="Maud"), note="for a character"),
    Case(NOTE, note="a note"),
    Case(*[CHECK] * 20, cleo("journal"), cleo.presses("journal")),
    Case(cleo("journal", session=1), cleo.presses("download journal"), slow=True),
    Case(cleo("journal", story=True), note="the story", rulesets=BOTH),
    Case(NOTE, cleo("journal", search="door"), note="a search"),
    Case(cleo("journal"), cleo.presses("story")),
    Case(cleo("journal", story=True), cleo.presses("episode guide"), slow=True),
    Case(cleo("journal", story=True), cleo.presses("time machine")),
    Case(ada("item give", item="Longsword", character="Time machine"), note="to the time machine"),
    Case(ada("wound give", character="Seer", level="Fatal"), *NEXT_PERSONA, ben.presses("use character")),
    Case(ENDED, cleo("journal", story=True), cleo.presses("previously"), rulesets=BOTH),
    Case(*DESCRIBED[:-1]),
    Case(*DESCRIBED),
    Case(*DESCRIBED, cleo.chooses("tie up")),
    Case(*UNDO),
    Case(WOUND, *UNDO, ada.chooses("preview undo")),
    Case(*UNDO, ada.presses("undo")),
    Case(*UNDO, ada.presses("undo"), ada.presses("put back")),
    Case(CHECK, cleo("undo"), cleo.presses("undo"), ada.presses("approve")),
]

UNFAMILIAR = ada("character unfamiliar", character="Maud", topic="Mars", penalty=3)
TAKE_A_CHARACTER = [
    "sheet", "check", "attack", "resist", "psychic", "item give", "item take", "item equip", "journal",
    "character edit", "character use", "character export", "character give", "character reveal", "character award",
    "character reopen", "character unfamiliar", "character retire", "character delete",
    "combat add", "combat remove", "combat move", "scene lift",
    "wound give", "wound remove", "wound treat", "wound care", "wound die",
]  # fmt: skip

AUTOCOMPLETE = [
    *(Case(cleo.types(command, "character", "ma")) for command in TAKE_A_CHARACTER),
    *(Case(cleo.types(each, "character", "ma"), rulesets=TARGET_20) for each in ("save", "damage", "heal", "rest")),
    *(Case(cleo.types(command, "target", "g")) for command in ("attack", "psychic")),
    *(Case(cleo.types(command, "using", "r"), rulesets=BOTH) for command in ("check", "call")),
    *(Case(cleo.types(command, "skill", "cr")) for command in ("check", "call")),
    *(Case(cleo.types(command, "item"), rulesets=BOTH) for command in ("item give", "item take", "item equip")),
    *(Case(*MACROS, cleo.types(command, "dice", "bo")) for command in ("roll", "odds")),
    *(Case(UNFAMILIAR, cleo.types(command, "topic")) for command in ("check", "character unfamiliar")),
    *(Case(WOUND, cleo.types(command, "wound")) for command in ("wound remove", "wound treat")),
    Case(cleo.types("sheet", "character"), note="nothing typed"),
    *(Case(cleo.types(command, "difficulty")) for command in ("check", "call", "resist")),
    Case(cleo.types("check", "against", "g")),
    Case(cleo.types("check", "opposing", "in", against="Guard")),
    Case(ada.types("call", "who", "Maud, g")),
    *(Case(*FLARE, cleo.types("item use", option), rulesets=TARGET_20) for option in ("item", "character")),
    Case(cleo.types("attack", "weapon"), rulesets=BOTH),
    Case(cleo.types("campaign use", "name")),
    Case(ada.types("campaign player", "name")),
    Case(ada.types("campaign bank", "name")),
    Case(cleo.types("character pregen", "name"), rulesets=BOTH),
    Case(cleo.types("combat move", "before", "g")),
    Case(cleo.types("item give", "giver", "ma")),
    Case(*MACROS, cleo.types("macro delete", "name")),
    Case(ben.types("psychic", "action")),
    Case(cleo.types("resist", "using", "s")),
    Case(*PICKING, ben.types("role", "role")),
    Case(cleo.types("rules", "topic", "wou")),
    Case(CONDITION, ada.types("scene lift", "effect", character="Maud"), rulesets=TARGET_20),
    Case(ada.types("scene set", "environment", "va"), rulesets=BOTH),
    Case(cleo.types("wound treat", "healer", "ma")),
]

CASES = ROLLS + CAMPAIGNS + CHARACTERS + PLAY + ROTATION + JOURNAL + LORE + HELP + AUTOCOMPLETE
