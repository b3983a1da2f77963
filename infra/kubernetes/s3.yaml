apiVersion: apps/v1
kind: StatefulSet
metadata: {name: modsite-s3}
spec:
  serviceName: modsite-s3
  selector: {matchLabels: {app: modsite-s3}}
  template:
    metadata: {labels: {app: modsite-s3}}
    spec:
      automountServiceAccountToken: false
      securityContext:
        {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: seaweedfs
          image: docker.io/chrislusf/seaweedfs:4.18
          command: [weed]
          # Only the S3 port asks for keys, so the others stay on the pod's own loopback.
          args:
            - server
            - -dir=/data
            - -ip=127.0.0.1
            - -ip.bind=127.0.0.1
            - -master.telemetry=false
            - -master.volumeSizeLimitMB=1024
            - -volume.max=0
            - -s3
            - -s3.ip.bind=0.0.0.0
            - -s3.port.iceberg=0
          envFrom: [{secretRef: {name: modsite-s3}}]
          readinessProbe: {tcpSocket: {port: 8333}}
          resources: {requests: {cpu: 100m, memory: 512Mi}, limits: {memory: 2Gi}}
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          volumeMounts: [{name: data, mountPath: /data}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 50Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: modsite-s3}
spec:
  selector: {app: modsite-s3}
  ports: [{name: http, port: 8333}]
