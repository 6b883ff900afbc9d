/* What the databases of nsys and rocprof have in common. Include it only with HAVE_SQLITE. */
#ifndef FILTERS_GPU_EVENTS_H
#define FILTERS_GPU_EVENTS_H

#include "common/extract/gpu.h"
#include "common/format/sqlite/database.h"

/* One column of a table, in memory under each row's id. Zeroed, it is empty. */
struct lookup {
	const char *table;
	struct input *input;
	struct dictionary ids, values;
	size_t *value_of_id;
	size_t capacity;
};

/* `table` must outlive the result. */
struct lookup lookup_load(struct database *database, const char *table, const char *id_column,
                          const char *column);
void lookup_free(struct lookup *lookup);

bool lookup_has(const struct lookup *lookup, int64_t id);

/* An id that the table lacks fails the input, and gives empty text or a missing number. */
struct text lookup_text(struct lookup *lookup, int64_t id);
struct number lookup_number(struct lookup *lookup, int64_t id);

/* Missing for anything but an integer. */
static inline struct number column_number(sqlite3_stmt *rows, int column)
{
	sqlite3_value *value = sqlite3_column_value(rows, column);

	return sqlite3_value_type(value) == SQLITE_INTEGER
	               ? number_integer(sqlite3_value_int64(value))
	               : (struct number){0};
}

/*
 * Moves to the next row, whose first two columns are its start and end in nanoseconds, and starts
 * `work` with those. An event that never ended has no seconds. False at the end or on failure.
 */
bool event_next(struct database *database, sqlite3_stmt *rows, struct gpu_work *work);

/* Reads three columns. */
void column_size(sqlite3_stmt *rows, int first, uint64_t size[3]);

#endif
