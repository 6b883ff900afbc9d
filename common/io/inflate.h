/* zlib's and gzip's streams, for decoder.c: through ISA-L where it is present, else zlib. */
#ifndef COMMON_IO_INFLATE_H
#define COMMON_IO_INFLATE_H

#include "common/io/decoder.h"

struct inflater *inflater_new(bool is_gzip);
struct decoded inflater_step(struct inflater *inflater, struct text stored, char *to, size_t room);
void inflater_free(struct inflater *inflater);

#endif
