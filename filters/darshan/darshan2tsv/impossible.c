#include "filters/darshan/darshan2tsv/impossible.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/report.h"
#include "common/number/format.h"

enum { MOST_WARNINGS = 3 };

void impossible_report(struct reader *reader, struct text metric, struct text value)
{
	const struct record *record = &reader->record;
	struct quoted file = quote(record->location.path);

	if (++reader->impossible > MOST_WARNINGS)
		return;
	if (record->location.path.size == 0)
		snprintf(file.string, sizeof file.string, "record %" PRIu64, record->id);
	input_warn(reader->input, "%.*s of rank %" PRId64 " on %s is %.*s, which is impossible",
	           (int)metric.size, metric.data, record->rank, file.string, (int)value.size,
	           value.data);
}

/* A time summed over all ranks of a huge job can be that long, and -0 is 0. */
static bool is_possible(const struct reader *reader, enum kind kind, union word value)
{
	const struct job_record *job = &reader->log.job;

	if (kind < SECONDS)
		return kind != CALLS && kind != BYTES;
	return value.real == 0 ||
	       (value.real > 0 && number_present(job->run_time) &&
	        value.real <= number_to_double(job->run_time) * (double)job->ranks);
}

bool impossible_look_closer(struct reader *reader, size_t counter)
{
	const struct module *module = &modules[reader->record.module];
	union word value = reader->record.values[counter];
	enum kind kind = module->counters[counter].kind;
	char name[FORMAT_SIZE], digits[FORMAT_SIZE];

	if (value.bits == reader->layout.fields[counter].missing.bits ||
	    is_possible(reader, kind, value))
		return false;
	snprintf(name, sizeof name, "%s%s", module->prefix, module->counters[counter].name);
	char *end = kind < SECONDS ? format_integer(digits, value.integer)
	                           : format_double(digits, value.real);
	impossible_report(reader, text_of(name), text_between(digits, end));
	return true;
}

void impossible_warn_of_rest(struct reader *reader)
{
	if (reader->impossible > MOST_WARNINGS)
		input_warn(reader->input, "in all, %" PRIu64 " values are impossible",
		           reader->impossible);
}
