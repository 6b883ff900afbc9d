/* Inflates a gzip source of any number of members; a large file, on a thread of its own. */
#ifndef COMMON_IO_GUNZIP_H
#define COMMON_IO_GUNZIP_H

#include "common/io/source.h"

/* Takes over the reading of `stored`, of which `first` has been read already. */
struct gunzip *gunzip_start(const struct source *stored, struct text first);

/* Like source_read(). When it returns 0 it has set `*end` and `*problem`. */
size_t gunzip_read(struct gunzip *gunzip, char *to, size_t size, enum source_end *end,
                   const char **problem);

void gunzip_free(struct gunzip *gunzip);

#endif
