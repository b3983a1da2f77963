apiVersion: apps/v1
kind: StatefulSet
metadata: {name: modsite-postgres}
spec:
  serviceName: modsite-postgres
  selector: {matchLabels: {app: modsite-postgres}}
  template:
    metadata: {labels: {app: modsite-postgres}}
    spec:
      automountServiceAccountToken: false
      securityContext:
        {runAsNonRoot: true, runAsUser: 999, fsGroup: 999, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: postgres
          image: docker.io/library/postgres:17.6
          env:
            - {name: POSTGRES_USER, value: mlflow}
            - {name: PGDATA, value: /data/postgres}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: modsite-database, key: PGPASSWORD}}
          readinessProbe: {exec: {command: [pg_isready, --host, 127.0.0.1, --username, mlflow]}}
          resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 1Gi}}
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          volumeMounts: [{name: data, mountPath: /data}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: modsite-postgres}
spec:
  selector: {app: modsite-postgres}
  ports: [{name: tcp-postgres, port: 5432}]
