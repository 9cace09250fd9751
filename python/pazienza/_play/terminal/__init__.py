"""Playing in the terminal: the screen, the keyboard and the dialogue. `loop.py` runs them."""
