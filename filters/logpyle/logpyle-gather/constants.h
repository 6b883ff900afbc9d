/* The summary's table `constants`, where runalyzer looks from logpyle 2025.1 on. It holds pickles.
 */
#ifndef LOGPYLE_GATHER_CONSTANTS_H
#define LOGPYLE_GATHER_CONSTANTS_H

#include "filters/logpyle/log.h"
#include "filters/logpyle/logpyle-gather/writer.h"

/* The log's runs must be numbered. */
void constants_copy(const struct writer *writer, const struct log *log);

#endif
