"""`make sweep`: every public call, command and request of the board, beside its nearest quicker relative."""
