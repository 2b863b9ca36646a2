import ast
import json
from pathlib import Path
from xml.etree import ElementTree

NOTEBOOK = Path(__file__).parents[1] / "examples" / "course.ipynb"


def run_cell(source, names):
    """As Jupyter does: the value of a last line that is an expression is the cell's result."""
    *statements, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        exec(source, names)
        return None
    exec(ast.unparse(statements), names)
    return eval(ast.unparse(last), names)


def test_the_notebook_prints_what_it_shows_and_draws_its_pictures(capsys):
    cells = json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]
    names, pictures = {}, 0
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        result = run_cell("".join(cell["source"]), names)
        saved = {output["output_type"]: output for output in cell["outputs"]}
        printed = saved["stream"]["text"] if "stream" in saved else []
        assert capsys.readouterr().out == "".join(printed)
        assert (result is not None) == ("execute_result" in saved)
        if hasattr(result, "_repr_html_"):
            assert result._repr_html_() == "".join(saved["execute_result"]["data"]["text/html"])
        elif result is not None:
            assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
            pictures += 1
    assert pictures >= 5
