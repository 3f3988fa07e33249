"""/rules: this campaign's game first, every heading a topic, and the answer first."""

import re

import pytest

from bot.actions.reference.rulebook import Rule
from bot.present.reference.rulebook import rule
from rules.reference.search import named, search
from rules.reference.topic import rulings
from rules.reference.topics import topics, with_settings
from rules.settings import Settings
from rules.titas import catalogue

HEADINGS = {
    "TITAS": "Travelling In Time And Space, The Roles, The Traveller, The World, The Companions, The Rotation, "
    "Creating a Character, Attributes, Sinew Focuses, Legerity Focuses, Reason Focuses, Spirit Focuses, Skills, "
    "A Note On Skills – Context, Advantages, Equipment, Psychics, Xenobiology, Combat",
    "Target 20": "Characters, Character Sheet, Virtue, Contest, Body, Damage and Death, Hitpoints, Zero HP, Healing, "
    "Saving Throws, Save Types, Default Save Type Bonuses, Instadeath, Control, Seeking, Zone, Scale, Environment",
}


@pytest.mark.parametrize("game", HEADINGS)
def test_every_heading_is_a_topic_of_its_own_game(game):
    for heading in HEADINGS[game].split(", "):
        assert named(heading, game).game in (game, "Rotation"), heading


@pytest.mark.parametrize(
    ("typed", "in_titas", "in_target_20"),
    [
        ("armor", "Armour", "Defenses"),
        ("first aid", "Treatment", "Casualties"),
        ("medicine", "Treatment", "Casualties"),
        ("How do I heal?", "Treatment", "Healing"),
        ("hit points", "Wounds", "Hitpoints"),
        ("wuonds", "Wounds", "Damage and Death"),
        ("grace", "Legerity", "Virtues"),
        ("xeno points", "Xenobiology", "Xenobiology"),
        ("persona", "The Traveller", "The Traveller"),
        ("grevious wound", "Grievous Wound", "Damage and Death"),
        ("favored env", "Favoured Environment", "Favoured Environment"),
        ("long sword", "Longsword", "Longsword"),
        ("revolver", "Ballistic Handgun", "Ballistic Handgun"),
        ("what happens when I die", "Fatal Wound", "Casualties"),
    ],
)
def test_topics_are_found_by_the_words_that_players_use(typed, in_titas, in_target_20):
    assert [topic.name for game in HEADINGS for topic in search(typed, game)] == [in_titas, in_target_20]


def test_every_topic_is_reached_and_fits_and_every_entry_and_ruling_has_one():
    shown = {}
    for topic in topics():
        game = "TITAS" if topic.game == "Rotation" else topic.game
        assert search(topic.name, game) == (topic,)
        assert all(named(name, game) for name in (*topic.see, *dict(topic.entries)))
        text = shown[topic.game, topic.name] = rule(Rule(with_settings(topic, Settings()))).embed.description
        assert "… and" not in text
        assert not re.search(r"\b[CBAWPRT]\d+\b|[{}]", text), "a ruling's number means nothing to a player"
    for entry in (*catalogue.SKILLS, *catalogue.TRAITS, *catalogue.EQUIPMENT, *catalogue.PSYCHIC_ACTIONS):
        assert ("TITAS", entry) in shown
    cited = {ruling for topic in topics() for ruling in topic.rulings}
    assert [key for key, text in rulings().items() if text not in cited] == [], "cite it in procedures.toml"


async def test_a_question_is_settled_with_this_campaigns_game_and_settings(table):
    ada = table.players[0]
    assert (await ada("rules", topic="weapons")).text.startswith("Weapons · TITAS\nWeapons cost Equipment Points")
    printed, ruled = (await ada.choose("Longsword")).text.split("Our rulings")
    assert "Grievous: Grace or Stamina, D15 + Sinew" in printed
    assert "Long Blades" in ruled
    assert (await ada("rules", topic="laser")).refuses("could be Laser Blade")
    assert "100 feet" in await ada.press("Laser Pistol")
    assert (await ada("rules", topic="qqq")).refuses("[Checks]")

    await table.gather(2, "Target 20")
    await ada("campaign settings", companion_pay=7)
    assert "each Companion 7" in await ada("rules", topic="pay")
    assert (await ada("rules", topic="weapons")).text.startswith("Weapons · Target 20")
    assert "This campaign plays Target 20" in await ada("rules", topic="Evasive")
    assert (await ada.suggestions("rules", "topic", "bla"))[:2] == ["Blast", "Blades"]
