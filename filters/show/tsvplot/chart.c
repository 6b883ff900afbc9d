#include "filters/show/tsvplot/chart.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"

/* Past this, gnuplot's own arithmetic on a range overflows. */
static const double largest_drawn = 1e250;

/* Counts of nodes that span this factor crowd together on a linear scale. */
static const double wide_span = 16;

static const struct range nothing = {HUGE_VAL, -HUGE_VAL};

static bool can_draw(double value, bool logarithmic)
{
	return fabs(value) <= largest_drawn && (!logarithmic || value >= 1 / largest_drawn);
}

static void widen(struct range *range, double value)
{
	*range = (struct range){fmin(range->low, value), fmax(range->high, value)};
}

/* Whether the first values at the positions of x only rise, or only fall, as after tsvsort. */
static bool is_sorted_by_height(const struct chart *chart)
{
	double last = (double)NAN;
	bool rises = false, falls = false;
	size_t seen = 0;

	for (const struct point *at = chart->points; at < chart->points + chart->count; at++)
		if ((size_t)at->x == seen) {
			rises |= at->height > last;
			falls |= at->height < last;
			last = at->height;
			seen++;
		}
	return rises != falls;
}

static const char *option_that_measures(const struct request *request)
{
	return request->log_x                 ? "--log-x"
	       : request->ideal != IDEAL_NONE ? "--ideal"
	       : request->curve_count > 0     ? "--curve"
	                                      : NULL;
}

static void place_dimensions(struct chart *chart)
{
	struct request *request = &chart->request;
	const char *option = option_that_measures(request);
	bool has_limits = !(isnan(request->x_limits.low) && isnan(request->x_limits.high));

	if (request->style == STYLE_HEATMAP)
		dimension_position(&chart->x, SPACING_SORTED);
	else if (request->style == STYLE_BARS)
		dimension_position(&chart->x,
		                   is_sorted_by_height(chart) ? SPACING_LISTED : SPACING_EVEN);
	else
		dimension_position(&chart->x,
		                   option || has_limits ? SPACING_MEASURED : SPACING_USUAL);
	dimension_position(&chart->series, SPACING_SORTED);
	dimension_position(&chart->facets, SPACING_SORTED);
	dimension_position(&chart->markers, SPACING_SORTED);
	if (option && chart->x.kind != AXIS_OF_NUMBERS)
		die("%s needs points or lines, and only numbers in the column of -x", option);
	if (chart->x.kind == AXIS_OF_NAMES && has_limits)
		die("--x-range needs points or lines, and numbers or dates in the column of -x; "
		    "%s",
		    request->is_horizontal ? "the bars' lengths are y" : "try --where");
	if (chart->x.kind == AXIS_OF_DATES)
		request->x_limits = request->x_dates;
	if (chart->x.unit && !request->x_label)
		buffer_printf(&chart->x.label, " (%s)", chart->x.unit->name.data);
}

/* Sizes double from one to the next, as counts of nodes do. */
static void choose_log_for_sizes(struct chart *chart)
{
	struct request *request = &chart->request;
	struct range sizes = nothing;

	for (size_t i = 0; i < chart->x.cells.count; i++)
		widen(&sizes, chart->x.positions[i]);
	request->log_x |= !request->is_linear && !(request->x_limits.low <= 0) && sizes.low > 0 &&
	                  sizes.high >= wide_span * sizes.low;
}

/* A point with no place is dropped. One with no height stays, as a gap in its line. */
static void place_points(struct chart *chart)
{
	const struct request *request = &chart->request;
	size_t kept = 0, left_out = 0;

	for (size_t i = 0; i < chart->count; i++) {
		struct point point = chart->points[i];

		point.x = chart->x.positions[(size_t)point.x];
		point.series = (uint32_t)chart->series.positions[point.series] & 0xffffff;
		point.panel = (uint8_t)chart->facets.positions[point.panel];
		point.marker = (uint8_t)chart->markers.positions[point.marker];
		if (!can_draw(point.x, request->log_x) || !can_draw(point.height, request->log_y)) {
			left_out += isnan(point.height) ? 0 : 1;
			point.height = (double)NAN;
		}
		if (can_draw(point.x, request->log_x))
			chart->points[kept++] = point;
	}
	chart->count = kept;
	if (left_out > 0)
		warn("left out %zu value%s with no place: infinite, without x, or not above 0 on a "
		     "log scale",
		     left_out, left_out == 1 ? "" : "s");
}

