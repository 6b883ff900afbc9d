#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/axis.h"
#include "common/table/nearest.h"
#include "filters/profile/tsvtree/listing.h"

static const char *const plain_columns[] = {"self",        "total", "self_share",
                                            "total_share", "unit",  NULL};
static const char *const rank_columns[] = {"mean", "max", "slowest_rank", "imbalance", NULL};
static const char *const diff_columns[] = {"self_base",  "self_new",  "self_difference",
                                           "total_base", "total_new", "total_difference",
                                           "status",     "unit",      NULL};

struct row {
	uint32_t number, place;
	struct number first, second; /* what it is ordered by */
};

struct peak {
	struct number sum, most;
	size_t rank;
};

/* One run and metric. */
struct sheet {
	const struct listing *listing;
	const struct cost_tree *costs;
	struct view view;
	struct view_sums *sums, *base_sums;
	struct peak *peaks;
	struct number whole;
};

static void add_columns(struct dictionary *names, const char *const *columns)
{
	for (; *columns; columns++)
		if (!dictionary_add_new(names, text_of(*columns)))
			die("two columns would be called '%s'; leave that label out with -g",
			    *columns);
}

static void write_header(const struct listing *listing, const struct runs *runs,
                         struct ranking *ranking)
{
	struct dictionary names = {0};

	for (size_t i = 0; i < runs->label_names.count; i++)
		dictionary_add(&names, dictionary_key(&runs->label_names, i));
	add_columns(&names, (const char *[]){"metric",
	                                     listing->kind == VIEW_PATHS ? "path" : "name", NULL});
	add_columns(&names, listing->is_diff ? diff_columns : plain_columns);
	if (runs->has_ranks)
		add_columns(&names, rank_columns);
	ranking_begin(ranking, &names);
	for (size_t i = 0; i < ranking->order.count; i++) {
		struct row_key *key = &ranking->order.keys[i];
		struct text name = dictionary_key(&names, key->column);
		bool is_sum = text_starts(name, "self") || text_starts(name, "total");

		if (key->column >= runs->label_names.count &&
		    ((is_sum && !text_ends(name, "_share")) || text_is(name, "mean") ||
		     text_is(name, "max")))
			key->unit_column = dictionary_find(&names, text_of("unit"));
	}
	dictionary_free(&names);
}

/* Of ranks that tie, the first in order is the slowest. */
static struct peak *find_peaks(const struct sheet *sheet)
{
	const struct cost_tree *costs = sheet->costs;
	struct peak *peaks = allocate(sheet->view.row_count, sizeof *peaks);
	uint32_t *ranks = axis_sort_keys(&costs->ranks);

	for (size_t i = 0; i < costs->ranks.count; i++) {
		struct view_sums *sums = view_measure(&sheet->view, &costs->by_rank[ranks[i]]);

		for (size_t row = 0; row < sheet->view.row_count; row++) {
			struct number value =
				sheet->listing->by_total ? sums[row].total : sums[row].self;
			struct peak *peak = &peaks[row];

			peak->sum = i == 0 ? value : number_add(peak->sum, value);
			if (i == 0 || number_compare(value, peak->most) > 0)
				*peak = (struct peak){peak->sum, value, ranks[i]};
		}
		free(sums);
	}
	free(ranks);
	return peaks;
}

static struct number change_of(struct number base, struct number now)
{
	struct number change = number_subtract(now, base);

	return number_sign(change) < 0 ? number_negate(change) : change;
}

static int compare_rows(const void *first, const void *second)
{
	const struct row *a = first, *b = second;
	int order = number_compare(b->first, a->first);

	if (order == 0)
		order = number_compare(b->second, a->second);
	return order != 0 ? order : (a->place > b->place) - (a->place < b->place);
}

static struct row *order_rows(const struct sheet *sheet, size_t *count)
{
	struct row *rows = allocate(sheet->view.row_count, sizeof *rows);

	*count = 0;
	for (uint32_t i = 0; i < sheet->view.row_count; i++) {
		struct view_sums size = sheet->sums[i];

		if (sheet->view.places[i] == VIEW_UNUSED)
			continue;
		if (sheet->base_sums)
			size = (struct view_sums){change_of(sheet->base_sums[i].self, size.self),
			                          change_of(sheet->base_sums[i].total, size.total)};
		rows[(*count)++] =
			sheet->listing->by_total
				? (struct row){i, sheet->view.places[i], size.total, size.self}
				: (struct row){i, sheet->view.places[i], size.self, size.total};
	}
	qsort(rows, *count, sizeof *rows, compare_rows);
	return rows;
}

