"""What a browser downloads to run Python: the engine, its library, and the packages."""

import io
import json
import lzma
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

import numpy as np

import learners
from marginlab.data.reading.formats import ENCODINGS
from marginlab.player.bundle import PACKAGE, WEB, linked, needed_by, sheets_of
from marginlab.player.packing import pack
from marginlab.static_site import runtime
from marginlab.static_site.compiler import compiled
from marginlab.static_site.runtime import PINS

Tree = dict[str, bytes]  # contents by path

# These are fetched in this order, and only when an import or a file turns out to be missing.
RARE = ("spare", "player", "typesetters")
TYPESETTERS = ("ziamath", "ziafont", "latex2mathml")
# The modules that a usual visit imports. The rest of the standard library is in the spare pack.
USUAL_LIBRARY = re.compile(
    r"""(__future__|_collections_abc|_colorize|_compat_pickle|_opcode_metadata|_py_warnings|_pylong
    |_pyodide|_sitebuiltins|_ssl|_sysconfigdata.*|_weakrefset|abc|annotationlib|ast|asyncio|base64
    |bisect|bz2|codecs|codeop|collections|compression|concurrent|contextlib|contextvars|copy|copyreg
    |csv|ctypes|dataclasses|datetime|decimal|difflib|dis|encodings|enum|fnmatch|fractions|functools
    |genericpath|glob|gzip|hashlib|heapq|hmac|html|importlib|inspect|io|ipaddress|json|keyword
    |linecache|locale|logging|lzma|ntpath|numbers|opcode|operator|os|pathlib|pickle|platform
    |posixpath|pyodide|random|re|reprlib|secrets|selectors|shutil|signal|site|socket|ssl|stat
    |statistics|string|struct|subprocess|sysconfig|tempfile|textwrap|threading|token|tokenize
    |tomllib|traceback|types|typing|urllib|uuid|warnings|weakref|xml|zipfile|zipimport)[./]""",
    re.VERBOSE,
)
UNUSED_IN_LIBRARY = re.compile(
    r"""(_pyrepl|_pyio|_pydatetime|_pydecimal|unittest|doctest|pdb|bdb|pydoc|trace|profile|pstats
    |multiprocessing|xmlrpc|wsgiref|mailbox|imaplib|smtplib|ftplib|sqlite3|xml/dom|html/parser
    |importlib/_bootstrap\w*|logging/(handlers|config)|asyncio/(windows_\w+|proactor_events|tools)
    |pyodide/(console|http)|concurrent/(interpreters|futures/(process|interpreter))
    |ctypes/(util|macholib|wintypes|_aix)|.*/__main__)\b
    |encodings/(cp\d|iso|mac_|koi8|big5|euc_|shift_|gb|hp_|kz|ptcp|tis_|palmos|johab|hz)""",
    re.VERBOSE,
)
# Those of the menus, and the one of a ZIP's names.
CODECS = {f"encodings/{name}.py" for name in (*ENCODINGS, "cp437")}
UNUSED_IN_PACKAGES = re.compile(
    r"""/tests/|_tests\.|_simd\.|lapack_lite|\.(pyi|pxd|pyx|[ach])$|DejaVuSans
    |^(?!latex2mathml)[^/]*\.(dist-info|data)/|\.egg-info/|^mdit_py_plugins/(?!dollarmath).*/
    |^numpy/(f2py|testing|fft|polynomial|ctypeslib|_pyinstaller|_core/(include|lib))/
    |^numpy/random/_examples/""",
    re.VERBOSE,
)
UNUSED_OF_OURS = re.compile(
    r"""^marginlab/(app|web|cli|figures|grading|room|templates/grading)|/(\.|__pycache__)
    |^marginlab/static_site/(?!(__init__|browser|decks|files|pages)\.py)""",
    re.VERBOSE,
)
# The code and the arithmetic on screen are read from the first. The others are not needed at once.
KEEP_SOURCE = ("learners/", "jinja2/", "tomlkit/", "xml/sax/", "urllib/request", "importlib/meta")
KEEP_DOCSTRINGS = ("pyodide/", "_pyodide/")


def engine() -> Tree:
    files = PINS["pyodide"].members()
    return {
        "loader": files["pyodide.mjs"],
        "glue": files["pyodide.asm.mjs"],
        "engine": files["pyodide.asm.wasm"],
        # It lists no package, so Pyodide has none to look for elsewhere.
        "lock": json.dumps(json.loads(files["pyodide-lock.json"]) | {"packages": {}}).encode(),
    }


