/* Just enough of the shell's grammar to find the stages of EXTRACT and REDUCE. */
#ifndef PERFPIPE_SWEEP_SHELL_H
#define PERFPIPE_SWEEP_SHELL_H

#include "common/base/text.h"

/* The first of `bytes` that is outside quotes, brackets and comments, or NULL. */
const char *shell_find(const char *script, const char *bytes);

/* Whether it uses $1, $@ or $* outside single quotes. */
bool shell_uses_operands(const char *script);

/* Takes the next word off `*script`, with its quotes. It is empty at the end. */
struct text shell_take_word(const char **script);

/* The word after the last -o, --output or > of the last stage. It is empty if there is none. */
struct text shell_output_word(const char *pipeline);

#endif
