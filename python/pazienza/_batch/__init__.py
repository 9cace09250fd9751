"""Many games in one call: `simulate` and `survey`, here or on an executor, into arrays or a file."""

from pazienza._core import set_up_numpy

# The native batch calls take arrays as arguments, so they cannot do this themselves in time.
set_up_numpy()
