"""The addresses that the server prints and opens as it starts."""

import re
import shlex
import sys
import webbrowser
from pathlib import Path
from shutil import which
from subprocess import list2cmdline
from threading import Thread
from urllib.parse import quote

import streamlit as st
from streamlit import config, net_util
from streamlit.web.server.server_util import get_url

from marginlab.lecture.shelf import served
from pages.site.presenter import presenter_key

EVERY_INTERFACE = ("0.0.0.0", "::", None)


def keep_public_address_private() -> None:
    """Streamlit would ask an outside host for it when a page of another origin connects.

    It would also ask while it prints its own welcome, which `config.toml` turns off.
    """
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def hosts() -> list[str]:
    """The name to open on this machine comes first, and the one to give to a class last."""
    if config.is_manually_set("browser.serverAddress"):
        return [st.get_option("browser.serverAddress")]
    if (address := st.get_option("server.address")) not in EVERY_INTERFACE:
        return [f"[{address}]" if ":" in address else address]
    return ["localhost", net_util.get_internal_ip() or "localhost"]


def way_in() -> dict[str, str]:
    """The address for a class, and the command that would start this server for all to reach."""
    given = shlex.join(sys.orig_argv)
    words = shlex.split(re.sub(r" --(host|server\.address)[ =]\S+", "", given))
    if words[1:2] and which(name := Path(words[1]).name) == words[1]:
        words[:2] = [name]
    is_streamlit = "run" in words and any("streamlit" in each for each in words[:3])
    words.append("--server.address=0.0.0.0" if is_streamlit else "--host=0.0.0.0")
    command = list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    return {"home": get_url(hosts()[-1]).rstrip("/") + "/", "command": command}


def welcome() -> None:
    homes = [get_url(host).rstrip("/") + "/" for host in dict.fromkeys(hosts())]
    page = "lecture" if served() else ""
    own = [f"{home}{page}?key={quote(presenter_key(), safe='')}" for home in homes]
    lines = [
        "Margin Lab is running. Ctrl-C ends it.",
        "",
        f"For everyone:       {homes[-1]}",
        *(f"For the presenter:  {link}" for link in own),
        "",
        "The presenter's link shows the notes of your decks, so keep it to yourself.",
    ]
    print("", *(f"  {line}" for line in lines), "", sep="\n", flush=True)
    if not st.get_option("server.headless"):
        Thread(target=webbrowser.open, args=[own[0]], daemon=True).start()
