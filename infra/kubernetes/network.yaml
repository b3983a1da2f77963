# Nothing here has an Ingress, and each server takes connections from this namespace alone.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: modsite-postgres}
spec:
  podSelector: {matchLabels: {app: modsite-postgres}}
  ingress:
    - from: [{podSelector: {matchLabels: {app: modsite-mlflow}}}]
      ports: [{port: 5432}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: modsite-servers}
spec:
  podSelector:
    matchExpressions: [{key: app, operator: In, values: [modsite-mlflow, modsite-s3, modsite-ray]}]
  ingress:
    - from: [{podSelector: {}}]
      ports: [{port: 5000}, {port: 8333}, {port: 10001}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: modsite-ray}
spec:
  podSelector: {matchLabels: {app: modsite-ray}}
  ingress:
    - from: [{podSelector: {matchLabels: {app: modsite-ray}}}]
