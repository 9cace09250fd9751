"""The `pazienza` command, also run as `python -m pazienza`."""

import sys


def main() -> None:
    """Run the command line and exit with its status."""
    try:
        from pazienza._cli.app import app
        from pazienza._cli.streams import guarded_output

        with guarded_output():
            app(prog_name="pazienza")
    except KeyboardInterrupt:  # While the command line was still loading.
        sys.exit(130)


if __name__ == "__main__":
    main()
