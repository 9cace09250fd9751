"""tqdm's bar. Importing tqdm takes longer than many commands, so only a bar that is drawn does it."""

import threading

from tqdm import tqdm


class Bar(tqdm):  # type: ignore[type-arg]
    """Without tqdm's thread, and its lock between processes, which would settle how a program starts them."""

    monitor_interval = 0
    _lock = threading.RLock()
