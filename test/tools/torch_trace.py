"""usage: torch_trace.py STEPS [--brief]: a made-up trace of PyTorch's profiler, 41 kB a step.

Operators nest, each leaf launches a kernel, and the events come kind by kind, not in time order.
With --brief there is one layer, and events have a line each.
"""
import random
import sys

GEMM = "ampere_sgemm_128x64_nn"
ELEMENTWISE = ("void at::native::vectorized_elementwise_kernel<4, at::native::%s<float>, "
               "at::detail::Array<char*, 2> >"
               "(int, at::native::%s<float>, at::detail::Array<char*, 2>)")
OPERATORS = [("aten::linear", "aten::addmm", GEMM, 90),
             ("aten::relu", "aten::clamp_min", ELEMENTWISE % ("Clamp", "Clamp"), 12),
             ("aten::dropout", "aten::mul", ELEMENTWISE % ("Multiply", "Multiply"), 15)]
PID = 4242
steps, is_brief = int(sys.argv[1]), "--brief" in sys.argv
BREAK = " " if is_brief else "\n    "


def span(category, name, pid, tid, start, end, arguments):
    """Times are in nanoseconds."""
    return (f'  {{{BREAK}"ph": "X", "cat": "{category}", "name": "{name}", '
            f'"pid": {pid}, "tid": {tid},'
            f'{BREAK}"ts": {start // 1000}.{start % 1000:03}, "dur": {(end - start) / 1000:.3f},'
            f'{BREAK}"args": {{{BREAK}{arguments}{BREAK}}}{BREAK}}},\n')


def arrow(phase, number, pid, tid, time):
    return (f'  {{{BREAK}"ph": "{phase}", "id": {number}, "pid": {pid}, "tid": {tid}, '
            f'"ts": {time // 1000}.{time % 1000:03}, "cat": "ac2g", "name": "ac2g"{BREAK}}},\n')


def write_step(step, now):
    host, device, first, free = [], [], now, now
    for number, (outer, inner, kernel, cost) in enumerate(OPERATORS * (1 if is_brief else 10)):
        number += 100 * step
        shapes = f'"External id": {number}, "Input type": ["float"], "Input Dims": [[64, 1024]]'
        end = now + random.randint(20000, 30000)
        host += [span("cpu_op", outer, PID, PID, now + 1000, end, shapes),
                 span("cpu_op", inner, PID, PID, now + 4000, end - 2000, shapes)]
        start = max(free, end) + 1000
        free = start + random.randint(950, 1050) * cost
        device += [span("kernel", kernel, 0, 7, start, free,
                        f'"External id": {number}, "device": 0, "context": 1, "stream": 7, '
                        f'"correlation": {number}, "registers per thread": 32, '
                        '"grid": [64, 1, 1], "block": [128, 1, 1]'),
                   arrow("f", number, 0, 7, start),
                   span("cuda_runtime", "cudaLaunchKernel", PID, PID, now + 9000, end - 4000,
                        f'"External id": {number}, "cbid": 211, "correlation": {number}'),
                   arrow("s", number, PID, PID, now + 9000)]
        now = end
    copy = span("gpu_memcpy", "Memcpy DtoH (Device -> Pageable)", 0, 7, free + 1000, free + 3500,
                '"device": 0, "context": 1, "stream": 7, "bytes": 4096')
    whole = span("user_annotation", f"ProfilerStep#{step}", PID, PID, first, now + 5000, "")
    sys.stdout.write("".join([whole] + host + device + [copy]))
    return free + 10000


random.seed(1)
print('{\n  "schemaVersion": 1,\n  "distributedInfo": {"rank": 0},\n  "traceEvents": [')
clock = 4203669603000000
for step in range(1, steps + 1):
    clock = write_step(step, clock)
print(",\n".join(
    f'  {{"ph": "M", "name": "{kind}", "pid": {pid}, "tid": {tid}, "args": {{"{key}": "{name}"}}}}'
    for kind, pid, tid, key, name in [("process_name", PID, 0, "name", "python3"),
                                      ("process_labels", PID, 0, "labels", "CPU"),
                                      ("thread_name", PID, PID, "name", "main"),
                                      ("process_name", 0, 0, "name", "python3"),
                                      ("process_labels", 0, 0, "labels", "GPU 0"),
                                      ("thread_name", 0, 7, "name", "stream 7 ")]))
print('  ],\n  "displayTimeUnit": "ms",\n  "baseTimeNanoseconds": 1767225600000000000\n}')
