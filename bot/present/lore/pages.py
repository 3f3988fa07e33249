"""A lore page, its preview and its reveal, and the list of pages."""

from collections.abc import Callable
from functools import partial

from bot.actions.help.forms import FormFor, OpenHelpForm
from bot.actions.lore.additions import EditAddition, OpenAdditionForm
from bot.actions.lore.episodes import TakeEpisode
from bot.actions.lore.links import FollowLink, SetSceneFromPage
from bot.actions.lore.pages import Contents, ListLore, OpenPage, PageView, ReadOn, unlinked, unwritten
from bot.actions.lore.sharing import (
    GivePage,
    PageHanded,
    PagePreview,
    PageRevealed,
    PreviewPage,
    Recipients,
    RevealPage,
    RevealPageTo,
    TakeOverPage,
)
from bot.actions.lore.writing import DeletePage, OpenPageForm, OpenPictureForm
from bot.actions.story.chronicle import LONGEST_SEARCH, ReadStory
from bot.engine.buttons import Chosen, Press, encode
from bot.engine.permissions import holds
from bot.engine.state import LorePage
from bot.engine.visibility import EVERYONE, knows_page
from bot.present.long_text import PICTURE, SECRET, one_part
from bot.present.messages import MENU, Button, Choice, Colour, Message, Reply, Select, by_name, embed, menu, pager
from bot.present.story.scenes import LONGEST_DESCRIPTION as ON_THE_CARD
from bot.present.text import advice, bold, clip, mentions, plain
from rules.text.cleaning import one_line
from rules.text.wording import listed

SNIPPET = 70


def _one_message(view: PageView, turn_to: Callable[[int, int], Press] = ReadOn, footer: str = "") -> Message:
    """One message's worth of a page, with the buttons for the rest. The picture goes with the first."""
    page = view.page
    sides = [("", page.text), *((f"{bold(view.names[each.author])} adds:", each.text) for each in page.additions)]
    text, buttons, is_first = one_part([*sides, (SECRET, page.secret)], view.part, partial(turn_to, page.id))
    made = embed(Colour.LORE, plain(page.name), text, footer=footer)
    if view.picture is None or not is_first:
        return Message(embed=made, controls=buttons)
    made.set_image(url=f"attachment://{PICTURE}")
    return Message(embed=made, controls=buttons, file=(PICTURE, view.picture))


