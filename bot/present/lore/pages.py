"""A lore page, its preview and its reveal, and the list of pages."""

from functools import partial

from bot.actions.lore.additions import EditAddition, OpenAdditionForm
from bot.actions.lore.episodes import TakeEpisode
from bot.actions.lore.links import FollowLink, SetSceneFromPage
from bot.actions.lore.pages import LINK, Contents, ListLore, OpenPage, PageView, ReadOn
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
from bot.engine.permissions import holds
from bot.engine.state import LorePage
from bot.engine.visibility import EVERYONE, knows_page
from bot.present.long_text import PICTURE, SECRET, in_parts, nearest_part, turning
from bot.present.messages import Button, Choice, Colour, Message, Reply, Select, embed, pager
from bot.present.story.scenes import LONGEST_DESCRIPTION as ON_THE_CARD
from bot.present.text import advice, bold, clip, mentions, plain
from rules.text.names import one_line
from rules.text.wording import listed

SNIPPET = 70


def _one_message(view: PageView) -> tuple[Message, list[str], int]:
    """One message's worth of a page, with all of the page's parts and the number of this one."""
    page = view.page
    sides = [("", page.text), *((f"{bold(view.names[each.author])} adds:", each.text) for each in page.additions)]
    parts = in_parts([*sides, (SECRET, page.secret)])
    number = nearest_part(parts, view.part)
    made = embed(Colour.LORE, plain(page.name), parts[number])
    if view.picture is None or number:
        return Message(embed=made), parts, number
    made.set_image(url=f"attachment://{PICTURE}")
    return Message(embed=made, file=(PICTURE, view.picture)), parts, number


def page(view: PageView) -> Reply:
    message, parts, number = _one_message(view)
    assert message.embed
    message.embed.set_footer(text=_footer(view))
    controls: list[Button | Select] = [*turning(partial(ReadOn, view.page.id), parts, number), *_tools(view)]
    if view.links:
        choices = {
            each.id: Choice(each.name, str(each.id), "Sheet" if each.is_character else "") for each in view.links
        }
        controls.append(Select("Open…", FollowLink(), list(choices.values())))
    if own := [Choice(one_line(it.text), str(it.id)) for it in view.page.additions if it.author == view.viewer]:
        controls.append(Select("Edit what you added…", EditAddition(view.page.id), own[-25:]))
    return Reply(message._replace(text=advice(view.news), controls=controls), replaces=view.replaces)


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
    play = [Button("Reveal", PreviewPage(page.id), "primary")] if is_holder and not knows_page(page, EVERYONE) else []
    if not page.is_unrevealed:
        play.append(Button("Add", OpenAdditionForm(page.id)))
    if view.can_set_scene:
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
    message, parts, number = _one_message(result.view)
    reveal = RevealPage(result.view.page.id, result.view.page.revision)
    controls: list[Button | Select] = [
        Button("Reveal to the table", reveal, "danger"),
        Button("Not yet", ReadOn(reveal.page, 0)),
        *turning(partial(PreviewPage, reveal.page), parts, number),
    ]
    if players := [Choice(each.name, str(each.id)) for each in result.players]:
        controls.append(Select("Or only to…", RevealPageTo(reveal.page, reveal.revision), players, most=len(players)))
    text = "They will see this, and no secret. A reveal is final."
    if result.sets_scene:
        text = f"The scene is set. Reveal its page, and its card will show the text. {text}"
    if result.changed:
        text = f"The page has changed since your preview, so nothing was revealed. {text}"
    return Reply(message._replace(text=text, controls=controls), replaces=True)


def revealed(result: PageRevealed) -> Reply:
    message, parts, _ = _one_message(result.view)
    buttons = [Button("Read on", ReadOn(result.view.page.id, 1), "primary")] if len(parts) > 1 else []
    buttons.append(Button("Add", OpenAdditionForm(result.view.page.id)))
    notice = message._replace(text=f"{bold(result.by.name)} reveals:", controls=buttons)
    shown = result.view.page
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
    menu = Select("Give it to…", GivePage(result.page.id), [Choice(each.name, str(each.id)) for each in result.players])
    text = f"Who is to hold {bold(result.page.name)}? They get its secret, and you no longer have it."
    return Reply(Message(text, controls=[menu, Button("Keep it", ReadOn(result.page.id, 0))]), replaces=True)


def contents(result: Contents) -> Reply:
    title = f"Lore: {plain(result.search)}" if result.search else "Lore"
    nothing = "No page that you can read has those words." if result.search else "No pages yet."
    lines = [_line(each, quoted=bool(result.search)) for each in result.pages] or [nothing]
    controls: list[Button | Select] = []
    if result.pages:
        controls.append(Select("Open a page…", OpenPage(), [Choice(each.name, str(each.id)) for each in result.pages]))
    controls += pager(lambda number: ListLore(number, result.search), result.number, result.more)
    controls.append(Button("New page", OpenPageForm()))
    if result.offers_episode:
        if not result.more:
            lines.append("\nAre you the World, with nothing prepared? There is a whole episode, ready to run.")
        controls.append(Button("Take the first episode", TakeEpisode(), "primary"))
    return Reply(Message(embed=embed(Colour.LORE, title, "\n".join(lines)), controls=controls), replaces=True)


def _line(page: LorePage, quoted: bool) -> str:
    heading = f"{bold(page.name)} · unseen" if page.is_unrevealed else bold(page.name)
    opening = clip(plain(LINK.sub(r"\1", page.text[: 2 * SNIPPET])), SNIPPET)
    return f"{heading}\n-# {opening}" if opening and quoted else heading
