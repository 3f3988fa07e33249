"""Where a page leads: to the pages and characters that it names, and to a scene."""

from bot.actions.characters import sheets
from bot.actions.lore import pages
from bot.actions.story import scenes
from bot.engine.buttons import Press
from bot.engine.state import Character
from bot.engine.table import Table


class FollowLink(Press, name="follow link", menu="target"):
    """Opens a page or a character's sheet. Ids are unique across kinds, so one menu can hold both."""

    target: int = 0

    def act(self, table: Table) -> object:
        if table.entities.get(Character, self.target):
            return sheets.sheet(table, self.target)
        return pages.show(table, self.target)


class SetSceneFromPage(Press, name="page scene"):
    page: int

    def act(self, table: Table) -> object:
        return scenes.set_from_page(table, self.page)
