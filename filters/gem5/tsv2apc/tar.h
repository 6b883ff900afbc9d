/* Writing a ustar archive. Names are ours, and short. */
#ifndef TSV2APC_TAR_H
#define TSV2APC_TAR_H

#include "common/io/output.h"

void tar_add_folder(struct output *archive, const char *name);

/* Copies in all that was written to `spool`. */
void tar_add_file(struct output *archive, const char *name, struct output *spool);

void tar_end(struct output *archive);

#endif
