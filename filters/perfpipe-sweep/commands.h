/* Running the extractor and tsvagg. */
#ifndef PERFPIPE_SWEEP_COMMANDS_H
#define PERFPIPE_SWEEP_COMMANDS_H

#include "common/base/options.h"

/* Lets children find the commands beside this one, after those on the user's PATH. */
void commands_extend_path(void);

/*
 * Runs a command with no input and with `output` as its standard output. The result is its exit
 * status, or as in a shell 128 plus the signal that ended it.
 */
int commands_run(struct strings command, int output);

/* Runs `tsvagg QUERY ARGUMENT...`, with the query cut into words as a shell would. */
bool commands_tsvagg(const char *query, struct strings arguments, int output);

#endif
