import nbformat
from nbclient import NotebookClient

from tests.samples import ROOT


def test_the_lab_runs_in_a_kernel_and_each_slip_in_it_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    lab = NotebookClient(nbformat.read(ROOT / "examples" / "lab.ipynb", 4)).execute()
    shown = [output["data"] for cell in lab.cells for output in cell.get("outputs", [])]
    causes = [
        "never change",
        "label is left off",
        "only on an update",
        "Wrong norm",
        "C is left out",
    ]
    for data, cause in zip(shown, causes, strict=True):
        assert cause in data["text/plain"] and "<script" in data["text/html"]
    assert "np.linalg.norm(x)   → tau" in shown[3]["text/plain"]
