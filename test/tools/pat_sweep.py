"""Write a sweep of made-up pat_report -O hwpc reports: pat_sweep.py CONFIGURATIONS FOLDER.

Each configuration gets five reports of about the size of a real one. FOLDER/samples.tsv is what
tsvsets should make of them.
"""
import os
import random
import sys

SETS = {
    "A": ["PAPI_TOT_CYC", "PAPI_TOT_INS", "PAPI_BR_INS", "PAPI_BR_MSP", "PAPI_BR_TKN"],
    "B": ["PAPI_TOT_CYC", "PAPI_L1_DCM", "PAPI_L1_DCA", "PAPI_TLB_DM", "PAPI_TLB_IM"],
    "C": ["PAPI_TOT_CYC", "PAPI_L2_DCM", "PAPI_L2_DCH", "PAPI_L2_ICM", "PAPI_L2_ICH"],
    "D": ["PAPI_FP_OPS", "PAPI_FP_INS", "PAPI_FML_INS", "PAPI_FAD_INS", "PAPI_FDV_INS"],
    "E": ["CORE_TO_L2_CACHEABLE_REQUEST_ACCESS_STATUS:LS_RD_BLK_C", "L2_PREFETCH_HIT_L2",
          "L2_PREFETCH_HIT_L3", "REQUESTS_TO_L2_GROUP1:L2_HW_PF", "PM_ENERGY:NODE"],
}
COUNTERS = list(dict.fromkeys(name for names in SETS.values() for name in names))

HEADER = """CrayPat/X:  Version 23.09.0 Revision 000000000  08/01/23 12:00:00

Number of PEs (MPI ranks):   1,024

Numbers of PEs per Node:       128  PEs on each of  8  Nodes

Numbers of Threads per PE:       1

Execution start time:  Mon Mar  4 09:00:00 2024

System name and speed:  nid000001  2.450 GHz (nominal)

Current path to data file:
  /scratch/sweep/app+pat+1234-56s   (RTS, 8 data files)

Notes for table 1:

""" + "  A line of notes, which says how the numbers of the table came about.\n" * 12 + """
Table 1:  Program HW Performance Counter Data

PE=HIDE

""" + "=" * 78 + "\n  Total\n" + "-" * 78 + "\n"

TRAILER = ("=" * 78 + "\n\n" + "=" * 24 + "  Additional details  " + "=" * 24 + "\n\n"
           + "    A line of general notes, which are the same in every report.\n" * 30
           + "\nRuntime environment variables:\n"
           + "".join(f"  CRAY_LIBRARY{i}_ROOT=/opt/cray/pe/library{i}/23.09.0\n" for i in range(70))
           + "  PAT_RT_PERFCTR={}\n\nHardware performance counter events:\n"
           + "   AN_EVENT   A line that says what the event counts, at some length\n" * 8)


def metric_line(name, count, time, unit):
    start = ""
    if len(name) > 30:
        group, name = name.split(":")
        start, name = f"  {group}:\n", "  " + name
    return f"{start}  {name:<30}{count / time / 1e9:>9.3f}G/sec{count:>22,} {unit}\n"


def write_report(path, time, counts):
    with open(path, "w") as file:
        file.write(f"{HEADER}  {'Thread Time':<44}{time:>22,.6f} secs\n")
        file.writelines(metric_line(name, count, time, "ops") for name, count in counts.items())
        file.writelines(metric_line(f"Cache Lines of kind {i}", count // 3, time, "lines")
                        for i, count in enumerate(counts.values()))
        file.write(TRAILER.format(",".join(counts)))


def main():
    chance = random.Random(1)
    configurations, folder = int(sys.argv[1]), sys.argv[2]
    with open(os.path.join(folder, "samples.tsv"), "w") as samples:
        print("config", "set", "Thread Time", *COUNTERS, sep="\t", file=samples)
        for number in range(configurations):
            config = f"app_c{number:05}"
            os.mkdir(os.path.join(folder, config))
            for name, counters in SETS.items():
                time = chance.uniform(1, 3000)
                counts = {counter: chance.randrange(10**13) for counter in counters}
                write_report(os.path.join(folder, config, f"exp_{name}.txt"), time, counts)
                print(config, name, f"{time:.6f}", *(counts.get(c, "") for c in COUNTERS),
                      sep="\t", file=samples)


main()
