import atexit
import os
import shutil
import tempfile
from functools import cache
from unittest.mock import patch

import pytest

# Set before NumPy loads, and inherited by the servers. Our matrices are small, so further threads
# only spin, and take the processor from the other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
# No test may write a key to the home folder, or open the desktop's browser.
os.environ |= {"MARGINLAB_KEY": "the-tests-key", "STREAMLIT_SERVER_HEADLESS": "true"}
# Nor may one write a deck there.
os.environ["MARGINLAB_DECKS"] = tempfile.mkdtemp(prefix="marginlab-decks-")
atexit.register(shutil.rmtree, os.environ["MARGINLAB_DECKS"], ignore_errors=True)


@pytest.fixture(scope="session", autouse=True)
def components_are_looked_for_once():
    """Each AppTest would read the metadata of every installed package again."""
    from streamlit.components.v2 import manifest_scanner

    scan = cache(manifest_scanner.scan_component_manifests)
    with patch.object(manifest_scanner, "scan_component_manifests", scan):
        yield
