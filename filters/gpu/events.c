#include "common/base/memory.h"
#include "common/base/report.h"

#ifdef HAVE_SQLITE

#include "filters/gpu/events.h"

struct lookup lookup_load(struct database *database, const char *table, const char *id_column,
                          const char *column)
{
	struct lookup lookup = {table, database->input};
	sqlite3_stmt *rows =
		database_select(database, table, (const char *[]){id_column, column, NULL});

	while (database_next(database, rows)) {
		int64_t id = sqlite3_column_int64(rows, 0);
		size_t index = dictionary_add(&lookup.ids, TEXT_OF_OBJECT(id));

		lookup.value_of_id = grow(lookup.value_of_id, &lookup.capacity, index + 1,
		                          sizeof *lookup.value_of_id);
		lookup.value_of_id[index] = dictionary_add(&lookup.values, column_text(rows, 1));
	}
	sqlite3_finalize(rows);
	return lookup;
}

void lookup_free(struct lookup *lookup)
{
	dictionary_free(&lookup->ids);
	dictionary_free(&lookup->values);
	free(lookup->value_of_id);
}

bool lookup_has(const struct lookup *lookup, int64_t id)
{
	return dictionary_find(&lookup->ids, TEXT_OF_OBJECT(id)) != DICTIONARY_ABSENT;
}

struct text lookup_text(struct lookup *lookup, int64_t id)
{
	size_t index = dictionary_find(&lookup->ids, TEXT_OF_OBJECT(id));

	if (index != DICTIONARY_ABSENT)
		return dictionary_key(&lookup->values, lookup->value_of_id[index]);
	input_fail(lookup->input, "the file is damaged: the table %s lacks the id %lld",
	           quote(text_of(lookup->table)).string, (long long)id);
	return text_of("");
}

struct number lookup_number(struct lookup *lookup, int64_t id)
{
	int64_t value;

	return text_to_integer(lookup_text(lookup, id), &value) ? number_integer(value)
	                                                        : (struct number){0};
}

bool event_next(struct database *database, sqlite3_stmt *rows, struct gpu_work *work)
{
	if (!database_next(database, rows))
		return false;
	struct number start = column_number(rows, 0), end = column_number(rows, 1);
	bool has_ended = end.kind != NUMBER_MISSING || sqlite3_column_type(rows, 1) != SQLITE_NULL;

	if (start.kind == NUMBER_MISSING ||
	    (has_ended && (end.kind == NUMBER_MISSING || end.digits < start.digits)))
		return input_fail(database->input,
		                  "an event goes from %s to %s, which is no span of "
		                  "nanoseconds",
		                  quote(column_text(rows, 0)).string,
		                  quote(column_text(rows, 1)).string);
	*work = (struct gpu_work){.start = number_finite(start.digits, -9), .calls = 1};
	if (has_ended)
		work->seconds = number_finite(end.digits - start.digits, -9);
	return true;
}

void column_size(sqlite3_stmt *rows, int first, uint64_t size[3])
{
	for (int i = 0; i < 3; i++)
		size[i] = (uint64_t)sqlite3_column_int64(rows, first + i);
}

#endif
