"""Real nginx, and the replicas behind it."""

import os
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from tests.server import ROOT, free_port, listening, serve

NGINX = shutil.which("nginx") or shutil.which("nginx", path=f"/usr/sbin{os.pathsep}/sbin")
SHIPPED = ROOT / "examples" / "nginx.conf"
COOKIE = "marginlab_replica"


class Replica:
    def __init__(self):
        self.port, self.running = free_port(), ExitStack()
        self.name = f"127.0.0.1:{self.port}"

    def start(self):
        self.running.enter_context(serve("--server.address=127.0.0.1", port=self.port))
        # The port accepts some seconds before the app answers.
        requests.get(f"http://{self.name}/_stcore/health", timeout=60).raise_for_status()

    def kill(self):
        self.running.close()

    @contextmanager
    def killed(self):
        self.kill()
        try:
            yield
        finally:
            self.start()


class Proxy:
    def __init__(self, port, folder):
        self.address, self.folder = f"http://localhost:{port}/", folder

    def asked(self, path):
        """The replicas that answered for paths that begin so, in order, from nginx's log."""
        lines = map(str.split, (self.folder / "access.log").read_text().splitlines())
        return [line[-1] for line in lines if line[3].startswith(path) and line[-1] != "-"]


@contextmanager
def nginx(file, *ports):
    """Run a configuration with only its ports changed, and on loopback."""
    port, text = free_port(), file.read_text("utf-8")
    changes = {f"127.0.0.1:{8501 + k}": f"127.0.0.1:{each}" for k, each in enumerate(ports)}
    for old, new in (changes | {"listen 8080;": f"listen 127.0.0.1:{port};"}).items():
        assert old in text
        text = text.replace(old, new)
    with TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)  # under root the workers run as nobody, who cannot enter pytest's
        (copy := folder / "nginx.conf").write_text(text, "utf-8")
        command = [NGINX, "-p", name, "-c", str(copy), "-g", "daemon off;"]
        with listening(command, port) as process:
            try:
                yield Proxy(port, folder)
            finally:
                process.terminate()  # a kill would leave its workers running
                process.wait()
