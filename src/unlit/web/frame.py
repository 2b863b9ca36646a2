"""The one HTML document that holds every page, for the local server and for the static site."""

import json
from pathlib import Path
from string import Template

from unlit.app.forms import rule_table
from unlit.app.views import Opening

_HTML = Path(__file__).with_name("pages")

PAGES = {
    "play": "",
    "levels": "levels",
    "learn": "learn",
    "algebra": "algebra",
    "solver": "solver",
    "records": "records",
}
"""Each page's name, and its address below the app's root."""

# What the pages may load and run, on either host: their own files, and nothing else.
CONTENT_SECURITY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' blob:",  # a picture that the user has chosen
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'none'",
    ]
)


def document(
    page: str, first_opening: Opening, root: str = "./", static: str = "static", head: str = ""
) -> str:
    """The document as it is served at `page`'s address, from which `root` leads to the app's root.

    `first_opening` is the board that a newcomer can press before any call is answered.
    `static` is the folder of scripts and styles below the root, and `head` is a host's own tags.
    Each file of `pages/` but the frame becomes a `<template>`, which the scripts copy when needed.
    """
    links = [
        f'<a href="{root}{address}" data-page="{name}">{name.title()}</a>'
        for name, address in PAGES.items()
    ]
    templates = [
        f'<template id="{file.stem}-template">{file.read_text("utf-8")}</template>'
        for file in sorted(_HTML.glob("*.html"))
        if file.stem != "frame"
    ]
    for name, data in {"first-opening": first_opening, "rule-table": rule_table()}.items():
        text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
        templates.append(f'<script type="application/json" id="{name}">{text}</script>')
    frame = Template((_HTML / "frame.html").read_text("utf-8"))
    return frame.substitute(
        root=root,
        static=root + static,
        head=head,
        page=page,
        title=page.title(),
        links="".join(links),
        templates="\n".join(templates),
    )
