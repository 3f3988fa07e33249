"""What Discord would refuse in a request, from its documentation and its published request schemas."""

import re

ROW, BUTTON, MENU, TEXT_BOX, LABEL, UPLOAD = 1, 2, 3, 4, 18, 19
NEW_MESSAGE, SUGGESTIONS, FORM = 4, 8, 9
ADDRESS = re.compile(r"(https?|attachment)://\S+")


def refusals(body):
    """Every way in which the JSON body of a message, a form or a list of suggestions breaks a limit."""
    data = body.get("data") or body
    if body.get("type") == SUGGESTIONS:
        yield from _sized("suggestions", data.get("choices"), 0, 25)
        for choice in data.get("choices") or ():
            yield from _sized("a suggestion's label", choice["name"], 1, 100)
            yield from _sized("a suggestion's value", str(choice["value"]), 0, 100)
    elif body.get("type") == FORM:
        yield from _sized("a form's id", data["custom_id"], 1, 100)
        yield from _sized("a form's title", data["title"], 1, 45)
        yield from _sized("a form's lines", data["components"], 1, 5)
        yield from _controls(data["components"])
    else:
        yield from _message(data)
        if body.get("type") == NEW_MESSAGE and not any(
            map(data.get, ("content", "embeds", "components", "attachments"))
        ):
            yield "an empty message"


def _message(data):
    yield from _sized("content", data.get("content"), 0, 2000)
    yield from _sized("embeds", data.get("embeds"), 0, 10)
    yield from _sized("rows", data.get("components"), 0, 5)
    pings = (data.get("allowed_mentions") or {}).get("users") or ()
    yield from _sized("pings", pings, 0, 100)
    if len(set(pings)) < len(pings) or not all(str(each).isdecimal() for each in pings):
        yield f"pings that are not distinct ids: {pings}"
    yield from _sized("files", data.get("attachments"), 0, 10)
    for file in data.get("attachments") or ():
        yield from _sized("a file's name", file.get("filename"), 1, 1024)
    yield from _controls(data.get("components") or ())
    texts = [text for embed in data.get("embeds") or () for text in _embed_texts(embed)]
    for text in texts:
        yield from _sized(*text)
    yield from _sized("all embeds' text", "".join(text or "" for _, text, _, _ in texts), 0, 6000)
    for embed in data.get("embeds") or ():
        yield from _sized("fields", embed.get("fields"), 0, 25)
        yield from _between("a colour", embed.get("color", 0), 0, 0xFFFFFF)
        yield from _addresses(embed)


def _addresses(embed):
    pictures = [embed.get(part, {}).get("url") for part in ("image", "thumbnail")]
    icons = [embed.get(part, {}).get("icon_url") for part in ("author", "footer")]
    for address in filter(None, [embed.get("url"), *pictures, *icons]):
        yield from _sized("an address", address, 1, 2048)
        if not ADDRESS.fullmatch(address):
            yield f"not an address: {address}"


def _embed_texts(embed):
    yield "an embed's title", embed.get("title"), 0, 256
    yield "an embed's description", embed.get("description"), 0, 4096
    yield "an embed's author", embed.get("author", {}).get("name"), 0, 256
    yield "an embed's footer", embed.get("footer", {}).get("text"), 0, 2048
    for field in embed.get("fields", ()):
        yield "a field's name", field["name"], 0, 256
        yield "a field's value", field["value"], 0, 1024


def _controls(lines):
    controls = []
    for line in lines:
        if line["type"] == ROW:
            has_menu = any(each["type"] != BUTTON for each in line["components"])
            yield from _sized("a row", line["components"], 1, 1 if has_menu else 5)
            controls += line["components"]
        elif line["type"] == LABEL:
            yield from _sized("a form's label", line["label"], 1, 45)
            if line.get("description") is not None:
                yield from _sized("a label's description", line["description"], 1, 100)
            controls.append(line["component"])
    ids = [each["custom_id"] for each in controls if "custom_id" in each]
    if len(set(ids)) < len(ids):
        yield f"two controls share an id: {ids}"
    for key in ids:
        yield from _sized("a control's id", key, 1, 100)
    for control in controls:
        yield from _control({key: value for key, value in control.items() if value is not None})


def _control(control):
    if control["type"] == BUTTON:
        yield from _sized("a button's label", control.get("label"), 0 if control.get("emoji") else 1, 80)
        yield from _sized("a link", control.get("url"), 0, 512)
    elif control["type"] == TEXT_BOX:
        yield from _between("a box's room", control.get("max_length", 4000), 1, 4000)
        yield from _sized("a box's hint", control.get("placeholder"), 0, 100)
        yield from _sized("a box's text", control.get("value"), 0, min(4000, control.get("max_length") or 4000))
    elif control["type"] == UPLOAD:
        yield from _choosing(control, 10)
    elif control["type"] == MENU:
        yield from _choosing(control, 25)
        options, most = control["options"], control.get("max_values", 1)
        yield from _sized("a menu's prompt", control.get("placeholder"), 0, 150)
        yield from _sized("a menu's options", options, max(1, most), 25)
        yield from _sized("a menu's defaults", [each for each in options if each.get("default")], 0, most)
        if len({each["value"] for each in options}) < len(options):
            yield "two options share a value"
        for option in options:
            yield from _sized("an option's label", option["label"], 1, 100)
            yield from _sized("an option's value", option["value"], 1, 100)
            yield from _sized("an option's note", option.get("description"), 0, 100)


def _choosing(control, most):
    yield from _between("the most to choose", control.get("max_values", 1), 1, most)
    yield from _between("the fewest to choose", control.get("min_values", 1), 0, control.get("max_values", 1))


def _sized(what, thing, least, most):
    return _between(what, len(thing or ()), least, most)


def _between(what, number, least, most):
    if not least <= number <= most:
        yield f"{what}: {number} is not from {least} to {most}"
