"""A whole site: two servers that share PostgreSQL, Redis and a Dask cluster."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.rig.server import Server
from benchmarks.rig.services import Dask, Postgres, Redis


class Services(NamedTuple):
    postgres: Postgres
    redis: Redis
    dask: Dask


class Site(NamedTuple):
    servers: list[Server]
    services: Services | None = None


@contextmanager
def full_site(home: Path, settings: Mapping[str, str]) -> Iterator[Site]:
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(home / "redis"))
        postgres = stack.enter_context(Postgres())
        dask = stack.enter_context(Dask(home / "dask"))
        addresses = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "BLUFFR_CLUSTER": dask.address}
        servers = [Server(home, {**settings, **addresses}) for _ in range(2)]
        # Together, on an empty database, as a service manager would start them.
        for server in servers:
            stack.callback(server.kill)
            server.launch()
        for server in servers:
            server.wait_until_ready()
        yield Site(servers, Services(postgres, redis, dask))
