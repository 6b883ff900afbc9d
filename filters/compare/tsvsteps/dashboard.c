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
	const struct inquiry *inquiry;
	const struct history *history;
	const char *folder;
	bool plots_nights;
	bool *shows_carried; /* unless a plot has a column of that name already */
	struct output output;
	struct nights nights;
	struct buffer plots; /* the rows of plots.tsv */
};

static struct buffer *begin_file(struct writer *writer, const char *name)
{
	char *path = string_format("%s/%s", writer->folder, name);

	writer->output = output_create(path, writer->dashboard->folder);
	free(path);
	return &writer->output.buffer;
}

static void add_status(struct buffer *row, const struct history *history, const struct event *event)
{
	if (!event) {
		row_string(row, "unconfirmed");
		return;
	}
	const char *status = event_fails(event) ? "FAILS" : status_names[event->status];
	const char *shape = event->shape == SHAPE_STEP ? "" : shape_names[event->shape];
	buffer_printf(row, "%s%s%s", status, *status && *shape ? ", " : "", shape);
	if (event->shape == SHAPE_DRIFT)
		buffer_add_string(row, " since ");
	row_cell(row,
	         event->shape == SHAPE_DRIFT ? history_night(history, event->last) : text_of(""));
}

/* The first cell is the whole name of the series, by which a page links it to its plot. */
static void write_stories(struct writer *writer, const char *name, const struct news *news,
                          size_t from, size_t to)
{
	const struct history *history = writer->history;
	const struct series_set *set = &history->set;
	struct buffer *row = begin_file(writer, name);
	struct dictionary header = {0};

	header_add(&header,
	           set->header.count == 1 ? dictionary_key(&set->header, 0) : text_of("series"));
	header_add(&header, dictionary_key(&history->names, history->x_column));
	header_add_all(&header, (const char *[]){"change %", "status", "before", "after",
	                                         "nights ago", NULL});
	header_add_carried(&header, history);
	end_header(&header, set, &writer->output);
	for (size_t i = from; i < to; i++) {
		const struct story *story = &news->stories[i];

		row_cell(row, series_name(set, story->finding->series));
		row_cell(row, history_night(history, story->first));
		row_number(row, percent_between(story->before, story->after));
		add_status(row, history, story->event);
		row_number(row, story->before);
		row_number(row, story->after);
		row_unsigned(row, story->age);
		add_carried(row, history, story->last,
		            story->first == story->last ? NULL : story->first);
		end_row(set, story->finding->series, &writer->output);
	}
	output_close(&writer->output);
}

/* Those with recent news first. Series that have no value are left out. */
static size_t order_findings(const struct inquiry *inquiry, const struct news *news, size_t *order)
{
	bool *is_placed = allocate(inquiry->count, sizeof *is_placed);
	size_t recent = news->count - news->counts[NEWS_EARLIER], placed = 0;

	for (size_t i = 0; i < recent + inquiry->count; i++) {
		size_t finding = i < recent ? (size_t)(news->stories[i].finding - inquiry->findings)
		                            : i - recent;

		if (!is_placed[finding] && inquiry->findings[finding].nights > 0)
			order[placed++] = finding;
		is_placed[finding] = true;
	}
	free(is_placed);
	return placed;
}

static void add_overview(struct writer *writer, const struct finding *finding)
{
	const struct history *history = writer->history;
	struct number noise =
		round_noise(detection_level(&finding->detection, finding->nights - 1));
	struct number *levels = finding_levels(finding);
	struct buffer *row = &writer->output.buffer;
	size_t steps = 0;

	nights_gather(&writer->nights, history, finding->series);
	const struct sample *since = writer->nights.firsts[0];
	for (size_t i = 0; i < finding->detection.count; i++)
		if (finding->events[i].status != STATUS_HIDDEN) {
			since = finding->events[i].first;
			steps++;
		}
	row_cell(row, series_name(&history->set, finding->series));
	row_number(row, finding->latest);
	row_number(row, levels[finding->nights - 1]);
	row_number(row, percent_between(finding->level, number_add(finding->level, noise)));
	row_cell(row, history_night(history, since));
	row_unsigned(row, steps);
	row_unsigned(row, finding->nights);
	row_cell(row, history_night(history, writer->nights.firsts[finding->nights - 1]));
	end_row(&history->set, finding->series, &writer->output);
	free(levels);
}

