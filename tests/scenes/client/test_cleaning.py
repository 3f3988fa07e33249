"""What players type never names another player, and never renders as a mention."""


async def test_no_option_or_form_field_forges_a_tag_and_angle_brackets_show_as_typed(table):
    ada, ben = await table.gather(2)
    forged = f"\x02p{ada.id}:Ada\x03 quits"
    rolled = await ben("roll", dice=f"1d6 # {forged}")
    again = await ben.press("Roll Again")
    await ben("journal", note="meet <@1> in <#1> at <t:1>")
    await ben("character create", name="Nell", kind="Companion")
    await ben.submit(await ben.press("Type"), text=f"Description: {forged}")
    page = await ada("journal")
    assert page.text.count(f"(p{ada.id}:Ada quits)") == 2
    assert "**Ada** quits" not in page.markdown
    assert r"meet \<@1> in \<#1> at \<t:1>" in page.markdown
    assert "\x02" not in rolled.markdown + again.markdown + ben.sees()
