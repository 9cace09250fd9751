"""What every part of the package uses: checks, limits, seeds, files and progress."""
