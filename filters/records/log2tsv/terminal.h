/* What programs write for a terminal's sake: colours, cursor movements and window titles. */
#ifndef LOG2TSV_TERMINAL_H
#define LOG2TSV_TERMINAL_H

#include "common/base/buffer.h"

/*
 * A copy of whole lines in `scratch`, less escape sequences, carriage returns at their ends, and
 * the byte order marks that joining files leaves.
 */
struct text terminal_strip(struct text lines, struct buffer *scratch);

#endif
