"""The search for the shortest solution among all of them. See docs/methods.md."""
