#include <math.h>

#include "common/base/memory.h"
#include "common/format/screen.h"
#include "filters/profile/figures.h"
#include "filters/profile/tsvtree/listing.h"

enum { DIGITS = 4 };

/* All of a tree's values have one number of places, which gives its total a few digits more. */
static int places_for(double whole)
{
	double places = whole != 0 ? DIGITS + 1 - floor(log10(fabs(whole))) : 0;

	return places > NUMBER_DIGITS ? NUMBER_DIGITS : places > 0 ? (int)places : 0;
}

static bool is_whole_number(struct number value)
{
	return number_compare(value, number_round_places(value, 0)) == 0;
}

static void add_value(struct buffer *rows, struct number value, int places)
{
	row_close_cell(rows, format_fixed(buffer_reserve(rows, FORMAT_SIZE), value, places));
}

struct outline {
	const struct cost_tree *costs;
	struct number *totals;
	double whole;
	int places;
	struct buffer rows;
};

static void add_line(struct outline *outline, struct call_visit visit)
{
	struct number self = costs_at(&outline->costs->self, visit.node);
	struct number total = visit.node == CALL_ROOT ? self : outline->totals[visit.node];
	struct buffer *rows = &outline->rows;

	row_string(rows, show_share(number_to_double(total), outline->whole).string);
	add_value(rows, total, outline->places);
	add_value(rows, self, outline->places);
	for (uint32_t depth = 1; depth < visit.depth; depth++)
		buffer_add_string(rows, "  ");
	row_cell(rows, visit.node == CALL_ROOT ? text_of("(outside all names)")
	                                       : call_tree_cell(&outline->costs->tree, visit.node));
	row_end(rows);
}

/* Returns how many paths it left out. */
static size_t add_lines(struct outline *outline, double least)
{
	const struct cost_tree *costs = outline->costs;
	struct call_visit *visits = cost_tree_walk(costs, outline->totals);
	uint32_t count = call_tree_count(&costs->tree), cut_depth = UINT32_MAX;
	size_t left_out = 0;

	for (uint32_t at = 1; at < count; at++) {
		if (visits[at].depth <= cut_depth)
			cut_depth = fabs(number_to_double(outline->totals[visits[at].node])) < least
			                    ? visits[at].depth
			                    : UINT32_MAX;
		if (cut_depth == UINT32_MAX)
			add_line(outline, visits[at]);
		else
			left_out++;
	}
	if (number_sign(costs_at(&costs->self, CALL_ROOT)) != 0)
		add_line(outline, visits[0]);
	free(visits);
	return left_out;
}

static void write_tree(const struct runs *runs, const struct cost_tree *costs, double least_share,
                       struct buffer *screen)
{
	struct outline outline = {costs, costs_totals(&costs->self, &costs->tree)};
	bool are_counts = true;

	for (uint32_t node = 0; node < call_tree_count(&costs->tree) && are_counts; node++)
		are_counts = is_whole_number(costs_at(&costs->self, node));
	outline.whole = number_to_double(outline.totals[CALL_ROOT]);
	outline.places = are_counts ? 0 : places_for(outline.whole);

	runs_describe(runs, costs, screen);
	buffer_add_string(screen, runs->label_names.count > 0 ? ", " : "");
	buffer_add(screen, buffer_text(&costs->metric));
	buffer_add_string(screen, ": ");
	quantity_write(screen, outline.totals[CALL_ROOT], costs->mix.unit, DIGITS + 2);
	buffer_add_byte(screen, '\n');

	/* The factor lets a path that has just the least share stay, however doubles round. */
	buffer_add_string(&outline.rows, "share\ttotal\tself\tname\n");
	size_t left_out = add_lines(&outline, least_share * fabs(outline.whole) * (1 - 1e-12));
	screen_add_columns(screen, buffer_text(&outline.rows), "rrrl");
	if (left_out > 0)
		buffer_printf(screen, "%zu %s under %g%% not shown\n", left_out,
		              left_out == 1 ? "path" : "paths", 100 * least_share);
	buffer_free(&outline.rows);
	free(outline.totals);
}

void listing_write_text(const struct runs *runs, double least_share)
{
	struct buffer screen = {0};

	for (size_t i = 0; i < runs->count; i++) {
		buffer_add_string(&screen, i > 0 ? "\n" : "");
		write_tree(runs, &runs->trees[i], least_share, &screen);
	}
	screen_print(&screen);
}
