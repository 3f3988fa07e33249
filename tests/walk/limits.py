"""What Discord would refuse in a request, from its documentation and its published request schemas."""

ROW, BUTTON, MENU, TEXT_BOX, LABEL = 1, 2, 3, 4, 18
SUGGESTIONS, FORM = 8, 9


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


def _message(data):
    yield from _sized("content", data.get("content"), 0, 2000)
    yield from _sized("embeds", data.get("embeds"), 0, 10)
    yield from _sized("rows", data.get("components"), 0, 5)
    yield from _sized("pings", (data.get("allowed_mentions") or {}).get("users"), 0, 100)
    yield from _controls(data.get("components") or ())
    texts = [text for embed in data.get("embeds") or () for text in _embed_texts(embed)]
    for text in texts:
        yield from _sized(*text)
    yield from _sized("all embeds' text", "".join(text or "" for _, text, _, _ in texts), 0, 6000)
    for embed in data.get("embeds") or ():
        yield from _sized("fields", embed.get("fields"), 0, 25)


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
        yield from _control(control)


def _control(control):
    if control["type"] == BUTTON:
        yield from _sized("a button's label", control.get("label"), 0 if control.get("emoji") else 1, 80)
        yield from _sized("a link", control.get("url"), 0, 512)
    elif control["type"] == TEXT_BOX:
        yield from _sized("a box's hint", control.get("placeholder"), 0, 100)
        yield from _sized("a box's text", control.get("value"), 0, min(4000, control.get("max_length") or 4000))
    elif control["type"] == MENU:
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


def _sized(what, thing, least, most):
    if not least <= len(thing or ()) <= most:
        yield f"{what}: {len(thing or ())} is not from {least} to {most}"
