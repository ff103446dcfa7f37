"""The HTTP API, the command line, the store, and the use cases between them."""
