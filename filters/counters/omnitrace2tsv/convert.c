#include "filters/counters/omnitrace2tsv/convert.h"

#include "common/number/parse.h"
#include "filters/counters/omnitrace2tsv/counter_rows.h"
#include "filters/counters/omnitrace2tsv/timemory.h"
#include "filters/counters/omnitrace2tsv/trace.h"

static struct number parsed(struct text text)
{
	struct number number = {0};

	parse_number(text, '.', &number);
	return number;
}

/* What a statistic of counts must be multiplied by, to be one of joules. */
static struct number scale_of(enum timemory_statistic statistic, struct number tick)
{
	if (statistic == TIMEMORY_DEPTH || statistic == TIMEMORY_COUNT ||
	    statistic == TIMEMORY_SELF)
		return (struct number){.kind = NUMBER_MISSING};
	return statistic == TIMEMORY_VARIANCE ? number_multiply(tick, tick) : tick;
}

static void add_statistics(struct buffer *row, const struct timemory_entry *entry,
                           struct number tick)
{
	for (enum timemory_statistic i = 0; i < TIMEMORY_STATISTICS; i++) {
		struct number scale = scale_of(i, tick);

		if (number_present(scale) && entry->statistics[i].size > 0)
			row_number(row, number_multiply(parsed(entry->statistics[i]), scale));
		else
			row_text(row, entry->statistics[i]);
	}
}

static void write_entry(void *context, const struct timemory_entry *entry)
{
	struct energy *energy = context;
	struct extraction *job = energy->job;

	if (!extract_matches(job, entry->metric))
		return;
	struct buffer *row = extract_row(job);
	row_empty(row);
	row_text(row, entry->process);
	row_text(row, entry->thread);
	struct number tick = energy_place(energy, entry->metric, row);
	bool is_energy = number_present(tick);
	if (!is_energy)
		row_empty(row);
	row_text(row, buffer_text(&entry->path->text));
	row_text(row, entry->metric);
	if (is_energy)
		row_number(row, energy_joules(energy, parsed(entry->sum), tick));
	else
		row_text(row, entry->sum);
	row_text(row, is_energy ? text_of("Joules") : entry->unit);
	if (energy->settings->statistics)
		add_statistics(row, entry, tick);
	row_end(row);
	if (!job->input.failure && job->rows.size >= job->committed + OUTPUT_BATCH)
		extract_commit(job);
}

static void write_profile(struct energy *energy)
{
	struct timemory profile = {&energy->job->input, write_entry, energy};

	timemory_read(&profile);
	timemory_free(&profile);
}

void convert(struct extraction *job, void *argument)
{
	struct energy energy = {job, argument};

	if (trace_is_next(&job->input))
		counter_rows_write(&energy);
	else
		write_profile(&energy);
	energy_finish(&energy);
	if (!job->input.failure || (job->input.cut && energy.settings->extract.allow_truncated))
		extract_commit(job);
}
