/*
 * A metric's two files. N.index lists the rows that are stored, and N.data has a value for every
 * location in each of them, plain or with a zlib stream for each row.
 */
#ifndef CUBE2TSV_ROWS_H
#define CUBE2TSV_ROWS_H

#include <endian.h>

#include "common/io/input.h"

/* A zeroed one is empty and ready. */
struct cube_rows {
	uint32_t *numbers; /* each is below the count of nodes, and none comes twice */
	size_t count;
	bool is_big_endian;

	size_t size;                /* of a row, in bytes */
	struct text table, streams; /* of compressed data, which is held whole */
	bool is_compressed;
	struct buffer plain;
};

/* Each function returns false, or NULL, if the input has failed. */
bool rows_read_index(struct cube_rows *rows, struct input *index, size_t node_count);
bool rows_begin(struct cube_rows *rows, struct input *data, size_t row_size);

/* The bytes of the stored row `at`, until the next call. Take them in order, then rows_end(). */
const char *rows_next(struct cube_rows *rows, struct input *data, size_t at);
bool rows_end(const struct cube_rows *rows, struct input *data);

void rows_free(struct cube_rows *rows);

/* An unsigned number of 1, 2, 4 or 8 bytes, in the order that the files have. */
static inline uint64_t rows_decode(const struct cube_rows *rows, const char *bytes, size_t width)
{
	uint64_t value = 0;

	if (width == sizeof value)
		memcpy(&value, bytes, sizeof value);
	else
		memcpy(&value, bytes, width);
	return rows->is_big_endian ? be64toh(value) >> (64 - 8 * width) : le64toh(value);
}

#endif