static int by_track(const struct point *a, const struct point *b)
{
	return a->panel != b->panel     ? a->panel - b->panel
	       : a->series != b->series ? a->series - b->series
	                                : a->marker - b->marker;
}

static int by_track_and_row(const void *left, const void *right)
{
	const struct point *a = left, *b = right;
	int order = by_track(a, b);

	return order != 0 ? order : a->number - b->number;
}

/* Heights settle ties, so that the order of the rows does not show. A gap goes last. */
static int by_track_and_x(const void *left, const void *right)
{
	const struct point *a = left, *b = right;
	int order = by_track(a, b);

	if (order != 0 || a->x != b->x)
		return order != 0 ? order : (a->x > b->x) - (a->x < b->x);
	if (isnan(a->height) || isnan(b->height))
		return !isnan(b->height) - !isnan(a->height);
	return (a->height > b->height) - (a->height < b->height);
}

/* A bar or a cell would hide another; a line only turns back on itself. */
static void check_repeats(const struct chart *chart)
{
	static const char advice[] = "part them with --where or --by, or reduce them with tsvagg";
	const struct point *previous = NULL;

	for (const struct point *at = chart->points; at < chart->points + chart->count; at++) {
		if (isnan(at->height))
			continue;
		if (previous && by_track(previous, at) == 0 && previous->x == at->x) {
			struct quoted x = quote(dimension_cell_at(&chart->x, at->x));

			if (chart->request.style != STYLE_LINES)
				die("one series has several values at %s; %s", x.string, advice);
			warn("one line has several values at %s; %s", x.string, advice);
			return;
		}
		previous = at;
	}
}

/* A track starts at its first height. */
static void find_tracks(struct chart *chart)
{
	const struct point *at = chart->points, *end = at + chart->count;
	size_t capacities[CHART_PANEL_LIMIT] = {0};

	while (at < end) {
		struct panel *panel = &chart->panels[at->panel];
		struct track track = {at++};

		if (isnan(track.start->height))
			continue;
		while (at < end && by_track(track.start, at) == 0)
			at++;
		track.end = at;
		panel->tracks = grow(panel->tracks, &capacities[track.start->panel],
		                     panel->track_count + 1, sizeof track);
		panel->tracks[panel->track_count++] = track;
	}
}

/* Bars above 0 and bars below it make two stacks. */
static void stack_bars(struct chart *chart)
{
	size_t positions = (size_t)dimension_last_position(&chart->x) + 1;
	const struct point **tops = allocate(2 * positions, sizeof(const struct point *));

	for (struct point *at = chart->points; at < chart->points + chart->count; at++) {
		const struct point **top = &tops[2 * (size_t)at->x + (at->height < 0)];
		struct detail *detail = &chart->details[at->number];

		if (isnan(at->height))
			continue;
		if (*top && (*top)->panel == at->panel) {
			chart->details[(*top)->number].is_covered = true;
			detail->base = (*top)->height;
			detail->error.low += detail->base;
			detail->error.high += detail->base;
			at->height += detail->base;
		}
		*top = at;
	}
	free(tops);
}

/* The power of x that the first step of a line is nearest to. */
static enum ideal guess_ideal(const struct chart *chart)
{
	const struct point *first = NULL;

	for (const struct point *at = chart->points; at < chart->points + chart->count; at++) {
		if (isnan(at->height))
			continue;
		if (!first || by_track(first, at) != 0) {
			first = at;
		} else if (at->x > first->x) {
			double power = log(at->height / first->height) / log(at->x / first->x);

			return power > 0.4    ? IDEAL_RISING
			       : power < -0.4 ? IDEAL_FALLING
			                      : IDEAL_FLAT;
		}
	}
	return IDEAL_RISING;
}

static void settle_ideal(struct chart *chart)
{
	struct request *request = &chart->request;
	struct range counts = nothing;
	double least = fmin(request->y_limits.low, request->y_limits.high);

	for (const struct point *at = chart->points; at < chart->points + chart->count; at++) {
		widen(&counts, at->x);
		least = fmin(least, at->height);
	}
	for (size_t i = 0; i < request->level_count; i++)
		least = fmin(least, request->levels[i]);
	if (counts.low <= 0)
		die("--ideal needs counts above 0 in the column of -x, not %g", counts.low);
	if (request->ideal == IDEAL_GUESSED)
		request->ideal = guess_ideal(chart);
	if (request->is_linear || request->log_x || request->log_y || request->x_limits.low <= 0 ||
	    counts.high < wide_span * counts.low)
		return;
	request->log_x = request->ideal == IDEAL_FLAT || least > 0;
	request->log_y = request->ideal != IDEAL_FLAT && least > 0;
}

