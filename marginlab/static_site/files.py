"""A site's files. Each is named after its content, so that no two versions can be mixed."""

import zlib
from dataclasses import dataclass, field
from hashlib import sha256

from marginlab.player.packing import header_size, pack

FOLDER = "marginlab-files"


@dataclass
class Files:
    contents: dict[str, bytes] = field(default_factory=dict)  # by name
    names: dict[bytes, str] = field(default_factory=dict)  # by what was added

    def add_plain(self, stem: str, ending: str, content: bytes) -> str:
        name = f"{stem}-{sha256(content).hexdigest()[:16]}.{ending}"
        self.contents[name] = content
        return name

    def add(self, stem: str, content: bytes) -> str:
        """It is gzipped here, and has an ending that every host serves as it is."""
        if content not in self.names:
            zipped = bytearray(zlib.compress(content, 9, wbits=31))
            zipped[9] = 255  # This byte names the system that wrote the file.
            self.names[content] = self.add_plain(stem, "bin", bytes(zipped))
        return self.names[content]

    def add_packed(self, stem: str, value: object) -> list[str]:
        """Its words and its numbers go apart, since the languages share the numbers."""
        content = pack(value)
        size = header_size(content)
        numbers = [self.add("numbers", content[size:])] if content[size:] else []
        return [self.add(stem, content[:size]), *numbers]
