"""Playing. The files here are shared, and `terminal/` and `browser/` each drive a `Session` with them."""