static void add_change(struct buffer *cells, struct number base, struct number now)
{
	row_number(cells, base);
	row_number(cells, now);
	row_number(cells, number_subtract(now, base));
}

static void add_figures(const struct sheet *sheet, uint32_t row, struct buffer *cells)
{
	struct view_sums sums = sheet->sums[row];

	if (sheet->base_sums) {
		struct view_sums base = sheet->base_sums[row];
		bool was_there = number_sign(base.total) != 0,
		     is_there = number_sign(sums.total) != 0;

		add_change(cells, base.self, sums.self);
		add_change(cells, base.total, sums.total);
		row_string(cells, was_there == is_there ? "" : is_there ? "new" : "gone");
	} else {
		row_number(cells, sums.self);
		row_number(cells, sums.total);
		row_number(cells, number_divide(sums.self, sheet->whole));
		row_number(cells, number_divide(sums.total, sheet->whole));
	}
	row_cell(cells, unit_name(sheet->costs->mix.unit));
}

static void add_peak(const struct sheet *sheet, uint32_t row, struct buffer *cells)
{
	const struct dictionary *ranks = &sheet->costs->ranks;
	struct number count = number_integer((int128)ranks->count);
	struct peak peak = sheet->peaks[row];

	row_number(cells, number_divide(peak.sum, count));
	row_number(cells, peak.most);
	row_cell(cells,
	         number_sign(peak.most) != 0 ? dictionary_key(ranks, peak.rank) : text_of(""));
	row_number(cells, number_divide(number_multiply(peak.most, count), peak.sum));
}

static void write_sheet(struct sheet *sheet, bool has_ranks, struct ranking *ranking)
{
	const struct cost_tree *costs = sheet->costs;
	struct buffer cells = {0};
	size_t count;

	sheet->whole = number_integer(0);
	for (uint32_t node = 0; node < call_tree_count(&costs->tree); node++)
		sheet->whole = number_add(sheet->whole, costs_at(&costs->self, node));
	sheet->sums = view_measure(&sheet->view, &costs->self);
	sheet->base_sums =
		sheet->listing->is_diff ? view_measure(&sheet->view, &costs->base) : NULL;
	sheet->peaks = has_ranks ? find_peaks(sheet) : NULL;

	struct row *rows = order_rows(sheet, &count);
	for (size_t i = 0; i < count && (long)i != sheet->listing->top; i++) {
		buffer_set(&cells, buffer_text(&costs->labels));
		row_cell(&cells, buffer_text(&costs->metric));
		view_name(&sheet->view, rows[i].number, &cells);
		add_figures(sheet, rows[i].number, &cells);
		if (has_ranks)
			add_peak(sheet, rows[i].number, &cells);
		row_end(&cells);
		ranking_add(ranking, buffer_text(&cells));
	}
	buffer_free(&cells);
	free(rows);
	free(sheet->sums);
	free(sheet->base_sums);
	free(sheet->peaks);
}

/* The subject as a cell of the table. It is an error if no run has it. */
static void find_subject(const char *subject, const struct runs *runs, struct buffer *cell)
{
	struct call_tree spelling = {0};

	buffer_set(cell,
	           dictionary_key(&spelling.names, call_tree_name(&spelling, text_of(subject))));
	call_tree_free(&spelling);
	for (size_t i = 0; i < runs->count; i++)
		if (dictionary_find(&runs->trees[i].tree.names, buffer_text(cell)) !=
		    DICTIONARY_ABSENT)
			return;
	struct listed nearest =
		runs->count > 0 ? nearest_names(&runs->trees[0].tree.names, text_of(subject))
				: (struct listed){""};
	die("no function is called %s%s%s", quote(text_of(subject)).string,
	    *nearest.string ? "; the nearest names are " : "", nearest.string);
}

void listing_write_table(const struct listing *listing, const struct runs *runs,
                         struct ranking *ranking)
{
	struct buffer subject = {0};

	if (listing->subject)
		find_subject(listing->subject, runs, &subject);
	write_header(listing, runs, ranking);
	for (size_t i = 0; i < runs->count; i++) {
		struct sheet sheet = {listing, &runs->trees[i]};

		if (view_init(&sheet.view, listing->kind, sheet.costs, buffer_text(&subject)))
			write_sheet(&sheet, runs->has_ranks, ranking);
		view_free(&sheet.view);
	}
	buffer_free(&subject);
}
