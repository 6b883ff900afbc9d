/*
 * The records of a YAML stream, flattened. A record is a mapping that is a document, or an item
 * of a list that is one. Empty documents and items are passed over.
 */
#ifndef YAML2TSV_RECORDS_H
#define YAML2TSV_RECORDS_H

#include "filters/yaml2tsv/tree.h"

struct field {
	size_t name;       /* its number in `names` */
	struct text value; /* empty for null; .inf and .nan are as a table spells them */
};

struct records {
	struct field *fields; /* of the current record, with no name twice */
	size_t field_count;
	struct dictionary names; /* nested keys and list indexes, joined by dots */

	struct events events;
	struct tree tree;
	bool in_list;
	struct buffer path;
	struct name_use *uses;
	size_t field_capacity, use_capacity;
	uint64_t record, last_mapping; /* serial numbers */
	uint64_t expanded;             /* bytes of names and values so far */
};

/* The reader must stay where it is until it is closed. */
void records_open(struct records *records, struct input *input);
void records_close(struct records *records);

/* False at the end or on failure. The fields last until the next call. */
bool records_next(struct records *records);

#endif
