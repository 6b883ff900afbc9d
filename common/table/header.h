/* Lines under a header that are not rows, unless --strict says that every line is. */
#ifndef COMMON_TABLE_HEADER_H
#define COMMON_TABLE_HEADER_H

#include "common/base/dictionary.h"

enum row_kind {
	ROW_OF_DATA,
	ROW_EMPTY,             /* no cell is filled */
	ROW_OF_NAMES,          /* the header again, as where files were joined with cat */
	ROW_OF_SHUFFLED_NAMES, /* each of its names once, in another order */
};

enum row_kind header_classify(const struct dictionary *names, struct text line);

/* The bytes that the cells of such a line may start with. Any other byte shows a row at once. */
struct suspects {
	bool starts[256];
};
struct suspects header_suspects(const struct dictionary *names);

#endif
