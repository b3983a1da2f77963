apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

# The namespace that the pipeline's pods run in: your profile's, in multi-user Kubeflow.
namespace: kubeflow

images:
  - {name: modsite, newName: modsite, newTag: 0.1.0}
  - {name: modsite-cuda, newName: modsite, newTag: 0.1.0-cuda}

resources:
  - postgres.yaml
  - s3.yaml
  - mlflow.yaml
  - ray.yaml
  - rbac.yaml
  - network.yaml

# The pipeline names these Secrets, so their names must not change. `../make-secrets` fills them.
generatorOptions: {disableNameSuffixHash: true}
secretGenerator:
  - {name: modsite-s3, envs: [secrets/s3.env], literals: ["AWS_ENDPOINT_URL=http://modsite-s3:8333"]}
  - {name: modsite-database, envs: [secrets/database.env]}
  - {name: modsite-mlflow, envs: [secrets/mlflow.env]}
  - {name: modsite-mlflow-reader, envs: [secrets/mlflow-reader.env]}
  - {name: modsite-ray, envs: [secrets/ray.env]}
  - {name: modsite-serving, envs: [secrets/serving.env]}
