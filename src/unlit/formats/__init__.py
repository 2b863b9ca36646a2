"""One module for each notation or picture. `reader` is the way in for all of them."""