static bool is_shown(const struct chart *chart, const struct point *point)
{
	struct range limits = chart->request.x_limits;

	return !isnan(point->height) && !(point->x < limits.low) && !(point->x > limits.high);
}

static void include(const struct chart *chart, struct panel *panel, double height)
{
	if (can_draw(height, chart->request.log_y))
		widen(&panel->heights, height);
}

static void measure_track(struct chart *chart, struct panel *panel, struct track track)
{
	for (const struct point *at = track.start; at < track.end; at++) {
		if (!is_shown(chart, at))
			continue;
		widen(&chart->x_range, at->x);
		widen(&panel->heights, at->height);
		if (chart->details) {
			include(chart, panel, chart->details[at->number].error.low);
			include(chart, panel, chart->details[at->number].error.high);
		}
		if (chart->request.ideal != IDEAL_NONE)
			include(chart, panel, chart_ideal(chart, track, at->x));
	}
}

/* Of roofs that share a slope, the highest can be named only over its ceiling. */
static void add_headroom(const struct chart *chart, struct panel *panel)
{
	const double share = 0.08;
	double low = panel->heights.low, high = panel->heights.high;

	include(chart, panel,
	        chart->request.log_y ? high * pow(high / low, share) : high + (high - low) * share);
}

/* The scale of y takes in all of each curve that lies along the scale of x. */
static void measure_curves(const struct chart *chart, struct panel *panel)
{
	enum { STEPS = 64 };
	struct range range = chart->x_range, limits = chart->request.x_limits;

	range.low = isnan(limits.low) ? range.low : limits.low;
	range.high = isnan(limits.high) ? range.high : limits.high;
	for (size_t i = 0; i < chart->request.curve_count; i++)
		for (int step = 0; step <= STEPS; step++)
			include(chart, panel,
			        chart_curve(chart, i,
			                    chart_between(chart, range, (double)step / STEPS)));
	if (chart->request.curve_count > 1)
		add_headroom(chart, panel);
}

static bool measure(struct chart *chart)
{
	struct panel *first = chart->panels, *end = first + chart->facets.cells.count;

	chart->x_range = chart->heights = nothing;
	for (struct panel *panel = first; panel < end; panel++) {
		panel->heights = nothing;
		for (size_t i = 0; i < panel->track_count; i++)
			measure_track(chart, panel, panel->tracks[i]);
	}
	if (chart->x_range.low > chart->x_range.high)
		return false;
	for (struct panel *panel = first; panel < end; panel++) {
		for (size_t i = 0; i < chart->request.level_count; i++)
			include(chart, panel, chart->request.levels[i]);
		measure_curves(chart, panel);
		chart->heights.low = fmin(chart->heights.low, panel->heights.low);
		chart->heights.high = fmax(chart->heights.high, panel->heights.high);
	}
	for (struct panel *panel = first; panel < end; panel++)
		if (!chart->request.has_own_scales || panel->heights.low > panel->heights.high)
			panel->heights = chart->heights;
	return true;
}

bool chart_arrange(struct chart *chart)
{
	const struct request *request = &chart->request;

	place_dimensions(chart);
	if (chart->x.is_size && request->ideal == IDEAL_NONE)
		choose_log_for_sizes(chart);
	place_points(chart);
	qsort(chart->points, chart->count, sizeof *chart->points,
	      request->is_in_order ? by_track_and_row : by_track_and_x);
	if (request->style != STYLE_POINTS && !request->is_in_order)
		check_repeats(chart);
	if (request->is_stacked)
		stack_bars(chart);
	if (request->ideal != IDEAL_NONE)
		settle_ideal(chart);
	find_tracks(chart);
	return measure(chart);
}

struct detail chart_detail(const struct chart *chart, const struct point *point)
{
	return chart->details ? chart->details[point->number]
	                      : (struct detail){{(double)NAN, (double)NAN}};
}

double chart_ideal(const struct chart *chart, struct track track, double x)
{
	return track.start->height * pow(x / track.start->x, chart->request.ideal);
}

double chart_curve(const struct chart *chart, size_t curve, double x)
{
	double height = formula_at(&chart->request.curves[curve], x);

	return can_draw(height, chart->request.log_y) ? height : (double)NAN;
}

double chart_between(const struct chart *chart, struct range range, double share)
{
	if (chart->request.log_x)
		return exp((1 - share) * log(range.low) + share * log(range.high));
	return (1 - share) * range.low + share * range.high;
}
