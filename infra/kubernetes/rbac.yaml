# The account that the pipeline's pods run as: `modsite submit --service-account modsite-pipeline`.
apiVersion: v1
kind: ServiceAccount
metadata: {name: modsite-pipeline}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: modsite-pipeline}
rules:
  # Argo's executor reports each task's result.
  - apiGroups: [argoproj.io]
    resources: [workflowtaskresults]
    verbs: [create, patch]
  # Kubeflow's launcher finds its artifact store.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [kfp-launcher]
    verbs: [get]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [mlpipeline-minio-artifact]
    verbs: [get]
  # The deploy step applies an InferenceService, and watches its pods become ready.
  - apiGroups: [serving.kserve.io]
    resources: [inferenceservices]
    verbs: [get, create, patch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: modsite-pipeline}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: modsite-pipeline}
subjects: [{kind: ServiceAccount, name: modsite-pipeline}]
