/*
 * A nested record as flat fields. Keys are joined by dots, and a list's items are numbered from 0:
 * time.steps.0. The reader of a format walks the record, and names each value before it gives it:
 *
 *	struct flat_scope top = flat_start(record);
 *	flat_key(record, &top, text_of("steps"));
 *	struct flat_scope steps = flat_enter(record);
 *	flat_item(record, &steps);
 *	flat_value(record, text_of("1.5"));
 */
#ifndef COMMON_EXTRACT_FLATTEN_H
#define COMMON_EXTRACT_FLATTEN_H

#include "common/extract/wide.h"

struct flat_field {
	size_t name;         /* its number in `names` */
	size_t offset, size; /* in `values` */
};

/* One record after another, of one input. A zeroed one is ready. */
struct flat_record {
	struct flat_field *fields; /* with no name twice */
	size_t count;
	struct dictionary names; /* of all the records so far */
	struct buffer path;      /* the name of the next value */

	struct buffer values;
	size_t name; /* the number of `path` */
	struct flat_use *uses;
	size_t field_capacity, use_capacity;
	uint64_t serial, last_scope;
};

/* A mapping or a list that is being walked. */
struct flat_scope {
	uint64_t serial;
	size_t prefix; /* how much of the path its members share */
	size_t items;
};

/* Drops the fields, and returns the scope of the next record's own keys. */
struct flat_scope flat_start(struct flat_record *record);

/* The value that was named last is a mapping or a list. */
struct flat_scope flat_enter(struct flat_record *record);

/* Each names the scope's next value. False if the scope has had that key. */
bool flat_key(struct flat_record *record, const struct flat_scope *scope, struct text key);
void flat_item(struct flat_record *record, struct flat_scope *scope);

/* Copies the value. False if the record has its name, as it may once keys are joined. */
bool flat_value(struct flat_record *record, struct text value);

/* Whether the record has this very value under the name that was given last. */
bool flat_has_value(const struct flat_record *record, struct text value);

static inline struct text flat_field_name(const struct flat_record *record, size_t field)
{
	return dictionary_key(&record->names, record->fields[field].name);
}

static inline struct text flat_field_value(const struct flat_record *record, size_t field)
{
	return (struct text){buffer_text(&record->values).data + record->fields[field].offset,
	                     record->fields[field].size};
}

/* Adds the fields that --match chooses to a row that has been started, and ends the row. */
void flat_hold(struct flat_record *record, struct extraction *job, struct wide_table *table);

void flat_free(struct flat_record *record);

#endif
