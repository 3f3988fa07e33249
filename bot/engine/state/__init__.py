"""Everything that a campaign stores, with a module for each feature.

These models are the stored format. A new field needs a default, and any other change needs a migration.
"""

from bot.engine.state.campaign import Campaign, Player
from bot.engine.state.characters import WALK_ON, Character, Draft, Invention, Secrecy, Species
from bot.engine.state.checks import Call
from bot.engine.state.combat import Combat, Exchange, RoundEnd
from bot.engine.state.common import DYING, LONGEST_SIDE, WAITING
from bot.engine.state.lore import Addition, LorePage, Picture
from bot.engine.state.rotation import Brief, LedgerRow, LiveRotation, Loans, Session, UnclearAdvert
from bot.engine.state.scenes import ChannelScene, Rest, SharedScene, Whereabouts
from bot.engine.state.story import Beat, Happening, Journey, LastPersona, Speech, Stores
from bot.engine.state.whispers import KeptRoll, Note
from bot.store.entities import Entity

__all__ = [
    "DYING",
    "KINDS",
    "LONGEST_SIDE",
    "WAITING",
    "WALK_ON",
    "Addition",
    "Beat",
    "Brief",
    "Call",
    "Campaign",
    "ChannelScene",
    "Character",
    "Combat",
    "Draft",
    "Exchange",
    "Happening",
    "Invention",
    "Journey",
    "KeptRoll",
    "LastPersona",
    "LedgerRow",
    "LiveRotation",
    "Loans",
    "LorePage",
    "Note",
    "Picture",
    "Player",
    "Rest",
    "RoundEnd",
    "Secrecy",
    "Session",
    "SharedScene",
    "Species",
    "Speech",
    "Stores",
    "UnclearAdvert",
    "Whereabouts",
]  # fmt: skip

KINDS: dict[str, type[Entity]] = {kind.KIND: kind for kind in Entity.__subclasses__()}
