apiVersion: apps/v1
kind: Deployment
metadata: {name: modsite-mlflow}
spec:
  selector: {matchLabels: {app: modsite-mlflow}}
  template:
    metadata: {labels: {app: modsite-mlflow}}
    spec:
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: mlflow
          image: modsite
          command: [mlflow-server, --host, 0.0.0.0, --port, "5000"]
          # MLflow refuses a Host header that it has not been told of.
          args: [--allowed-hosts, "modsite-mlflow:5000,modsite-mlflow.*,localhost:*,127.0.0.1:*"]
          envFrom: [{secretRef: {name: modsite-s3}}, {secretRef: {name: modsite-database}}]
          env:
            - {name: PGHOST, value: modsite-postgres}
            - name: MLFLOW_AUTH_ADMIN_PASSWORD
              valueFrom: {secretKeyRef: {name: modsite-mlflow, key: MLFLOW_TRACKING_PASSWORD}}
            - name: MLFLOW_READER_PASSWORD
              valueFrom:
                secretKeyRef: {name: modsite-mlflow-reader, key: MLFLOW_TRACKING_PASSWORD}
          readinessProbe: {httpGet: {path: /health, port: 5000}}
          resources: {requests: {cpu: 250m, memory: 1Gi}, limits: {memory: 2Gi}}
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
---
apiVersion: v1
kind: Service
metadata: {name: modsite-mlflow}
spec:
  selector: {app: modsite-mlflow}
  ports: [{name: http, port: 5000}]
