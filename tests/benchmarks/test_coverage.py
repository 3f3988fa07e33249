from tests.benchmarks.cases import CASES
from tests.benchmarks.coverage import entries


async def test_the_benchmark_times_every_command_autocomplete_and_press(tmp_path):
    assert {case.entry for case in CASES} == await entries(tmp_path)
