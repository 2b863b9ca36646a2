"""The browser app: a server on loopback, its routes, and the pages."""
