"""The forms to advertise or ask for an Aspect, and the question about an unclear advert."""

from bot.actions.rotation.aspects import (
    Advertise,
    AdvertReadings,
    AskForAspect,
    AspectForm,
    ChooseAdvert,
    OpenAspectForm,
)
from bot.present.messages import CONTENT, Button, Field, Form, Message
from bot.present.text import advice, clip, fit, plain
from rules.rotation.adverts import LONGEST_ADVERT
from rules.text.cleaning import LONGEST_NAME
from rules.text.wording import listed

_LONGEST_PITCHES = 2000


def readings(result: AdvertReadings) -> Message:
    advert = result.advert
    shown = [listed(map(str, reading)) for reading in advert.readings]
    buttons = [
        Button(f"{index + 1}. {text}", ChooseAdvert(result.step, advert.revision, index), "primary", new_row=True)
        for index, text in enumerate(shown)
    ]
    reword = Button("Reword it", OpenAspectForm(result.step, asking=False, rewording=True), new_row=True)
    question = f"Nothing is advertised yet. {advice(result.problem) or 'Do you mean:'}"
    lines = [question, *(f"{n}. {plain(text)}" for n, text in enumerate(shown, 1))]
    return Message(fit(lines, CONTENT), controls=[*buttons, reword])


def form(result: AspectForm) -> Form:
    if result.asking:
        name = Field("name", "Who or what would you play?", longest=LONGEST_NAME, required=True)
        wage = Field("wage", "For what wage?", str(result.least_wage), longest=4, required=True)
        return Form("Ask for an Aspect", AskForAspect(result.step), [name, wage])
    label = f"Up to {result.room}, one a line, with a wage of {result.least_wage}+"
    hint = clip(f"You have prepared {', '.join(result.prepared)}", 100) if result.prepared else "The Duke 5"
    box = Field("aspects", label, result.text, hint, longest=LONGEST_ADVERT)
    label, hint = "A pitch for each, if you like, one a line", "Charming, and up to no good"
    pitch = Field("pitch", label, result.pitch[:_LONGEST_PITCHES], hint, longest=_LONGEST_PITCHES)
    return Form("Advertise Aspects", Advertise(result.step), [box, pitch])
