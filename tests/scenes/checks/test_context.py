"""What the circumstances and a character's traits add to a check, named in its working (rulings C6 to C10)."""

from rules.titas.catalogue import TRAITS
from tests.builds import FOCUSES

THIEF = f"Reason 3, {FOCUSES}, Craft (Thievery) 5"
PICKING = {"using": "Smarts", "skill": "Craft (Thievery)"}


async def pair(table, first, second=THIEF):
    ada, ben, cleo = await table.gather(3)
    await ben("character create", name="Pip", kind="Companion", build=first)
    await cleo("character create", name="Quill", kind="Companion", build=second)
    return ada, ben, cleo


async def test_a_skill_bonus_is_reduced_or_withheld_but_never_below_nothing(table):
    _, ben, _ = await pair(table, THIEF)
    for options, threshold, working in (
        ({"reduce": 2}, 8, "− context 2"),
        ({"reduce": 9}, 5, "− context 5"),
        ({"withhold": True, "reduce": 2}, 5, "− Skill withheld 5"),
    ):
        check = await ben("check", **PICKING, **options)
        assert f"Threshold {threshold} " in check
        assert f"Reason 3 + Smarts 2 + Craft (Thievery) 5 {working}" in check
    assert (await ben("check", using="Smarts", withhold=True)).refuses("Name a skill too")


async def test_unfamiliarity_wears_off_and_ends_with_success_or_study(table):
    ada, ben, _ = await pair(table, THIEF)
    assert (await ben("character unfamiliar", character="Pip", topic="Scanners", penalty=0)).refuses("Only the")
    await ada("character unfamiliar", character="Pip", topic="Scanners", penalty=3)
    assert await ben.suggestions("check", "topic") == ["Scanners"]
    assert "Threshold 10 " in await ben("check", **PICKING)
    assert (await ben("check", **PICKING, topic="Scaners")).refuses("Did you mean Scanners?")
    table.script(8, 8)
    assert "Craft (Thievery) 5 − unfamiliar Scanners 3" in await ben("check", **PICKING, topic="scanners")
    assert "Unfamiliar with Scanners: −2" in await ben("sheet")
    assert "Pip is now familiar with Scanners" in await ben("check", **PICKING, topic="scanners")
    assert "Unfamiliar" not in await ben("sheet")
    await ada("character unfamiliar", character="Pip", topic="Safes", penalty=3)
    assert "has studied" in await ada("character unfamiliar", character="Pip", topic="safes", penalty=0)
    assert "Unfamiliar" not in await ben("sheet")


async def test_a_called_topic_troubles_only_those_who_find_it_strange(table):
    ada, ben, cleo = await pair(table, THIEF)
    await ada("character unfamiliar", character="Pip", topic="Scanners", penalty=3)
    await ada("character unfamiliar", character="Quill", topic="Horses", penalty=3)
    assert (await ada("call", using="Smarts", topic="Scanners")).refuses("Name a skill too")
    await ada("call", **PICKING, topic="Scanners")
    await ben.press("Roll")
    await cleo.press("Roll")
    assert "Threshold 7 " in table.public[-1]
    assert "Threshold 10 " in table.public[-1]


async def test_two_advantages_cancel_their_penalties(table):
    ada, ben, cleo = await pair(table, f"{THIEF}, Seasoned Traveller, Universal Egalitarian")
    assert "Threshold 6 " in await cleo("check", **PICKING, barrier=4)
    assert "− species barrier 4 + Universal Egalitarian 4" in await ben("check", **PICKING, barrier=4)
    await ada("character unfamiliar", character="Pip", topic="Rome", penalty=3)
    await ada("character unfamiliar", character="Pip", topic="Safes", penalty=3, place_or_period=False)
    assert "− unfamiliar Rome 3 + Seasoned Traveller 3" in await ben("check", **PICKING, topic="Rome")
    assert "Threshold 7 " in await ben("check", **PICKING, topic="Safes")


