/* A table's rows as YAML mappings, in each of the three layouts. */
#ifndef TSV2YAML_RECORDS_H
#define TSV2YAML_RECORDS_H

#include "common/table/table.h"
#include "filters/show/tsv2yaml/emitter.h"

struct records {
	struct table table;
	struct emitter emitter;
	bool *is_text, *is_key; /* for each column */
	bool omit_empty;
};

void records_write_list(struct records *records);
void records_write_documents(struct records *records);

/* Holds the table in memory, since rows that share an outer key need not be neighbours. */
void records_write_nested(struct records *records, const size_t *keys, size_t depth);

#endif
