"""Solve, deal and analyze. The engine prints nothing and reads no files."""