async def test_favoured_environments_add_up_while_the_scene_has_them(table):
    ada, ben, _ = await pair(table, f"{THIEF}, Favoured Environment (Sea), Favoured Environment (Night)")
    await ada("scene set", environment="The open sea, at night")
    assert "+ Favoured Environment (Sea) 2 + Favoured Environment (Night) 2" in await ben("check", **PICKING)
    assert "Craft (Thievery) 5 · 14 with Smarts" in await ben("sheet")
    assert "Threshold 4 " in await ben("resist", using="Spirit", difficulty=20)
    await ada("scene set", environment="A research station")
    assert "Threshold 10 " in await ben("check", **PICKING)


async def test_pheromones_work_until_the_target_is_aware(table):
    _, ben, _ = await pair(table, f"{FOCUSES}, Xenobiology, Pheromone Emitters")
    assert "+ Pheromone Emitters 5" in await ben("check", using="Spirit", skill="Diplomacy")
    assert "Threshold 0 " in await ben("check", using="Spirit", skill="Diplomacy", aware=True)
    assert "Threshold 0 " in await ben("check", using="Spirit", skill="Bluff")


async def test_the_hive_mind_has_a_use_a_rank_each_game_session(table):
    ada, ben, cleo = await pair(table, f"{THIEF}, Xenobiology 2, Hive Mind Access 2")
    knowing = {"using": "Smarts", "skill": "Knowledge (Bees)", "difficulty": 30, "hive_mind": True}
    await ada("session start", world=ada, traveller=cleo)
    assert (await cleo("check", **knowing)).refuses("with Hive Mind Access")
    assert (await ben("check", **PICKING, hive_mind=True)).refuses("only a Knowledge check")
    assert "D30 − Hive Mind Access 20" in await ben("check", **knowing)
    assert "Hive mind: 1 use left" in await ben("sheet")
    assert "in D1 " in await ben("check", **knowing | {"difficulty": 20})
    assert (await ben("check", **knowing)).refuses("2 uses")
    await ada("session end")
    await ada("session start", world=ada, traveller=cleo)
    assert "in D10 " in await ben("check", **knowing)


# A trait, the attacker's weapon, the wound, and the term that the trait puts in the working.
DEFENCES = [
    ("En Garde 2, Rapier, Weapon Proficiency (Rapier)", "Knife", "Fatal", "+ En Garde 4"),
    ("Evasive 2", "Revolver", "Fatal", "+ Evasive 4"),
    ("Rough and Tumble", "Rapier", "Minor", "− Rough and Tumble 5"),
    ("Tenacious Normality", "Laser Pistol", "Fatal", "+ Tenacious Normality 5"),
    ("Cybernetic Augments (Scaled Hide 2)", "Knife", "Fatal", "+ Scaled Hide 6"),
    ("Xenobiology 2, Tough Hide 3", "Revolver", "Fatal", "+ Tough Hide 3"),
]


async def test_each_defence_is_named_in_the_working_of_an_attack(table):
    ada, ben, cleo = await pair(
        table, THIEF, f"Legerity 3, {FOCUSES}, Souvenir 4, Knife, Revolver, Rapier, Laser Pistol"
    )
    whole = f"Sinew 2, Legerity 2, Reason 0, Spirit 0, {FOCUSES}"
    for trait, weapon, wound, term in DEFENCES:
        assert "is saved" in await ben("character edit", build=f"{whole}, Souvenir, {trait}")
        table.script(1, 1)
        assert term in await cleo("attack", target="Pip", weapon=weapon, wound=wound)
    await ben("character edit", build=f"{whole}, Xenobiology, Corrosive Fluids")
    assert "D20 − Corrosive Fluids 5" in await ada(
        "resist", character="Pip", using="Sinew", difficulty=20, damage="acid"
    )


def test_every_trait_with_an_effect_is_played_above():
    others = "Favoured Environment, Pheromone Emitters, Corrosive Fluids"
    played = others + "".join(term for *_, term in DEFENCES)
    assert [name for name, trait in TRAITS.items() if trait.effect and name not in played] == []
