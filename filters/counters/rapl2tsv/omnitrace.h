/* The settings with which omnitrace records this machine's energy. */
#ifndef RAPL2TSV_OMNITRACE_H
#define RAPL2TSV_OMNITRACE_H

#include "common/base/buffer.h"

/* Appends a configuration file. A machine with no power PMU ends the program. */
void omnitrace_configure(const char *sysfs, struct buffer *config);

#endif
