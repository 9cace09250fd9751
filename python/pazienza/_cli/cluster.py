"""Connecting to a Dask cluster, for `--scheduler`."""

import asyncio
import logging
import pkgutil
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import ExitStack, contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

from pazienza._base.errors import escaped, quoted
from pazienza._cli.output import note
from pazienza._core import ParseError, PazienzaError

_SECONDS_TO_CONNECT = 5


@contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise PazienzaError("--scheduler needs Dask: install pazienza with its [dask] extra") from None
    try:
        distributed.comm.get_address_host_port(address)
    except ValueError:
        raise ParseError(f"cannot read --scheduler {quoted(address)}: write tcp://HOST:PORT") from None

    with ExitStack() as stack:
        # Dask logs tracebacks for faults that also reach us as errors.
        logging.disable()
        stack.callback(logging.disable, logging.NOTSET)
        try:
            asyncio.run(_greet(distributed, address))
            client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except OSError as error:
            cause = str(error) or f"nothing came within {_SECONDS_TO_CONNECT} s"
            raise PazienzaError(f"no Dask scheduler answers at {address!r}: {cause}") from None
        stack.enter_context(client)
        _require_package(client)
        if not client.nthreads():
            note(f"Waiting for a worker to join {address}.")
        try:
            yield client.get_executor(pure=False)
        except CancelledError:
            raise PazienzaError(
                f"the Dask scheduler at {address!r} went away or cancelled the work"
            ) from None


def _require_package(client: Any) -> None:  # noqa: ANN401 - Dask is optional
    """Check that the cluster has pazienza. Without it, Dask gives an obscure error and its workers die."""
    probe = pkgutil.resolve_name, "pazienza:__version__"
    advice = "cannot import pazienza: install it for the scheduler and for every worker"
    try:
        client.run_on_scheduler(*probe)
    except ImportError:
        raise PazienzaError(f"the Dask scheduler {advice}") from None
    for address, answer in client.run(*probe, on_error="return").items():
        if isinstance(answer, ImportError):
            raise PazienzaError(f"the Dask worker at {escaped(address)} {advice}")


async def _greet(distributed: ModuleType, address: str) -> None:
    """A `Client` would wait for ever on a port that accepts and stays silent, such as the dashboard's."""
    security = distributed.Security().get_connection_args("client")
    async with asyncio.timeout(_SECONDS_TO_CONNECT):
        connection = await distributed.comm.connect(address, **security)
        await connection.close()
