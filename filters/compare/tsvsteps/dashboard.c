#include "filters/compare/tsvsteps/dashboard.h"

#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/staging.h"
#include "filters/compare/tsvsteps/news.h"
#include "filters/compare/tsvsteps/tables.h"

enum { PLOTTED_NIGHTS = 1000 }; /* the last of a series; more would only blacken a plot */

struct writer {
	const struct dashboard *dashboard;
	struct history *history;
	const char *folder;
	struct output output;
	struct nights nights;
};

static struct buffer *begin_file(struct writer *writer, const char *name)
{
	char *path = string_format("%s/%s", writer->folder, name);

	writer->output = output_create(path, writer->dashboard->folder);
	free(path);
	return &writer->output.buffer;
}

static const char *story_status(const struct story *story)
{
	if (!story->step)
		return "unconfirmed";
	if (level_fails(story->step))
		return "FAILS";
	if (story->step->status == STATUS_PLAIN && story->step->drifted)
		return "drift";
	return status_names[story->step->status];
}

static void write_stories(struct writer *writer, const char *name, const struct news *news,
                          size_t from, size_t to)
{
	static const char *const measures[] = {"change %", "status",     "before",
	                                       "after",    "nights ago", NULL};
	const struct history *history = writer->history;
	struct buffer *row = begin_file(writer, name);
	struct dictionary header = {0};

	add_step_names(history, measures, &header);
	finish_header(&header, (const char *[]){NULL}, &writer->output);
	for (size_t i = from; i < to; i++) {
		const struct story *story = &news->stories[i];

		history_add_keys(history, story->finding->series, row);
		row_cell(row, history_x(history, story->first));
		row_number(row, percent_between(story->before, story->after));
		row_string(row, story_status(story));
		row_number(row, story->before);
		row_number(row, story->after);
		row_unsigned(row, story->age - 1);
		add_carried(history, story->first, row);
		output_end_row(&writer->output);
	}
	output_close(&writer->output);
}

/* Those with recent news first. Series that have no value are left out. */
static size_t order_series(const struct finding *findings, size_t count, const struct news *news,
                           size_t *order)
{
	bool *is_placed = allocate(count, sizeof *is_placed);
	size_t recent = news->count - news->counts[NEWS_EARLIER], placed = 0;

	for (size_t i = 0; i < recent + count; i++) {
		size_t series =
			i < recent ? (size_t)(news->stories[i].finding - findings) : i - recent;

		if (!is_placed[series] && findings[series].count > 0)
			order[placed++] = series;
		is_placed[series] = true;
	}
	free(is_placed);
	return placed;
}

static void write_overview(struct writer *writer, const struct finding *findings,
                           const size_t *order, size_t count)
{
	struct buffer *row = begin_file(writer, "series.tsv");

	buffer_add_string(row, "series\tlatest\tlevel\tnoise %\tsince\tsteps\tnights\n");
	for (size_t i = 0; i < count; i++) {
		const struct finding *finding = &findings[order[i]];
		const struct level *last = &finding->levels[finding->count - 1];
		const struct level *since = finding->levels;
		size_t steps = 0;

		for (const struct level *it = finding->levels; it <= last; it++)
			if (it->status != STATUS_HIDDEN) {
				since = it;
				steps++;
			}
		row_cell(row, history_series_name(writer->history, finding->series));
		row_number(row, finding->latest);
		row_number(row, last->drawn);
		row_number(row, percent_between(last->value, number_add(last->value, last->noise)));
		row_cell(row, history_x(writer->history, since->first));
		row_unsigned(row, steps);
		row_unsigned(row, finding->nights);
		output_end_row(&writer->output);
	}
	output_close(&writer->output);
}

static void write_plot(struct writer *writer, const struct finding *finding, size_t number)
{
	struct history *history = writer->history;
	struct series *series = &history->series[finding->series - history->series];
	const struct nights *nights = &writer->nights;
	const struct level *level = finding->levels;
	bool is_text =
		history->axis.kind == AXIS_TEXT; /* such as commits, too long to label an axis */
	struct dictionary header = {0};
	char *name = string_format("%zu.tsv", number);
	struct buffer *row = begin_file(writer, name);

	nights_gather(&writer->nights, &history->axis, series);
	header_add(&header, is_text ? text_of("nights from the last")
	                            : dictionary_key(&history->names, history->x_column));
	finish_header(&header, (const char *[]){"measured", "level", NULL}, &writer->output);
	for (size_t i = 0; i < nights->count; i++) {
		const struct sample *sample = &series->samples[nights->starts[i]];

		level = level_at(finding, level, sample);
		if (i + PLOTTED_NIGHTS < nights->count)
			continue;
		if (is_text)
			row_integer(row, (int64_t)i + 1 - (int64_t)nights->count);
		else
			row_cell(row, history_x(history, sample));
		row_double(row, nights->values[i]);
		row_number(row, level->drawn);
		output_end_row(&writer->output);
	}
	output_close(&writer->output);
	free(name);
}

static void write_summary(struct writer *writer, const struct news *news, const struct gate *gate,
                          size_t series)
{
	struct buffer *text = begin_file(writer, "summary.txt");
	size_t failing = news->counts[NEWS_FAILS], unconfirmed = news->counts[NEWS_UNCONFIRMED];
	size_t steps = failing + news->counts[NEWS_WORSE] + news->counts[NEWS_RECENT];

	if (gate_is_set(gate) && failing > 0)
		buffer_printf(text, "The gate fails on %zu step%s. ", failing,
		              failing == 1 ? "" : "s");
	else if (gate_is_set(gate))
		buffer_add_string(text, "The gate passes. ");
	buffer_printf(text, "The last %ld nights of %zu series have %zu lasting step%s",
	              gate->recent, series, steps, steps == 1 ? "" : "s");
	if (unconfirmed > 0)
		buffer_printf(text, ", and %zu change%s too young to confirm", unconfirmed,
		              unconfirmed == 1 ? "" : "s");
	buffer_add_string(text, ".\n");
	output_close(&writer->output);
}

void dashboard_write(const struct dashboard *dashboard, struct history *history,
                     const struct finding *findings, const struct gate *gate)
{
	if (access(dashboard->folder, F_OK) == 0)
		die("%s: exists already; --report makes a folder of its own", dashboard->folder);
	struct writer writer = {dashboard, history, staging_folder(dashboard->folder)};
	struct news news = news_gather(findings, history->count, gate);
	size_t *order = allocate(history->count, sizeof *order);
	size_t count = order_series(findings, history->count, &news, order);
	size_t recent = news.count - news.counts[NEWS_EARLIER];

	write_summary(&writer, &news, gate, count);
	write_stories(&writer, "recent.tsv", &news, 0, recent);
	write_stories(&writer, "earlier.tsv", &news, recent, news.count);
	write_overview(&writer, findings, order, count);
	for (size_t i = 0; i < count && i < (size_t)dashboard->plots; i++)
		write_plot(&writer, &findings[order[i]], i + 1);
	staging_commit();
	nights_free(&writer.nights);
	free(order);
	free(news.stories);
}
