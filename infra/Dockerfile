# One image for the pipeline's steps, Ray, MLflow's server and `modsite serve`.
#   CPU:   docker build -f infra/Dockerfile -t modsite:0.1.0 .
#   CUDA:  docker build -f infra/Dockerfile -t modsite:0.1.0-cuda --build-arg TORCH_FROM= .
# PyPI's torch brings its own CUDA libraries, so the two builds share a base.
ARG BASE=docker.io/library/python:3.11.13-slim-bookworm
FROM ${BASE}

ARG TORCH_FROM="--index-url https://download.pytorch.org/whl/cpu"
ENV PATH=/opt/venv/bin:$PATH UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1 VIRTUAL_ENV=/opt/venv

COPY pyproject.toml requirements.txt /tmp/modsite/
# KubeRay's probes call wget.
RUN apt-get update && apt-get install --yes --no-install-recommends git wget libgomp1 \
 && rm -rf /var/lib/apt/lists/* \
 && python3 -m venv /opt/venv && pip install --no-cache-dir uv==0.14.0 \
 && uv pip install ${TORCH_FROM} torch==2.13.0 \
 && uv pip install --requirements /tmp/modsite/pyproject.toml --extra cluster \
    --constraints /tmp/modsite/requirements.txt

COPY README.md LICENSE /tmp/modsite/
COPY src /tmp/modsite/src
COPY infra/mlflow-server /usr/local/bin/
# Without a cluster configuration at home, Ray asks cloud metadata services where it is running.
RUN uv pip install --no-deps /tmp/modsite && rm -rf /tmp/modsite \
 && useradd --create-home --uid 10001 modsite \
 && echo '{}' > /home/modsite/ray_bootstrap_config.yaml

# modsite sets these for itself; `ray start` and `mlflow server` need them too.
ENV AWS_EC2_METADATA_DISABLED=true DO_NOT_TRACK=1 MLFLOW_DISABLE_TELEMETRY=true \
    MLFLOW_MODEL_CATALOG_URI= RAY_USAGE_STATS_ENABLED=0 HOME=/home/modsite
USER 10001
WORKDIR /home/modsite
CMD ["modsite", "--help"]
