"""The live board: a session that a page in the browser drives. `server` needs the [web] extra."""
