"""Python for the browser: fetched once from the package registries, checked, and kept."""

import io
import os
import re
import tarfile
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile

import requests

from learners import InputError

PATIENCE = (5, 30)  # seconds, to connect and between bytes


@dataclass(frozen=True)
class Pin:
    name: str
    registry: str
    file: str
    sha256: str

    @property
    def path(self) -> Path:
        return folder() / self.file

    def is_in(self, content: bytes) -> bool:
        return sha256(content).hexdigest() == self.sha256

    def members(self) -> dict[str, bytes]:
        """The files of the archive. A tarball's have lost the folder that they are all in."""
        content = io.BytesIO(self.path.read_bytes())
        if self.file.endswith(".whl"):
            with ZipFile(content) as wheel:
                return {name: wheel.read(name) for name in wheel.namelist() if name[-1] != "/"}
        with tarfile.open(fileobj=content) as tarball:
            opened = ((each.name, tarball.extractfile(each)) for each in tarball if each.isfile())
            return {name.partition("/")[2]: file.read() for name, file in opened if file}


LISTED = tomllib.loads(Path(__file__).with_name("runtime.toml").read_text(encoding="utf-8"))
PINS = {name: Pin(name, **about) for name, about in LISTED.items()}


def folder() -> Path:
    return Path(os.environ.get("MARGINLAB_RUNTIME") or Path.home() / ".marginlab" / "runtime")


def fetch(tell: Callable[[str], object] = lambda _: None) -> None:
    """A kept file that has been damaged since is fetched again."""
    for pin in PINS.values():
        if pin.path.is_file() and pin.is_in(pin.path.read_bytes()):
            continue
        tell(f"Fetching {pin.file}")
        keep(pin.path, downloaded(pin))


def keep(path: Path, content: bytes) -> None:
    """It appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as scratch:
        (whole := Path(scratch, path.name)).write_bytes(content)
        whole.replace(path)


def downloaded(pin: Pin) -> bytes:
    registry = registry_of(pin)
    host = urlsplit(registry).hostname  # The whole address may hold a password.
    try:
        content = got(address_of(pin, registry)).content
    except requests.RequestException as error:
        status = error.response is not None and error.response.status_code
        cause = f"answered with the error {status}" if status else "could not be reached"
        raise failure(pin, f"{host} {cause}") from None
    if not pin.is_in(content):
        raise failure(pin, f"what {host} sent is damaged, as its SHA-256 is not the pinned one")
    return content


def registry_of(pin: Pin) -> str:
    """A mirror is named by the same variables that pip and npm read."""
    variables = {name.upper(): value for name, value in os.environ.items()}
    if pin.registry == "npm":
        return variables.get("NPM_CONFIG_REGISTRY") or "https://registry.npmjs.org"
    return variables.get("PIP_INDEX_URL") or "https://pypi.org/simple"


def address_of(pin: Pin, registry: str) -> str:
    project = f"{registry.rstrip('/')}/{pin.name}/"
    if pin.registry == "npm":
        return f"{project}-/{pin.file}"
    index = got(project)
    if not (link := re.search(rf'href="([^"#]*{re.escape(pin.file)})[#"]', index.text)):
        raise failure(pin, f"{urlsplit(registry).hostname} does not list it")
    return urljoin(index.url, unescape(link[1]))


def got(address: str) -> requests.Response:
    reply = requests.get(address, headers={"Accept": "text/html, */*"}, timeout=PATIENCE)
    reply.raise_for_status()
    return reply


def failure(pin: Pin, cause: str) -> InputError:
    return InputError(
        f"Python for the browser needs {pin.file}, but {cause}. Try `marginlab runtime` again "
        f"when the connection is good, or put that file in {folder()}."
    )
