"""Personal codes, and what they lock and prove. `locks.js` does the same in the answer page.

Everything is built on HMAC-SHA-256, since the page has to carry its own cryptography.
"""

import hmac
import json
import secrets
from base64 import b64encode
from hashlib import pbkdf2_hmac
from typing import Any

LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, without I, L, O and U
STRETCHING = 200_000  # rounds, which make each guess at the teacher's secret slow
SIGNED = ("id", "sheet", "saved", "answers")  # the fields of an answer file that its proof covers


def keyed(key: str, purpose: str, content: bytes = b"") -> bytes:
    return hmac.digest(key.encode(), f"{purpose}\n".encode() + content, "sha256")


def spelled(random: bytes, groups: int) -> str:
    """In groups of four letters, each of 5 bits.

    >>> spelled(bytes(range(8, 16)), groups=2)
    '89AB-CDEF'
    """
    letters = "".join(LETTERS[byte % len(LETTERS)] for byte in random)
    return "-".join(letters[4 * k : 4 * k + 4] for k in range(groups))


def new_secret() -> str:
    return spelled(secrets.token_bytes(20), groups=5)


def teachers_key(secret: str) -> str:
    return pbkdf2_hmac("sha256", secret.encode(), b"marginlab-assignment", STRETCHING).hex()


def personal_code(key: str, student: str, sheet: str) -> str:
    """It has 80 bits, so trying codes against the answer page is hopeless."""
    return spelled(keyed(key, "code", f"{sheet}\n{student}".encode()), groups=4)


def seal_of(key: str, subject: str) -> str:
    """Shows that a row of answers on paper, or a file of decisions, comes from the teacher."""
    return "T" + spelled(keyed(key, "seal", subject.encode()), groups=3)


def label_for(code: str) -> str:
    """The name under which the answer page finds a locked sheet."""
    return keyed(code, "label")[:16].hex()


def locked(code: str, content: bytes) -> str:
    """A digest of the content serves as its nonce, so no key stream covers two contents.

    One round of PBKDF2 is HMAC in counter mode.
    """
    nonce = keyed(code, "nonce", content)[:16]
    stream = pbkdf2_hmac("sha256", code.encode(), b"stream\n" + nonce, 1, len(content))
    return b64encode(nonce + bytes(a ^ b for a, b in zip(content, stream, strict=True))).decode()


def proof_of(code: str, document: dict[str, Any]) -> str:
    """The fields are written exactly as JavaScript's `JSON.stringify` writes them."""
    fields = json.dumps(list(map(document.get, SIGNED)), ensure_ascii=False, separators=(",", ":"))
    return keyed(code, "proof", fields.encode(errors="backslashreplace")).hex()
