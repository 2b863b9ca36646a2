import re

import pytest

from unlit.web.site import licences, pyodide

pytestmark = [pytest.mark.site, pytest.mark.slow]

# What Pyodide's script exports from each library that asks for a notice, and whose that is.
LINKED = {
    "_BZ2_": "Julian R Seward",
    "_ZSTD_": "Meta Platforms",
    "_ffi_": "Anthony Green",
    "_hiwire_": "Mozilla Public License",
    "LZ4": "Pierre Curto",
    "StackFrame": "Eric Wendelin",
    # The pinned release has none of these. A later one that did would need their notices.
    "_SSL_": "OpenSSL",
    "_png_": "libpng",
    "_jpeg_": "Independent JPEG Group",
    "_FT_Init": "FreeType",
}


def test_the_notices_are_there_in_full(runtime):
    text = re.sub(r"\s+", " ", licences.notices(runtime).decode())
    script = runtime["pyodide.asm.mjs"].decode()
    for sign, holder in LINKED.items():
        assert (sign in script) == (holder in text), holder
    assert f"github.com/pyodide/pyodide/tree/{pyodide.VERSION}" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in text
    assert "that the name of Vinay Sajip" in text.replace("# ", "")  # from logging's comment
    for package in ("chardet", "tomli_w"):
        assert re.search(f"{package} =+ .{{0,200}}Permission", text)
