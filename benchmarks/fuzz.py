"""Fuzz one parser for a while: `python -m benchmarks.fuzz maps|cells|configs|records [MINUTES]`."""

import sys
import time

from hypothesis import HealthCheck, settings

_EXAMPLES_A_ROUND = 1000


def main(parser: str, minutes: str = "10") -> None:
    settings.register_profile(
        "long", max_examples=_EXAMPLES_A_ROUND, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    settings.load_profile("long")
    from tests.config import test_parsers_fuzz
    from tests.playtest import test_records_fuzz

    tests = vars(test_parsers_fuzz) | vars(test_records_fuzz)
    properties = [test for name, test in tests.items() if name.startswith(f"test_{parser}_")]
    if not properties:
        raise SystemExit(__doc__)
    rounds = 0
    while time.process_time() < float(minutes) * 60:
        properties[rounds % len(properties)]()
        rounds += 1
    print(f"{parser}: {rounds * _EXAMPLES_A_ROUND:,} examples in {minutes} minutes of CPU, with no failure")


if __name__ == "__main__":
    main(*sys.argv[1:])
