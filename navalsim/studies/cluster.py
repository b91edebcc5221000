"""The workers of a Dask scheduler. Dask itself plays a job again if its worker is lost."""

import logging
import time
from typing import Any

from navalsim.errors import InputError
from navalsim.studies.playing import Job, Played, play_job, rules_version

CONNECT_SECONDS = 5
PATIENCE_SECONDS = 15  # how long a scheduler may have no workers


class ClusterWorkers:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError('--scheduler needs Dask: install it with pip install "navalsim[cluster]"') from None
        self._address, self._log = address, logging.getLogger("distributed")
        try:
            self._client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            cause = "" if isinstance(error, OSError) else f" ({error})"
            raise InputError(f"no Dask scheduler answers at {address}{cause}") from None
        # What goes wrong from here on is reported once, in plain words.
        self._level = self._log.level
        self._log.setLevel(logging.CRITICAL)
        self.slots, self._manned = 0, time.monotonic()
        try:
            while not self._count_workers():
                time.sleep(0.2)
            self._check_versions()
        except BaseException:
            self.close()
            raise

    def _count_workers(self) -> int:
        try:
            threads: int = sum(self._client.nthreads().values())
        except Exception as error:
            raise self._failure(error) from None
        if threads:
            self.slots, self._manned = threads, time.monotonic()
        elif time.monotonic() > self._manned + PATIENCE_SECONDS:
            raise InputError(f"the scheduler at {self._address} has no workers: start some with `dask worker`")
        return threads

    def _check_versions(self) -> None:
        """A worker that joins later is checked by each job."""
        for worker, version in self._client.run(rules_version, on_error="return").items():
            if version != rules_version() and not isinstance(version, OSError):
                has = f"has navalsim {version}" if isinstance(version, str) else f"cannot load navalsim ({version})"
                raise InputError(f"the worker {worker} {has}, and this study needs {rules_version()}")

    def _failure(self, error: BaseException) -> InputError:
        if self._client.status != "running" or isinstance(error, OSError):
            return InputError(f"lost the scheduler at {self._address}")
        return InputError(f"the cluster at {self._address} failed: {type(error).__name__}: {error}")

    def submit(self, job: Job) -> Any:
        try:
            return self._client.submit(play_job, job, pure=False)
        except Exception as error:
            raise self._failure(error) from None

    def result(self, ticket: Any) -> Played:
        while True:
            self._count_workers()
            try:
                played: Played = ticket.result(timeout=1)
            except TimeoutError:
                continue
            except InputError:
                raise
            except Exception as error:
                raise self._failure(error) from None
            return played

    def close(self) -> None:
        try:
            self._client.close(timeout=1)
        except TimeoutError:
            pass
        finally:
            self._log.setLevel(self._level)
