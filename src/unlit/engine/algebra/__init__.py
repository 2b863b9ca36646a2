"""Linear algebra modulo the number of states: any solution, quiet patterns and proofs."""
