"""What a running job works with."""

import os
from contextlib import suppress
from pathlib import Path

from redis import RedisError
from rq import get_current_job

from engine.record.signatures import Signer
from service.errors import CannotHost
from service.hosting.folder import DataFolder
from service.settings import Settings
from service.store import Store
from service.wiring import KeylessService, Service


def keyless_service() -> KeylessService:
    """On the connection of the worker that runs this job."""
    job = get_current_job()
    assert job is not None, "only a worker runs jobs"
    return KeylessService(Store(job.connection), Settings.read(os.environ))


def service() -> Service:
    """For a job that writes to a log, and so needs the signing key."""
    reading = keyless_service()
    return Service(reading.store, _signer(), reading.settings)


def signer_with(key: str) -> Signer | None:
    """A worker that lacks the key can still print, unsigned."""
    with suppress(KeyError, CannotHost):
        if (signer := _signer()).key == key:
            return signer
    return None


def _signer() -> Signer:
    return DataFolder(Path(os.environ["HEXLOG_DATA"])).stored_signer()


def progress(stage: str, share: float) -> None:
    """Tell whoever asked for this job how far it has come."""
    job, told = get_current_job(), [stage, int(share * 100)]
    if job and job.meta.get("progress") != told:
        job.meta["progress"] = told
        with suppress(RedisError):  # The job may well outlast the outage.
            job.save_meta()  # type: ignore[no-untyped-call]
