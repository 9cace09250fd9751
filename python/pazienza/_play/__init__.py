"""Running a game for a person and saving it: what the terminal and the browser share."""
