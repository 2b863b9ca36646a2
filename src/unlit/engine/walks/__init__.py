"""The mode `walk`. docs/walk-methods.md explains the methods, and `driver.py` runs them."""
