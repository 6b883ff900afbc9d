# Made-up nightly records of one case.
run_date: 2024-04-29 06:00
run_host: birch
cl_device: <pyopencl.Device 'Example GPU' at 0x1000>
time_startup: 31.2
time_first_step: 119.4
time_first_10: 126.61
time_second_10: 7.98
max_python_mem_usage: 2081.5
max_gpu_mem_usage: 7020.5
---
run_date: 2024-04-30 06:00
run_host: birch
cl_device: <pyopencl.Device 'Example GPU' at 0x1000>
time_startup: 30.8
time_first_step: 122.3
time_first_10: 129.47
time_second_10: 8.04
max_python_mem_usage: 2082.0
max_gpu_mem_usage: 7020.5
---
run_date: 2024-05-01 06:00
run_host: birch