static void write_overview(struct writer *writer, const size_t *order, size_t count)
{
	struct dictionary header = {0};

	begin_file(writer, "series.tsv");
	header_add_all(&header, (const char *[]){"series", "latest", "level", "noise %", "since",
	                                         "steps", "nights", "last run", NULL});
	end_header(&header, &writer->history->set, &writer->output);
	for (size_t i = 0; i < count; i++)
		add_overview(writer, &writer->inquiry->findings[order[i]]);
	output_close(&writer->output);
}

/* Commits, versions, and dates that can be read in several ways cannot place a point. */
static bool can_plot_nights(const struct axis *axis)
{
	bool can = axis->scale != AXIS_OF_NAMES && !axis->is_given;
	struct number number;

	for (size_t i = 0; can && i < axis->cells.count; i++)
		can = axis->scale == AXIS_OF_DATES
		              ? date_read(dictionary_key(&axis->cells, i), DATE_PLAIN, &number)
		              : parse_number(dictionary_key(&axis->cells, i), '.', &number);
	return can;
}

/* The columns of `header` as a list for tsvplot, in which braces make any name literal. */
static void add_column_list(struct buffer *row, const struct dictionary *header, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		buffer_add_string(row, i > 0 ? ",{" : "{");
		buffer_add(row, dictionary_key(header, i));
		buffer_add_byte(row, '}');
	}
	buffer_add_byte(row, '\t');
}

static void write_plot_header(struct writer *writer, const struct unit *unit)
{
	const struct history *history = writer->history;
	struct dictionary header = {0};

	if (!writer->plots_nights)
		header_add(&header, text_of("nights from the last"));
	header_add(&header, dictionary_key(&history->names, history->x_column));
	header_add_all(&header, (const char *[]){"measured", "level", unit ? "unit" : NULL, NULL});
	for (size_t i = 0; i < history->carry_names.count; i++)
		writer->shows_carried[i] = dictionary_add_new(
			&header, dictionary_key(&history->names, history->labels[i].column));
	add_column_list(&writer->plots, &header, 1);
	add_column_list(&writer->plots, &header, header.count);
	header_add_all(&header, (const char *[]){"step", "regression", NULL});
	row_header(&writer->output.buffer, &header);
	dictionary_free(&header);
}

enum mark { MARK_NONE, MARK_STEP, MARK_REGRESSION };

/* For each night. The caller frees them. */
static enum mark *find_marks(const struct inquiry *inquiry, const struct finding *finding)
{
	enum mark *marks = allocate(finding->nights, sizeof *marks);

	for (const struct event *it = finding->events;
	     it < finding->events + finding->detection.count; it++)
		if (it->status != STATUS_HIDDEN)
			marks[it->night] =
				event_is_worse(inquiry, finding, it) ? MARK_REGRESSION : MARK_STEP;
	return marks;
}

static void write_plot(struct writer *writer, const struct finding *finding, size_t number)
{
	const struct history *history = writer->history;
	const struct unit *unit = history->set.series[finding->series].mix.unit;
	const struct nights *nights = &writer->nights;
	struct number *levels = finding_levels(finding);
	enum mark *marks = find_marks(writer->inquiry, finding);
	char *name = string_format("%zu.tsv", number);
	struct buffer *row = begin_file(writer, name);

	nights_gather(&writer->nights, history, finding->series);
	row_string(&writer->plots, name);
	write_plot_header(writer, unit);
	row_cell(&writer->plots, unit ? unit_name(unit) : text_of(""));
	row_cell(&writer->plots, series_name(&history->set, finding->series));
	row_end(&writer->plots);
	for (size_t i = nights->count > PLOTTED_NIGHTS ? nights->count - PLOTTED_NIGHTS : 0;
	     i < nights->count; i++) {
		struct number value = decimal_of(nights->values[i]);

		if (!writer->plots_nights)
			row_integer(row, (int64_t)i + 1 - (int64_t)nights->count);
		row_cell(row, history_night(history, nights->firsts[i]));
		row_number(row, value);
		row_number(row, levels[i]);
		if (unit)
			row_cell(row, unit_name(unit));
		for (size_t j = 0; j < history->carry_names.count; j++)
			if (writer->shows_carried[j])
				row_cell(row, history_carried(history, j, nights->firsts[i]));
		row_number(row, marks[i] == MARK_STEP ? value : (struct number){0});
		row_number(row, marks[i] == MARK_REGRESSION ? value : (struct number){0});
		output_end_row(&writer->output);
	}
	output_close(&writer->output);
	free(name);
	free(marks);
	free(levels);
}

