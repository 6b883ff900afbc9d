/*
 * The records of a stream of JSON documents. The value at the end of the path is a record, or, if
 * it is an array, each of its items is. An item that is an array of objects or arrays is opened in
 * turn.
 */
#ifndef JSON2TSV_READER_H
#define JSON2TSV_READER_H

#include "common/extract/flatten.h"
#include "filters/records/json2tsv/selection.h"

struct record_sink {
	void (*record)(void *context, struct flat_record *record);

	/*
	 * An outer value may follow its records in the input. So it comes here after them, and
	 * holds for all records since the last call for the same `index`. If absent, it has no
	 * fields.
	 */
	void (*outer)(void *context, size_t index, const struct flat_record *value);
	void *context;
};

/* Passes over the start of github-action-benchmark's data.js, if this is one. */
bool records_take_script(struct input *input);

void records_read(struct input *input, const struct selection *selection,
                  const struct record_sink *sink);

#endif
