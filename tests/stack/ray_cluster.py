"""Two Ray nodes of one CPU each, until killed. Prints the address."""

import signal

from ray.cluster_utils import Cluster

small = {"num_cpus": 1, "object_store_memory": 1 << 28, "node_ip_address": "127.0.0.1"}
cluster = Cluster()
cluster.add_node(**small, include_dashboard=False, ray_client_server_port=10001)
cluster.add_node(**small)
print("ready at", cluster.address, flush=True)
signal.pause()
