#include "filters/darshan/darshan2tsv/scan.h"

#include "filters/darshan/darshan2tsv/impossible.h"

enum { MOST_UNCHECKED = 256 * 1024 }; /* bytes of rows */

void scan_set_keys(struct scan *scan)
{
	const struct record *record = &scan->reader.record;

	buffer_set(&scan->keys, buffer_text(&scan->job->labels));
	row_cell(&scan->keys, text_of(modules[record->module].name));
	row_integer(&scan->keys, record->rank);
	row_unsigned(&scan->keys, record->id);
	row_text(&scan->keys, record->location.path);
	row_text(&scan->keys, record->location.mount);
	row_text(&scan->keys, record->location.fs);
}

void scan_commit(struct scan *scan)
{
	struct extraction *job = scan->job;

	if (reader_has_checked(&scan->reader) || job->rows.size - job->committed >= MOST_UNCHECKED)
		extract_commit(job);
}

void scan_log(struct extraction *job, struct settings *settings, unsigned set, const char *what,
              void (*add_module)(struct scan *scan))
{
	struct scan scan = {job, settings};
	const struct input *input = &job->input;

	reader_start(&scan.reader, &job->input, set, WITH_NAMES);
	while (reader_next_module(&scan.reader)) {
		add_module(&scan);
		if (!input->failure || (input->cut && settings->extract.allow_truncated))
			extract_commit(job);
	}
	impossible_warn_of_rest(&scan.reader);
	reader_finish(&scan.reader);
	if (scan.reader.total_records == 0)
		reader_warn_of_none(&scan.reader, what);
	reader_free(&scan.reader);
	buffer_free(&scan.keys);
}
