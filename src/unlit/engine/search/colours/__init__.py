"""The colours method: visit only the solutions that are light on one checkerboard colour.

`split` finds whether it applies, `sides` lists the lightest entries of each side of a colour,
and `pairs` visits a colour's pairs and turns those visits into a proof.
"""
