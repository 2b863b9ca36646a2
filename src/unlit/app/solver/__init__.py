"""What the solver page asks."""

from unlit.app.calls import Calls
from unlit.app.solver import derive, files, pack, released, search

CALLS: Calls = {
    "solver/derive": derive.derive,
    "solver/file": files.as_file,
    "solver/open": files.open_code,
    "solver/pack": pack.tiles,
    "solver/pack-file": pack.as_file,
    "solver/tries-file": files.tries_file,
    "solver/solve": search.solve,
    "solver/read": released.read,
    "solver/rules": released.rules,
    "solver/save": released.save,
}
