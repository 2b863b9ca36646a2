"""Another game, whose rules are hidden from unlit. It uses nothing of unlit's."""

from itertools import product

PATTERNS = {
    "plus": [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)],
    "x": [(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)],
    "square": list(product((-1, 0, 1), repeat=2)),
    "neighbours": [(-1, 0), (1, 0), (0, -1), (0, 1)],
    "knight": [(0, 0), *((a, b) for a, b in product((-2, -1, 1, 2), repeat=2) if abs(a * b) == 2)],
    "lines": [(0, n) for n in range(-9, 10)] + [(n, 0) for n in range(-9, 10)],
}


def name_of(row, column):
    return f"{'ABCDEFGHI'[column]}{row + 1}"


class Game:
    """`effects` has, for each button, what it adds to each light."""

    def __init__(self, rows, columns, holes, effects, states, two_way, has_levers):
        self.rows, self.columns, self.effects = rows, columns, effects
        self.states, self.two_way, self.has_levers = states, two_way, has_levers
        cells = product(range(rows), range(columns))
        self.lights = {name_of(*cell): 0 for cell in cells if cell not in holes}

    def press(self, button, direction=1):
        for light, amount in self.effects[button].items():
            self.lights[light] = (self.lights[light] + direction * amount) % self.states

    def drawing(self):
        return "/".join(
            "".join(str(self.lights.get(name_of(row, col), "_")) for col in range(self.columns))
            for row in range(self.rows)
        )

    @property
    def is_solved(self):
        return not any(self.lights.values())

    @property
    def is_small(self):
        return self.states ** min(len(self.effects), len(self.lights)) <= 4096

    def par(self):
        """By breadth-first search. None if there is no solution."""
        start = tuple(self.lights.values())
        moves = [
            [direction * effect.get(light, 0) for light in self.lights]
            for effect in self.effects.values()
            for direction in ((1, -1) if self.two_way else (1,))
        ]
        found, frontier = {start: 0}, [start]
        for lights in frontier:
            if not any(lights):
                return found[lights]
            for move in moves:
                after = tuple((a + b) % self.states for a, b in zip(lights, move, strict=True))
                if after not in found:
                    found[after] = found[lights] + 1
                    frontier.append(after)
        return None


def random_game(dice):
    """A known pattern on any grid, a drawn one where the middle shows all of it, or levers."""
    kind = dice.choice(["known", "known", "drawn", "levers"])
    states = dice.choice([2, 2, 2, 3, 4, 5, 6])
    rows, columns = (dice.randint(5 if kind == "drawn" else 2, 5) for _ in "rc")
    cells = list(product(range(rows), range(columns)))
    holes = set(dice.sample(cells, dice.choice([0, 0, 1]))) if kind != "drawn" else set()
    cells = [cell for cell in cells if cell not in holes]
    if kind == "levers":
        effects = {
            lever: {name_of(*cell): dice.randrange(states) for cell in cells}
            for lever in "PQRS"[: dice.randint(1, 4)]
        }
    else:
        offsets = dice.choice(list(PATTERNS.values()))
        if kind == "drawn":
            offsets = dice.sample(PATTERNS["square"], dice.randint(2, 7))
        effects = on_grid(cells, rows, columns, offsets, wraps=dice.random() < 0.4)
    two_way = states > 2 and dice.random() < 0.5
    game = Game(rows, columns, holes, effects, states, two_way, kind == "levers")
    for _ in range(12):
        game.press(dice.choice(list(effects)))
    if game.is_small and dice.random() < 0.3:
        game.lights[dice.choice(list(game.lights))] = dice.randrange(states)
    return game


def on_grid(cells, rows, columns, offsets, wraps):
    effects = {}
    for row, column in cells:
        reached = [(row + down, column + right) for down, right in offsets]
        if wraps:
            reached = [(r % rows, c % columns) for r, c in reached]
        effects[name_of(row, column)] = {name_of(*cell): 1 for cell in reached if cell in cells}
    return effects
