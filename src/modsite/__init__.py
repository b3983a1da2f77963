"""Train, gate, register and run models that find RNA modification sites."""

from modsite.offline import stay_offline

__version__ = "0.1.0"

# Here, because these settings are read when MLflow, Ray, DVC and boto3 are first imported.
stay_offline()
