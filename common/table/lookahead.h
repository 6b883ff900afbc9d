/* The records at the start of an input, cut at some separator, and seen without being taken. */
#ifndef COMMON_TABLE_LOOKAHEAD_H
#define COMMON_TABLE_LOOKAHEAD_H

#include "common/io/input.h"

/* The shape of a line, or of a CSV record of several. */
struct record {
	size_t lines_above; /* since the place where the lookahead began */
	size_t end;         /* in bytes from the input's position */
	size_t width, filled, last_filled;
	bool has_number;         /* NA counts as one */
	bool is_quoted;          /* every cell is in quotes */
	bool is_name_and_number; /* it has two cells, and the second is a number */
};

struct lookahead {
	struct input *input;
	char separator; /* 0 for tabs with no quoting */
	struct record record;
	struct buffer cells; /* the record's, between tabs */
	size_t lines;
};

/* Begins `ahead` bytes from the input's position. Until it is used, it may be copied. */
static inline struct lookahead lookahead_at(struct input *input, char separator, size_t ahead)
{
	return (struct lookahead){input, separator, .record.end = ahead};
}

/* Moves to the next record with a filled cell. False at the end, or after a thousand lines. */
bool lookahead_next(struct lookahead *lookahead);

/* `record` stays valid. */
void lookahead_free(struct lookahead *lookahead);

#endif
