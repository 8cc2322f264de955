"""The licences of all that a site includes, as one text."""

import re
from pathlib import Path

from marginlab.static_site.runtime import PINS

LICENCE = re.compile(r"(^|/)(LICEN[CS]E|COPYING)[^/]*$", re.IGNORECASE)
RULE = "=" * 79


def notices() -> bytes:
    """The folder `licences` has those that do not come in the archive of what they cover."""
    kept = sorted(Path(__file__).with_name("licences").glob("[!.]*.txt"))
    texts = {path.stem: path.read_text(encoding="utf-8") for path in kept}
    for pin in PINS.values():
        found = {text: name for name, text in pin.members().items() if LICENCE.search(name)}
        texts |= {f"{pin.file}: {name}": text.decode() for text, name in found.items()}
    sections = (f"{RULE}\n{title}\n{RULE}\n\n{text.strip()}\n" for title, text in texts.items())
    opening = "This site was made with Margin Lab. It includes the following work of others.\n"
    # The byte-order mark tells a browser the encoding, which a plain host does not.
    return "\n".join([opening, *sections]).replace("\r\n", "\n").encode("utf-8-sig")
