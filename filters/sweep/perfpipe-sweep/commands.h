/* Running other programs. Each result is an exit status, or 128 plus the signal that ended it. */
#ifndef PERFPIPE_SWEEP_COMMANDS_H
#define PERFPIPE_SWEEP_COMMANDS_H

#include "common/base/options.h"

/*
 * Puts this program's folder on the PATH, ahead of any other that has tsvagg or a command of ours
 * that the scripts name. The user's other commands keep their places.
 */
void commands_prefer_ours(const char *const *scripts, size_t count);

/* Whether `word` names a file in this program's folder, with a path or without. */
bool commands_is_ours(struct text word);

/* Runs a command with no input and with `output` as its standard output. */
int commands_run(struct strings command, int output);

/*
 * Runs a shell script. The operands are its $1 and so on, and never its text. If it ends in a
 * pipeline, any stage can fail it.
 */
int commands_script(const char *script, struct strings operands, int output);

#endif
