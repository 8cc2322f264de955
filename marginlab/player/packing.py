"""The wire format: a little-endian uint32 length, that much JSON, then 8-byte-aligned arrays.

In the JSON an array is `{"$": [type, offset, length], "shape": [...]}`.
`web/core/payload.js` reads it.
"""

import json
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

WIRE_TYPES = {"f": "<f8", "i": "<i4", "u": "<i4", "b": "u1"}
NARROW_TYPES = {"float32": "<f4", "uint8": "u1"}
ARRAYS = {"f8": "<f8", "f4": "<f4", "i4": "<i4", "u1": "u1"}


def pack(value: object) -> bytes:
    chunks: list[bytes] = []
    offsets: dict[bytes, int] = {}  # runs on the same points share them
    size = 0

    def encode(item: Any) -> object:
        nonlocal size
        if is_dataclass(item):
            return {field.name: getattr(item, field.name) for field in fields(item)}
        if isinstance(item, np.generic):
            return item.item()
        wire_type = NARROW_TYPES.get(item.dtype.name) or WIRE_TYPES[item.dtype.kind]
        data = item.astype(wire_type, copy=False).tobytes()
        if data not in offsets:
            offsets[data] = size
            chunks.extend([data, bytes(-len(data) % 8)])
            size += len(data) + len(chunks[-1])
        return {"$": [wire_type[-2:], offsets[data], item.size], "shape": item.shape}

    header = json.dumps(value, default=encode, allow_nan=False, separators=(",", ":")).encode()
    header += b" " * (-(4 + len(header)) % 8)
    return b"".join([len(header).to_bytes(4, "little"), header, *chunks])


def header_size(packed: bytes) -> int:
    return 4 + int.from_bytes(packed[:4], "little")


def unpack(packed: bytes) -> Any:
    """With NumPy arrays where the player gets typed ones."""
    start = header_size(packed)

    def revive(item: dict[str, Any]) -> Any:
        if "$" not in item:
            return item
        kind, offset, length = item["$"]
        return np.frombuffer(packed, ARRAYS[kind], length, start + offset).reshape(item["shape"])

    return json.loads(packed[4:start], object_hook=revive)
