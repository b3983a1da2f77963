"""What each task's pod is given: image, resources, secrets, retries and caching."""

from dataclasses import dataclass
from typing import Literal

from kfp import kubernetes
from kfp.dsl import PipelineTask

from components.base import IMAGE

Secret = Literal["s3", "mlflow", "ray", "git"]

_GPU = "nvidia.com/gpu"
_KEYS: dict[Secret, tuple[str, ...]] = {
    "s3": ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_ENDPOINT_URL"),
    "mlflow": ("MLFLOW_TRACKING_USERNAME", "MLFLOW_TRACKING_PASSWORD"),
    "ray": ("RAY_AUTH_MODE", "RAY_AUTH_TOKEN"),
    "git": ("GIT_USERNAME", "GIT_PASSWORD"),
}
_OPTIONAL = ("git",)


@dataclass(frozen=True)
class Pods:
    image: str = IMAGE
    gpus: int = 1
    gpu_nodes: str = "nvidia.com/gpu.present=true"
    memory: str = "8Gi"

    def __call__(
        self, task: PipelineTask, *secrets: Secret, cached: bool = False, gpu: bool = False
    ) -> PipelineTask:
        """Every step writes its output whole and is safe to repeat, so all may be retried."""
        task.set_container_image(self.image).set_caching_options(cached)
        task.set_cpu_request("1").set_memory_request("2Gi").set_memory_limit(self.memory)
        task.set_retry(2, backoff_duration="5s", backoff_factor=4)
        for secret in secrets:
            variables = {key: key for key in _KEYS[secret]}
            kubernetes.use_secret_as_env(task, f"modsite-{secret}", variables, secret in _OPTIONAL)
        if gpu and self.gpus:
            task.set_accelerator_type(_GPU).set_accelerator_limit(self.gpus)
            kubernetes.add_node_selector(task, *self.gpu_nodes.split("=", 1))
            kubernetes.add_toleration(task, _GPU, "Exists", effect="NoSchedule")
        return task
