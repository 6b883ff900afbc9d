/*
 * The records of a YAML stream, flattened. A record is a mapping that is a document, or an item
 * of a list that is one. Empty documents and items are passed over.
 */
#ifndef YAML2TSV_RECORDS_H
#define YAML2TSV_RECORDS_H

#include "common/extract/flatten.h"
#include "filters/records/yaml2tsv/tree.h"

struct records {
	struct flat_record record; /* null is empty; .inf and .nan are as a table spells them */

	struct events events;
	struct tree tree;
	bool in_list;
	uint64_t expanded; /* bytes of names and values so far */
};

/* The reader must stay where it is until it is closed. */
void records_open(struct records *records, struct input *input);
void records_close(struct records *records);

/* False at the end or on failure. The record lasts until the next call. */
bool records_next(struct records *records);

#endif
