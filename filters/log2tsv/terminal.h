/* What programs write for a terminal's sake: colours, cursor movements and window titles. */
#ifndef LOG2TSV_TERMINAL_H
#define LOG2TSV_TERMINAL_H

#include "common/base/buffer.h"

/* `line` without its escape sequences: the line itself if it has none, else in `scratch`. */
struct text terminal_strip(struct text line, struct buffer *scratch);

#endif
