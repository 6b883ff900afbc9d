/*
 * A file of YAML documents that grows, whole or not at all: a longer file takes its place. Commands
 * that add to one at the same time take turns.
 */
#ifndef TSV2YAML_HISTORY_H
#define TSV2YAML_HISTORY_H

#include "common/io/output.h"

/* An output that starts with the history so far. Close it, and then call staging_commit(). */
struct output history_extend(const char *path);

#endif
