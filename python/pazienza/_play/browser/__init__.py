"""Playing in the browser: the server, and what each request does. `server.py` needs the [web] extra."""
