"""Solve, deal and analyze. The engine prints nothing, and its only files are checkpoints."""
