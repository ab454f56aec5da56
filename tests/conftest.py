from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Hypothesis also draws constants from whichever of our modules are loaded, so that a test's examples
# would depend on the tests that ran before it.
providers._get_local_constants = lambda: providers._local_constants
