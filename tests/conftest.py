import atexit
import gc
import os
import shutil
import tempfile

# Set before NumPy loads, and inherited by the servers. Our matrices are small, so further threads
# only spin, and take the processor from the other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
# No test may write a key to the home folder, or open the desktop's browser.
os.environ |= {"MARGINLAB_KEY": "the-tests-key", "STREAMLIT_SERVER_HEADLESS": "true"}
# Nor may one write a deck there.
os.environ["MARGINLAB_DECKS"] = tempfile.mkdtemp(prefix="marginlab-decks-")
atexit.register(shutil.rmtree, os.environ["MARGINLAB_DECKS"], ignore_errors=True)


def pytest_collection_finish():
    """Otherwise each search for garbage would walk through every package and every test."""
    gc.freeze()
    gc.set_threshold(20_000, 5, 10)
