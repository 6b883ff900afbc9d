/* The processes, threads and context switches of a capture, numbered as gem5's script does it. */
#ifndef TSV2APC_PROCESSES_H
#define TSV2APC_PROCESSES_H

#include "filters/gem5/run_timeline.h"

/* Writes their names, then the switches of each CPU in turn. Nothing if there are only counters. */
void processes_write(const struct run_timeline *run, struct output *output, bool verbose);

/* The thread that the pictures of the screen belong to. */
int32_t processes_screen_owner(const struct switches *switches);

#endif
