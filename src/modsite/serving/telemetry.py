"""The server's Prometheus metrics and JSON log. Neither is given anything from a request's body."""

import sys

import structlog
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Telemetry:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.requests = Counter(
            "modsite_requests", "Requests answered", ["route", "status"], registry=self.registry
        )
        self.seconds = Histogram(
            "modsite_request_seconds", "Time to answer", ["route"], registry=self.registry
        )
        self.serving = Gauge(
            "modsite_model_info", "Models in service", ["target", "version"], registry=self.registry
        )
        self.failures = Counter(
            "modsite_load_failures", "Champions refused", ["target"], registry=self.registry
        )
        self.registry_up = Gauge(
            "modsite_registry_up", "0 if the last look at MLflow failed", registry=self.registry
        )
        self.registry_up.set(1)
        self.log = structlog.wrap_logger(
            structlog.WriteLogger(sys.stderr),
            wrapper_class=structlog.make_filtering_bound_logger("info"),
            processors=[
                structlog.processors.add_log_level,
                structlog.processors.TimeStamper(fmt="iso"),
                structlog.processors.JSONRenderer(),
            ],
        ).bind()
