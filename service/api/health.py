"""The service's health, for people and for Prometheus."""

from collections.abc import Iterator

from flask import Response
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector
from redis import RedisError

from service.api.routing import Routes, reply, service
from service.errors import Unavailable
from service.store.health import Health, check_writable, health

routes = Routes("health", __name__)

_OF_A_QUEUE = (
    (GaugeMetricFamily, "workers", "Live workers that serve the queue."),
    (GaugeMetricFamily, "queued", "Jobs that wait in the queue."),
    (GaugeMetricFamily, "lag_seconds", "How long the oldest of them has waited."),
    (GaugeMetricFamily, "failing", "Due work whose last try failed."),
    (CounterMetricFamily, "failures", "Tries of jobs that have failed."),
)


@routes.get("/healthz")
@routes.answers(200, Health)
def show_health() -> Response:
    """200 while Redis takes writes. Moves are accepted even when the status is degraded."""
    check_writable(service().store.redis)
    return reply(health(service().store))


@routes.get("/metrics")
@routes.answers(200, "text/plain")
def metrics() -> Response:
    """What /healthz tells, in Prometheus's format. It answers even if Redis does not."""
    return Response(generate_latest(_Metrics()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Metrics(Collector):
    def collect(self) -> Iterator[Metric]:
        store, found, writable = service().store, None, False
        try:
            found = health(store)
            check_writable(store.redis)
            writable = True
        except (RedisError, Unavailable):
            pass
        healthy = writable and found is not None and found.status == "ok"
        yield GaugeMetricFamily("hexlog_healthy", "Whether /healthz says ok.", healthy)
        yield GaugeMetricFamily("hexlog_store_up", "Whether Redis can be read.", found is not None)
        yield GaugeMetricFamily("hexlog_store_writable", "Whether Redis takes writes.", writable)
        if found is None:
            return
        yield GaugeMetricFamily("hexlog_workers", "Live workers.", found.workers)
        yield GaugeMetricFamily("hexlog_overdue", "Due work not yet queued.", found.overdue)
        yield GaugeMetricFamily("hexlog_lag_seconds", "The longest wait.", found.lag_seconds)
        for kind, field, meaning in _OF_A_QUEUE:
            family = kind(f"hexlog_queue_{field}", meaning, labels=["queue"])
            for name, queue in found.queues.items():
                family.add_metric([name], getattr(queue, field))
            yield family
