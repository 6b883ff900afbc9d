/*
 * The samples of a log: each row, with its GPU and its time.
 *
 *	while (reader_next(&reader))
 *		use(reader.place, reader.time, &reader.lines);
 *	reader_free(&reader);
 *
 * Faults are left in the input.
 */
#ifndef NVSMI2TSV_READER_H
#define NVSMI2TSV_READER_H

#include "common/base/dictionary.h"
#include "filters/gpu/nvsmi2tsv/clock.h"
#include "filters/gpu/nvsmi2tsv/lines.h"
#include "filters/gpu/nvsmi2tsv/turns.h"

enum { MOST_GPUS = 65536 };

/* Set the first paragraph and lines.input, and zero the rest. */
struct reader {
	struct lines lines;
	size_t gpus;            /* that take turns in a log that names none; 0 if unknown */
	struct number interval; /* between the samples of a log with no times; or missing */

	struct text place;
	struct number time; /* seconds; since 1970 if the log has dates, taking them for UTC */
	struct number sample_time; /* that of the first GPU of this sample */
	bool starts_run;

	struct dictionary places, kinds;
	struct clock *clocks; /* of each place */
	size_t capacity, latest_gpu, turn;
	enum stamp_form stamp_form; /* of the latest row */
	struct buffer key;
	struct turn first_rows[TURN_ROWS];
	unsigned steps_back, warned; /* the latter has a bit for each enum step */
};

bool reader_next(struct reader *reader);

/* False while the rows so far may yet prove to be of several GPUs, which would be a fault. */
bool reader_is_sure(const struct reader *reader);

void reader_free(struct reader *reader);

#endif
