window.BENCHMARK_DATA = {"r": [{"id": 1, "c": [{"a": 1, "a": 1}]}, {"c": null}], "e": {}}
