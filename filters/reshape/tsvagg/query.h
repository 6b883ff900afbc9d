/* What to compute: -g, -a and --pivot, and the layout of a group's state that follows from them. */
#ifndef TSVAGG_QUERY_H
#define TSVAGG_QUERY_H

#include "common/table/table.h"
#include "filters/reshape/tsvagg/functions.h"

#define NO_KEY SIZE_MAX

/* A column that the query reads. */
struct field {
	const char *name;       /* as typed, less any suffix such as :size */
	const char *whole_name; /* of a key that has one; else NULL */
	bool numeric;
	bool needs_whole; /* see struct values */
	size_t column;
	struct buffer title; /* as the header has it */

	/* Its unit column: in the current file, or TABLE_ABSENT; and as the first to have one calls
	 * it. */
	size_t unit_column;
	struct buffer unit_title;
	size_t unit_key; /* the key of -g that is its unit column instead, or NO_KEY */
};

struct aggregate {
	const char *name;  /* NAME=, or NULL */
	const char *label; /* FUNC, as typed */
	const struct function *function;
	struct number share;
	size_t measure;
};

/* It lasts as long as the program, and is read-only while a file is read. */
struct query {
	/*
	 * The keys of -g, the pivot column if any, a field with no column that is never missing
	 * (for `rows` to count), and from `first_value` on the columns of values.
	 */
	struct field *fields;
	size_t field_count, key_count, first_value;
	bool pivots, has_quantiles;
	bool may_have_units; /* see query_lay_out() */

	struct aggregate *aggregates;
	size_t aggregate_count; /* 0 in a pivot means that it takes the values as they are */
	struct measure *measures;
	size_t measure_count, state_size;

	struct buffer signature; /* cells, the same for queries whose states can be joined */
};

/* A faulty query is a usage error. `pivot` may be NULL. */
void query_parse(struct query *query, const struct strings *group_lists,
                 const struct strings *aggregate_lists, const char *pivot);

/* How many fields make a group: with -a, a pivot has one for each of its cells. */
static inline size_t query_group_width(const struct query *query)
{
	return query->key_count + (query->pivots && query->aggregate_count > 0);
}

static inline bool query_takes_cells(const struct query *query)
{
	return query->pivots && query->aggregate_count == 0;
}

/* Adds to the signature an option that the state depends on. */
void query_sign(struct query *query, const char *option, struct text argument);

void query_want(const struct query *query, struct table_options *options);

/* Finds the fields' columns and titles in a table. */
void query_bind(struct query *query, struct table *table);

/* Finds their unit columns in the table's current file. One that is a key needs no reading. */
void query_bind_units(struct query *query, struct table *table);

/* Whether any file or state so far had a unit column that the query reads. */
bool query_has_units(const struct query *query);

/* Whether a key of -g is the unit of some field. */
bool query_has_unit_keys(const struct query *query);

/* Settles a state's layout, with room for units if any were met or `more_input` may have some. */
void query_lay_out(struct query *query, bool more_input);

/* Whether a field's values are computed on, or are a pivot's cells. */
static inline bool query_minds_units(const struct query *query, size_t field)
{
	return query->fields[field].numeric ||
	       (query_takes_cells(query) && field == query->first_value);
}

/* Appends the name of an aggregate's result, with no tab. */
void query_name_result(const struct query *query, size_t aggregate, struct buffer *name);

#endif
