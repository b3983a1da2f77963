"""What all components share."""

from functools import partial

from kfp import dsl

from modsite import __version__

IMAGE = f"modsite:{__version__}"

component = partial(
    dsl.component, base_image=IMAGE, install_kfp_package=False, artifact_previews=False
)
