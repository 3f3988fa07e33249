"""The forms that lore is written in."""

from bot.actions.lore.additions import LONGEST_ADDITION, AdditionForm, AddToPage
from bot.actions.lore.writing import PageForm, PictureForm, SavePage, SavePicture
from bot.engine.state import LONGEST_SIDE
from bot.present.messages import Field, Form
from rules.text.cleaning import LONGEST_NAME


def secret_field(secret: str) -> Field:
    return Field("secret", "The secret", secret, "Only its holders ever read this", longest=LONGEST_SIDE)


def page(result: PageForm) -> Form:
    old = result.page
    name, text, secret = (old.name, old.text, old.secret) if old else (result.name, "", "")
    label = "What its readers can see now" if old and not old.is_unrevealed else "What the table may learn"
    fields = [
        Field("name", "Name", name, longest=LONGEST_NAME, required=True),
        Field("text", label, text, "[[A name]] links to that page or character", longest=LONGEST_SIDE),
        secret_field(secret),
    ]
    return Form(f"Edit {name}" if old else "A new page", SavePage(old.id if old else 0), fields)


def addition(result: AdditionForm) -> Form:
    old, label = result.old, "For all who can read this page"
    box = Field("text", label, longest=LONGEST_ADDITION, required=True)
    if old:
        box = box._replace(value=old.text, hint="Left empty, it is removed", required=False)
    return Form(f"Add to {result.page.name}", AddToPage(result.page.id, old.id if old else 0), [box])


def picture(result: PictureForm) -> Form:
    box = Field("picture", "A map or handout (none removes the old one)", upload=True)
    return Form(f"A picture for {result.page.name}", SavePicture(result.page.id), [box])
