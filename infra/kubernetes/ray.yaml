# Needs the KubeRay operator. The search reaches it at ray://modsite-ray-head-svc:10001.
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: modsite-ray}
spec:
  rayVersion: 2.61.0
  headGroupSpec:
    serviceType: ClusterIP
    rayStartParams: {num-cpus: "0"}
    template:
      metadata: {labels: {app: modsite-ray, sidecar.istio.io/inject: "false"}}
      spec:
        automountServiceAccountToken: false
        securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
        containers:
          - name: head
            image: modsite
            # Ray's client server forks for each client, and gRPC's fork handlers can crash that.
            env: [{name: GRPC_ENABLE_FORK_SUPPORT, value: "0"}]
            envFrom: [{secretRef: {name: modsite-ray}}]
            resources: {requests: {cpu: "1", memory: 4Gi}, limits: {cpu: "4", memory: 16Gi}}
            securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 2
      minReplicas: 0
      maxReplicas: 8
      rayStartParams: {}
      template:
        metadata: {labels: {app: modsite-ray, sidecar.istio.io/inject: "false"}}
        spec:
          automountServiceAccountToken: false
          securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
          nodeSelector: {nvidia.com/gpu.present: "true"}
          tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
          containers:
            - name: worker
              image: modsite-cuda
              envFrom: [{secretRef: {name: modsite-ray}}]
              resources: {limits: {cpu: "4", memory: 16Gi, nvidia.com/gpu: 1}}
              securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
