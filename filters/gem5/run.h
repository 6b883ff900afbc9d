/* The config of the run that an extractor is reading. */
#ifndef FILTERS_GEM5_RUN_H
#define FILTERS_GEM5_RUN_H

#include "common/extract/extract.h"
#include "filters/gem5/config.h"

/* For an extractor's `beside`. */
extern const char *const run_config_names[];

/* Whether a path has a name such as stats.txt, stats.txt.gz or mcf.stats.txt. */
bool run_is_stats(const char *path);

/*
 * Reads the config.ini beside the job's input, or else the config.json. For NAMEstats.txt, a
 * NAMEconfig.ini comes first. Call it before reading the input, which any failure is put on.
 */
bool run_read_config(struct extraction *job, struct config *config);

#endif
