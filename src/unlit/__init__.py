from unlit.engine.solve import solve, shortest_solutions
from unlit.model.board import Board
from unlit.model.rules import Rules
from unlit.model.answers import *