static const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

static void write_summary(struct writer *writer, const struct news *news, size_t series)
{
	const struct inquiry *inquiry = writer->inquiry;
	struct buffer *text = begin_file(writer, "summary.txt");
	size_t unconfirmed = news->counts[NEWS_UNCONFIRMED], steps = 0, failing = 0;
	size_t drifts = 0, stopped = 0, retired = 0, last_retired = 0;

	for (size_t i = 0; i < news->count; i++) {
		const struct event *event = news->stories[i].event;

		if (event && event->shape == SHAPE_STOPPED) {
			stopped += event->is_recent;
			if (!event->is_recent && retired++ == 0)
				last_retired = news->stories[i].finding->series;
		} else if (event) {
			*(event->shape == SHAPE_DRIFT ? &drifts : &steps) += event->is_recent;
			failing += event_fails(event);
		}
	}
	if (failing > 0)
		buffer_printf(text, "The gate fails on %zu %s%s. ", failing,
		              drifts > 0 ? "change" : "step", plural(failing));
	else if (inquiry->gate.failures > 0)
		buffer_add_string(text, "The gate fails on what it could not check. ");
	else if (gate_is_set(&inquiry->gate))
		buffer_add_string(text, "The gate passes. ");
	buffer_printf(text, "The last %ld nights of %zu series have %zu lasting step%s",
	              inquiry->recent, series, steps, plural(steps));
	if (drifts > 0)
		buffer_printf(text, " and %zu drift%s", drifts, plural(drifts));
	if (unconfirmed > 0)
		buffer_printf(text, ", and %zu change%s too young to confirm", unconfirmed,
		              plural(unconfirmed));
	if (stopped > 0)
		buffer_printf(text, ". %zu series %s stopped running", stopped,
		              stopped == 1 ? "has" : "have");
	if (retired > 0)
		buffer_printf(text, ". %zu series stopped before those nights%s %s", retired,
		              retired == 1 ? ":" : ", such as",
		              quote(series_name(&writer->history->set, last_retired)).string);
	buffer_add_string(text, ".\n");
	output_close(&writer->output);
}

static void write_messages(struct writer *writer, size_t series)
{
	struct buffer *text = begin_file(writer, "messages.tsv");

	buffer_add_string(text, "status\tmessage\n");
	buffer_add(text, buffer_text(&writer->inquiry->gate.said));
	output_close(&writer->output);
	text = begin_file(writer, "plots.txt");
	if (series > (size_t)writer->dashboard->plots)
		buffer_printf(text,
		              "Only the first %ld series are plotted; --plots sets how many.\n",
		              writer->dashboard->plots);
	output_close(&writer->output);
}

static void write_plot_list(struct writer *writer)
{
	struct buffer *text = begin_file(writer, "plots.tsv");

	buffer_add_string(text, "table\tx\ttips\tunit\tseries\n");
	buffer_add(text, buffer_text(&writer->plots));
	output_close(&writer->output);
	buffer_free(&writer->plots);
}

void dashboard_write(const struct dashboard *dashboard, const struct inquiry *inquiry)
{
	if (access(dashboard->folder, F_OK) == 0)
		die("%s: exists already; --report makes a folder of its own", dashboard->folder);
	struct writer writer = {dashboard,
	                        inquiry,
	                        &inquiry->history,
	                        staging_folder(dashboard->folder),
	                        can_plot_nights(&inquiry->history.axis),
	                        allocate(inquiry->history.carry_names.count, sizeof(bool))};
	struct news news = news_gather(inquiry);
	size_t *order = allocate(inquiry->count, sizeof *order);
	size_t count = order_findings(inquiry, &news, order);
	size_t recent = news.count - news.counts[NEWS_EARLIER];

	write_summary(&writer, &news, count);
	write_messages(&writer, count);
	write_stories(&writer, "recent.tsv", &news, 0, recent);
	write_stories(&writer, "earlier.tsv", &news, recent, news.count);
	write_overview(&writer, order, count);
	for (size_t i = 0; i < count && i < (size_t)dashboard->plots; i++)
		write_plot(&writer, &inquiry->findings[order[i]], i + 1);
	write_plot_list(&writer);
	staging_commit();
	nights_free(&writer.nights);
	free(writer.shows_carried);
	free(order);
	free(news.stories);
}