def page(view: PageView) -> Reply:
    message = _one_message(view, footer=_footer(view))
    links = [Choice(each.name, str(each.id), "Sheet" if each.is_character else "") for each in view.links]
    own = [Choice(one_line(it.text), str(it.id)) for it in view.page.additions if it.author == view.viewer]
    to_write = unwritten(view)[: MENU // 2] if view.page.is_unrevealed else []  # while it is being prepared
    controls = [
        *message.controls,
        *_tools(view),
        *menu("Open…", FollowLink(), links),
        *menu("Write what it links to…", Chosen(menu=2), [each for name in to_write for each in _to_write(name)]),
        *menu("Edit what you added…", EditAddition(view.page.id), own[-MENU:]),
    ]
    return Reply(message._replace(text=advice(view.news), controls=controls), replaces=view.replaces)


def _to_write(name: str) -> list[Choice]:
    """The two things that a link which leads nowhere can become."""
    as_page, as_npc = OpenPageForm(name=name), OpenHelpForm(FormFor.NPC, using=name)
    return [Choice(f"{name}, as a page", encode(as_page)), Choice(f"{name}, as an NPC", encode(as_npc))]


def _footer(view: PageView) -> str:
    """Who has seen a page, and who holds it."""
    page = view.page
    if knows_page(page, EVERYONE):
        seen = "Known to the table"
    else:
        seen = f"Revealed to {listed(view.names[each] for each in page.shown_to)}" if page.shown_to else "Unseen"
    return f"{seen} · held by {'you' if page.owner == view.viewer else view.names[page.owner]}"


def _tools(view: PageView) -> list[Button]:
    """What is done in play comes first, and housekeeping on a row below."""
    page, is_holder = view.page, holds(view.viewer, view.page)
    is_place = view.can_set_scene and page.year is not None  # so Set the scene leads, and that offers the reveal
    play = [Button("Set the scene", SetSceneFromPage(page.id), "primary")] if is_place else []
    if is_holder and not knows_page(page, EVERYONE):
        play.append(Button("Reveal", PreviewPage(page.id), "secondary" if is_place else "primary"))
    if not page.is_unrevealed:
        play.append(Button("Add", OpenAdditionForm(page.id)))
    if view.can_set_scene and not is_place:
        play.append(Button("Set the scene", SetSceneFromPage(page.id)))
    keeping = []
    if is_holder:
        keeping += [Button("Edit", OpenPageForm(page.id), new_row=True), Button("Picture", OpenPictureForm(page.id))]
    if view.viewer == page.owner:
        keeping += [Button("Give", GivePage(page.id)), Button("Delete", DeletePage(page.id))]
    if view.can_take_over:
        keeping.append(Button("Take over", TakeOverPage(page.id)))
    return play + keeping


def preview(result: PagePreview) -> Reply:
    message = _one_message(result.view, PreviewPage)
    reveal = RevealPage(result.view.page.id, result.view.page.revision)
    controls: list[Button | Select] = [
        Button("Reveal to the table", reveal, "danger"),
        Button("Not yet", ReadOn(reveal.page, 0)),
        *message.controls,
        *menu("Or only to…", RevealPageTo(reveal.page, reveal.revision), by_name(result.players), several=True),
    ]
    text = "They will see this, and no secret. A reveal is final."
    if result.sets_scene:
        text = f"The scene is set. Reveal its page, and its card will show the text. {text}"
    if result.changed:
        text = f"The page has changed since your preview, so nothing was revealed. {text}"
    return Reply(message._replace(text=text, controls=controls), replaces=True)


def revealed(result: PageRevealed) -> Reply:
    shown, message = result.view.page, _one_message(result.view)
    buttons = [Button("Read on", ReadOn(shown.id, 1), "primary")] if message.controls else []
    buttons.append(Button("Add", OpenAdditionForm(shown.id)))
    notice = message._replace(text=f"{bold(result.by.name)} reveals:", controls=buttons)
    if result.is_the_scene and len(shown.text) <= ON_THE_CARD and not (result.view.picture or shown.additions):
        text = f"{bold(result.by.name)} reveals {bold(shown.name)}, on the scene's card."
        notice = Message(text, controls=[Button("Read", OpenPage(shown.id)), *buttons])
    return Reply(page(result.own._replace(news="Revealed to the table.")).message, replaces=True, notices=[notice])


def handed(result: PageHanded) -> Reply:
    """The holder's receipt, and a notice for the channel. That does not name the page, which may be a secret."""
    users, names = [each.id for each in result.to], listed(map(str, result.to))
    verb = "shows" if result.own else "gives"
    read = Button("Read", OpenPage(result.page.id), "primary")
    notice = Message(f"{bold(result.by.name)} {verb} a page to {mentions(users)}.", controls=[read], ping=users)
    if result.own:
        told = page(result.own._replace(news=f"Revealed to {names}.")).message
    else:
        told = Message(advice(f"{names} now holds {result.page.name}, secret and all."))
    return Reply(told, replaces=True, notices=[notice])


def recipients(result: Recipients) -> Reply:
    players = Select("Give it to…", GivePage(result.page.id), by_name(result.players))
    text = f"Who is to hold {bold(result.page.name)}? They get its secret, and you no longer have it."
    return Reply(Message(text, controls=[players, Button("Keep it", ReadOn(result.page.id, 0))]), replaces=True)


def contents(result: Contents) -> Reply:
    title = f"Lore: {plain(result.search)}" if result.search else "Lore"
    nothing = "No page that you can read has those words." if result.search else "No pages yet."
    lines = [_line(each, quoted=bool(result.search)) for each in result.listed.items] or [nothing]
    controls: list[Button | Select] = [
        *menu("Open a page…", OpenPage(), by_name(result.listed.items)),
        *pager(partial(ListLore, search=result.search), result.listed),
        Button("New page", OpenPageForm()),
    ]
    if result.search:  # which is where people and events are
        controls.append(Button("Search the story", ReadStory(words=result.search[:LONGEST_SEARCH])))
    if result.offers_episode:
        if not (result.listed.more or any(each.is_unrevealed for each in result.listed.items)):
            lines.append("\nAre you the World, with nothing prepared? There is a whole episode, ready to run.")
        controls.append(Button("Take the first episode", TakeEpisode(), "primary"))
    return Reply(Message(embed=embed(Colour.LORE, title, "\n".join(lines)), controls=controls), replaces=True)


def _line(page: LorePage, quoted: bool) -> str:
    heading = f"{bold(page.name)} · unseen" if page.is_unrevealed else bold(page.name)
    opening = clip(plain(unlinked(page.text[: 2 * SNIPPET])), SNIPPET)
    return f"{heading}\n-# {opening}" if opening and quoted else heading