def plotly() -> bytes:
    return PINS["plotly.js-cartesian-dist-min"].members()["plotly-cartesian.min.js"]


def editor() -> bytes:
    files = PINS["ace-builds"].members()
    return b"\n".join(files[f"src-min-noconflict/{name}.js"] for name in ("ace", "mode-python"))


def python_files() -> Tree:
    """All that a worker may ask for, by role."""
    worker = f'{linked(needed_by(Path("site/worker.js")))}load("site/worker.js");\n'
    return engine() | {"worker": worker.encode()} | python_packs()


def python_packs() -> Tree:
    """By their roles. They take a while to make, so the last ones are kept with the runtime."""
    recipe = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("*.*")}
    stamp = sha256(zipped(recipe | our_code() | player_sources())).hexdigest()
    kept = runtime.folder() / "packs.zip"
    with suppress(OSError, BadZipFile, KeyError), ZipFile(kept) as archive:
        if archive.read("stamp").decode() == stamp:
            return {role: archive.read(role) for role in archive.namelist() if role != "stamp"}
    packs = dict(sorted(made_packs().items()))
    with suppress(OSError):
        runtime.keep(kept, zipped(packs | {"stamp": stamp.encode()}))
    return packs


def made_packs() -> Tree:
    """What a start needs is compiled, and the rest is smaller as source."""
    whole, wheels = library(), {name for name in PINS if PINS[name].registry == "pypi"}
    usual = {name: content for name, content in whole.items() if USUAL_LIBRARY.match(name)}
    spare = {name: content for name, content in whole.items() if name not in usual}
    others = dict(packages(wheels - {*TYPESETTERS, "segno"}))
    usual, others, ours = precompiled(usual, others, our_code())
    return {
        "library": zipped(usual),
        "packages": packed(others),
        "marginlab": packed(ours),
        "spare": packed(spare | dict(packages(["segno"]))),
        "player": packed(player_sources()),
        "typesetters": packed(dict(packages(TYPESETTERS))),
    }


def precompiled(*trees: Tree) -> list[Tree]:
    made = compiled(
        {
            name: (content, 0 if name.startswith(KEEP_DOCSTRINGS) else 2)
            for tree in trees
            for name, content in tree.items()
            if name.endswith(".py") and not name.startswith(KEEP_SOURCE)
        }
    )
    return [
        {name + "c" * (name in made): made.get(name, content) for name, content in tree.items()}
        for tree in trees
    ]


def library() -> Tree:
    with ZipFile(io.BytesIO(PINS["pyodide"].members()["python_stdlib.zip"])) as whole:
        names = (name for name in whole.namelist() if name in CODECS or not is_unused(name))
        return {name: whole.read(name) for name in names}


def is_unused(name: str) -> bool:
    return name.endswith("/") or bool(UNUSED_IN_LIBRARY.match(name))


def packages(names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    for name in names:
        is_wheel = PINS[name].file.endswith(".whl")
        for path, content in PINS[name].members().items():
            if (is_wheel or path.startswith("src/")) and not UNUSED_IN_PACKAGES.search(path):
                yield path.removeprefix("src/"), content


def our_code() -> Tree:
    paths = {
        path.relative_to(folder.parent).as_posix(): path
        for folder in (PACKAGE, Path(learners.__file__).parent)
        for path in folder.rglob("*")
    }
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and not UNUSED_OF_OURS.search(name)
    }


def player_sources() -> Tree:
    """An offline page is bundled from these."""
    scripts = needed_by(Path("embed.js"))
    paths = [*scripts, *sheets_of(scripts)]
    return {f"web/{path.as_posix()}": (WEB / path).read_bytes() for path in paths}


def zipped(tree: Mapping[str, bytes]) -> bytes:
    """Its files are stored plain, since compressing them together takes less room."""
    out = io.BytesIO()
    with ZipFile(out, "w") as archive:
        for name in sorted(tree):
            entry = ZipInfo(name)
            entry.create_system = 3  # or Windows would write other bytes
            archive.writestr(entry, tree[name])
    return out.getvalue()


def packed(tree: Mapping[str, bytes]) -> bytes:
    """xz takes a third less than gzip. A browser cannot read it, but its Python can."""
    arrays = {name: np.frombuffer(tree[name], np.uint8) for name in sorted(tree)}
    return lzma.compress(pack(arrays))
