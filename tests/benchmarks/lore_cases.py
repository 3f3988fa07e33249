"""The cases for lore and voices. Every campaign of `seeds.py` has Ada's unseen page, The Vault, and a few others."""

from tests.benchmarks.steps import BOTH, Case, ada, ben, cleo, dev
from tests.photos import photo

PHOTO = ("photo.jpg", photo(4000, 3000))
NEW = ada("lore add", name="The Mill")
VAULT = ada("lore show", name="The Vault")
PREVIEW = [VAULT, ada.presses("preview page")]
REVEALED = [*PREVIEW, ada.presses("reveal page")]
ADDED = [*REVEALED, cleo.presses("addition form"), cleo.submits("add to page", text="It hums.")]
ABANDONED = [dev("lore add", name="The Diary", text="Rain."), dev.presses("preview page"), dev.presses("reveal page")]
ABANDONED += [dev("campaign leave"), dev.presses("leave")]
LONG = ada("lore add", name="The Saga", text="And so on. " * 360, secret="And so forth. " * 280)
SAID = cleo("say", text="Stand back.")
SECRET = ada("character edit", character="Spy", description="In a grey coat.", secret="Works for the Duke.")
ADVERT = ada("aspect advertise", aspects="Spy 4, Rebels 4")

LORE = [
    Case(ada("lore add", name="The Mill", text="It turns with no wind.", secret="It is alive."), rulesets=BOTH),
    Case(LONG, note="both sides full"),
    Case(ada("lore add", name="The Map", picture=PHOTO), note="a 12-megapixel photo", slow=True),
    Case(NEW, ada.submits("save page", name="The Mill", text="It turns with no wind.")),
    Case(VAULT),
    Case(LONG, ada.presses("read on")),
    Case(VAULT, ada.presses("page form")),
    Case(VAULT, ada.presses("picture form")),
    Case(VAULT, ada.presses("picture form"), ada.submits("save picture")),
    Case(VAULT, ada.chooses("follow link")),
    Case(VAULT, ada.presses("page scene")),
    Case(*PREVIEW),
    Case(*REVEALED),
    Case(*PREVIEW, ada.chooses("reveal page to", "Ben")),
    Case(*REVEALED, cleo.presses("addition form")),
    Case(*ADDED),
    Case(*ADDED, cleo.chooses("edit addition")),
    Case(*ABANDONED, ada("lore show", name="The Diary"), ada.presses("take over page")),
    Case(cleo("journal", search="door"), cleo.presses("journal"), note="a search"),
    Case(VAULT, ada.presses("give page"), ada.chooses("give page", "Ben")),
    Case(VAULT, ada.presses("delete page"), ada.presses("delete page", "Delete it")),
    Case(ada("lore list")),
    Case(ada("lore list"), ada.presses("lore list")),
    Case(ada("lore list"), ada.chooses("lore page")),
    Case(ada("lore list", search="brass"), note="a rare word"),
    Case(ada("lore list", search="the road"), note="common words"),
    Case(ben("lore list", search="brass"), note="a word that is secret"),
    Case(ada.types("lore show", "name"), note="nothing typed"),
    Case(ada.types("lore show", "name", "the v")),
    Case(ada.types("lore show", "name", "bras"), note="the start of a word inside"),
    Case(ada.types("lore show", "name", "the old doo"), note="the start of a common word"),
    Case(cleo("journal", search="the old road"), note="a search for common words"),
    Case(cleo("journal", story=True, character="Maud"), note="a character's story"),
    Case(ben("lore list"), ben.presses("take episode"), rulesets=BOTH),
    Case(ADVERT, cleo.presses("offer"), note="tied to an NPC"),
    Case(ADVERT, cleo.presses("offer"), cleo.presses("brief")),
    Case(ADVERT, ada.chooses("choose brief")),
    Case(ADVERT, ada.chooses("tie npcs")),
    Case(ADVERT, ada.chooses("tie pages")),
    Case(ADVERT, ada.presses("untie")),
    Case(ADVERT, ada.presses("brief form")),
    Case(ADVERT, ada.presses("brief form"), ada.submits("save brief", pitch="Trust nobody.", text="Stall them.")),
    Case(SAID),
    Case(cleo("character edit", picture=PHOTO), SAID, note="with a portrait", slow=True),
    Case(ada("say", text="Fish!", character="A hawker"), note="someone with no sheet"),
    Case(cleo("say"), cleo.submits("say", text="Stand back.")),
    Case(SAID, cleo.presses("speech form")),
    Case(SAID, cleo.presses("speech form"), cleo.submits("mend speech", text="Stand well back.")),
    Case(ada("say", text="Psst.", character="Spy"), ada.presses("say anyway", "Reveal")),
    Case(cleo.types("say", "character", "ma")),
    Case(SECRET, ada.presses("read secret")),
    Case(ada("character edit", character="Spy", description="Grey. " * 600), ada.presses("read description")),
    Case(SECRET, ada.presses("read secret"), ada.presses("sides form")),
    Case(SECRET, ada.presses("read secret"), ada.presses("sides form"), ada.submits("save sides", secret="None now.")),
    Case(SECRET, ada("character reveal", character="Spy"), ada.presses("reveal npc", "Reveal to")),
]
