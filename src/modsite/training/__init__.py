"""The one training loop, cross-validation on top of it, and the search on top of that."""

from modsite.offline import keep_ray_on_loopback

keep_ray_on_loopback()
