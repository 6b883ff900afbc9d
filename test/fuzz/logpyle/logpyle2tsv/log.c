#include <stdlib.h>

#include "common/base/memory.h"
#include "filters/logpyle/roster.h"
#include "test/fuzz/fuzz.h"

static void read_rows(struct log *log)
{
	for (size_t i = 0; i < log->quantity_count; i++) {
		sqlite3_stmt *rows = log_select_samples(log, &log->quantities[i]);

		for (struct sample sample;
		     log_next_sample(log, &log->quantities[i], rows, &sample);)
			if (log->runs[sample.run].number == 0)
				abort();
		sqlite3_finalize(rows);
	}
	for (size_t i = 0, run; i < COUNT_OF(log_message_tables); i++) {
		sqlite3_stmt *rows = log_select_messages(log, &log_message_tables[i]);

		while (rows && database_next(&log->database, rows) &&
		       log_find_run(log, rows, MESSAGE_RUN, &run))
			column_text(rows, MESSAGE_TEXT);
		sqlite3_finalize(rows);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct roster roster = {0};
	struct log log;

	if (log_open(&log, &input, "-") && roster_admit(&roster, &log))
		read_rows(&log);
	log_close(&log);
	roster_free(&roster);
	input_close(&input);
	return 0;
}
