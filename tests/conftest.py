"""Property tests try the same examples on every run, and many more when ELC_SOAK=1."""

import os

from hypothesis import HealthCheck, settings

settings.register_profile(
    "everylastcity",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=1000 if os.environ.get("ELC_SOAK") == "1" else 50,
    print_blob=True,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("everylastcity")
