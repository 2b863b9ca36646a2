"""Show the vector instructions in each kernel's machine code, and fail if one has none.

python benchmarks/vectors.py
"""

import re
from collections import Counter

import numba

from unlit.engine.kernels import counting, rectangles

KERNELS = {
    counting: ["scan", "pair", "sift", "fold", "compare_bits", "compare_digits"],
    rectangles: ["_chase", "_horner", "_clenshaw", "_euclid", "_count"],
}
ARITHMETIC = re.compile(
    r"^\s+(v?p(?:add|sub|xor|shufb|min|sll|srl|opcnt|tern)\w*|(?:add|eor|cnt)(?=\s+v))", re.M
)

if __name__ == "__main__":
    for module, names in KERNELS.items():
        for name in names:
            cached = getattr(module, name)  # cached code cannot be inspected
            fresh = numba.njit(cached.signatures[:1], error_model="numpy")(cached.py_func)
            found = Counter(ARITHMETIC.findall(*fresh.inspect_asm().values()))
            assert found, name
            print(f"{name:15}", ", ".join(f"{n} {op}" for op, n in found.most_common(5)))
