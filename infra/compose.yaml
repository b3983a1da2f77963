# MLflow on PostgreSQL, and an S3 server for its artifacts and for DVC. Both ask for credentials,
# and listen on loopback only. There are no defaults: `infra/make-secrets` writes infra/.env.
name: modsite

x-s3-keys: &s3-keys
  AWS_ACCESS_KEY_ID: ${AWS_ACCESS_KEY_ID:?run infra/make-secrets}
  AWS_SECRET_ACCESS_KEY: ${AWS_SECRET_ACCESS_KEY:?run infra/make-secrets}

services:
  postgres:
    image: docker.io/library/postgres:17.6
    restart: unless-stopped
    environment:
      POSTGRES_USER: mlflow
      POSTGRES_PASSWORD: ${PGPASSWORD:?run infra/make-secrets}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mlflow]
      interval: 3s

  s3:
    image: docker.io/chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only the S3 port asks for keys, so the others stay on the container's own loopback.
    command: >-
      server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false
      -master.volumeSizeLimitMB=1024 -volume.max=0 -s3 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0
    environment: *s3-keys
    volumes: [s3:/data]
    ports: ["127.0.0.1:8333:8333"]

  mlflow:
    image: modsite:0.1.0
    build: {context: .., dockerfile: infra/Dockerfile}
    restart: unless-stopped
    command: mlflow-server --host 0.0.0.0 --port 5000
    environment:
      <<: *s3-keys
      AWS_ENDPOINT_URL: http://s3:8333
      PGHOST: postgres
      PGPASSWORD: ${PGPASSWORD:?run infra/make-secrets}
      MLFLOW_AUTH_ADMIN_PASSWORD: ${MLFLOW_TRACKING_PASSWORD:?run infra/make-secrets}
      MLFLOW_FLASK_SERVER_SECRET_KEY: ${MLFLOW_FLASK_SERVER_SECRET_KEY:?run infra/make-secrets}
    depends_on:
      postgres: {condition: service_healthy}
      s3: {condition: service_started}
    ports: ["127.0.0.1:5000:5000"]

volumes:
  postgres:
  s3:
