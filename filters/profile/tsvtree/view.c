#include "filters/profile/tsvtree/view.h"

#include "common/base/memory.h"
#include "common/table/row.h"

/* Rows are the tree's names and then these two, except that those of paths are its nodes. */
enum { ROW_OUTSIDE, ROW_OWN, EXTRA_ROWS };

static uint32_t extra_row(const struct view *view, uint32_t which)
{
	return (uint32_t)view->tree->names.count + which;
}

static uint32_t name_of(const struct view *view, uint32_t node)
{
	return node == CALL_ROOT ? extra_row(view, ROW_OUTSIDE)
	                         : call_tree_edge(view->tree, node).name;
}

static uint32_t row_of(const struct view *view, uint32_t node)
{
	if (view->kind == VIEW_PATHS)
		return node;
	uint32_t name = name_of(view, node);
	if (view->kind == VIEW_FUNCTIONS)
		return name;
	if (node == CALL_ROOT)
		return VIEW_UNUSED;
	uint32_t caller = name_of(view, call_tree_edge(view->tree, node).parent);
	if (view->kind == VIEW_CALLERS)
		return name == view->subject ? caller : VIEW_UNUSED;
	return caller == view->subject ? name : VIEW_UNUSED;
}

/* A row is open while the walk is under a node that has given it a total. */
static void assign_rows(struct view *view, const struct call_visit *visits)
{
	uint32_t count = call_tree_count(view->tree), depth = 0;
	bool *is_open = allocate(view->row_count, sizeof *is_open);
	uint32_t *path = allocate(count, sizeof *path);

	for (uint32_t at = 1; at < count; at++) {
		uint32_t node = visits[at].node, row = view->rows[node] = row_of(view, node);

		for (; depth >= visits[at].depth; depth--)
			if (view->gives_total[path[depth]])
				is_open[view->rows[path[depth]]] = false;
		path[++depth] = node;
		if (row == VIEW_UNUSED)
			continue;
		view->gives_total[node] = !is_open[row];
		is_open[row] = true;
		view->places[row] = at;
	}
	free(path);
	free(is_open);
}

static struct text cell_of(const struct view *view, uint32_t row)
{
	if (row < view->tree->names.count)
		return dictionary_key(&view->tree->names, row);
	return text_of(row == extra_row(view, ROW_OWN) ? "[self]" : "");
}

static int compare_rows(const void *a, const void *b, void *view)
{
	return cost_tree_compare_names(cell_of(view, *(const uint32_t *)a),
	                               cell_of(view, *(const uint32_t *)b));
}

static void place_by_name(struct view *view)
{
	uint32_t *sorted = allocate(view->row_count, sizeof *sorted), count = 0;

	for (uint32_t row = 0; row < view->row_count; row++)
		if (view->places[row] != VIEW_UNUSED)
			sorted[count++] = row;
	qsort_r(sorted, count, sizeof *sorted, compare_rows, view);
	for (uint32_t i = 0; i < count; i++)
		view->places[sorted[i]] = i;
	free(sorted);
}

bool view_init(struct view *view, enum view_kind kind, const struct cost_tree *costs,
               struct text subject)
{
	const struct call_tree *tree = &costs->tree;
	uint32_t count = call_tree_count(tree);

	*view = (struct view){kind, tree,
	                      kind == VIEW_PATHS ? count : tree->names.count + EXTRA_ROWS};
	if (kind >= VIEW_CALLERS) {
		size_t name = dictionary_find(&tree->names, subject);

		if (name == DICTIONARY_ABSENT)
			return false;
		view->subject = (uint32_t)name;
	}
	view->rows = allocate(count, sizeof *view->rows);
	view->gives_total = allocate(count, sizeof *view->gives_total);
	view->places = allocate(view->row_count, sizeof *view->places);
	memset(view->places, 0xff, view->row_count * sizeof *view->places);

	struct call_visit *visits =
		kind == VIEW_PATHS ? cost_tree_walk(costs, NULL) : call_tree_walk(tree, NULL);
	assign_rows(view, visits);
	free(visits);
	view->rows[CALL_ROOT] = row_of(view, CALL_ROOT);
	if (kind < VIEW_CALLERS && (number_sign(costs_at(&costs->self, CALL_ROOT)) != 0 ||
	                            number_sign(costs_at(&costs->base, CALL_ROOT)) != 0))
		view->places[view->rows[CALL_ROOT]] = 0;
	if (kind == VIEW_CALLEES)
		view->places[extra_row(view, ROW_OWN)] = 0;
	if (kind != VIEW_PATHS)
		place_by_name(view);
	return true;
}

static void add(struct number *sum, struct number value)
{
	if (number_sign(value) != 0)
		*sum = number_add(*sum, value);
}

struct view_sums *view_measure(const struct view *view, const struct costs *costs)
{
	struct view_sums *sums = allocate(view->row_count, sizeof *sums);
	struct number *totals = costs_totals(costs, view->tree);

	for (size_t row = 0; row < view->row_count; row++)
		sums[row] = (struct view_sums){number_integer(0), number_integer(0)};
	totals[CALL_ROOT] = costs_at(costs, CALL_ROOT);
	for (uint32_t node = 0; node < call_tree_count(view->tree); node++) {
		struct number self = costs_at(costs, node);
		uint32_t row = view->rows[node];

		if (row != VIEW_UNUSED)
			add(&sums[row].self, self);
		if (row != VIEW_UNUSED && (view->gives_total[node] || node == CALL_ROOT))
			add(&sums[row].total, totals[node]);
		if (view->kind == VIEW_CALLEES && name_of(view, node) == view->subject) {
			add(&sums[extra_row(view, ROW_OWN)].self, self);
			add(&sums[extra_row(view, ROW_OWN)].total, self);
		}
	}
	free(totals);
	return sums;
}

/* Rows come in any order, so a path is written from its end. */
static void add_path(const struct call_tree *tree, uint32_t leaf, struct buffer *cells)
{
	size_t size = 0;

	for (uint32_t node = leaf; node != CALL_ROOT; node = call_tree_edge(tree, node).parent)
		size += call_tree_cell(tree, node).size + 1;
	char *at = buffer_reserve(cells, size) + size;
	for (uint32_t node = leaf; node != CALL_ROOT; node = call_tree_edge(tree, node).parent) {
		struct text name = call_tree_cell(tree, node);

		*--at = node == leaf ? '\t' : ';';
		at -= name.size;
		memcpy(at, name.data, name.size);
	}
	cells->size += size;
}

void view_name(const struct view *view, uint32_t row, struct buffer *cells)
{
	if (view->kind != VIEW_PATHS)
		row_cell(cells, cell_of(view, row));
	else if (row == CALL_ROOT)
		row_empty(cells);
	else
		add_path(view->tree, row, cells);
}

void view_free(struct view *view)
{
	free(view->places);
	free(view->rows);
	free(view->gives_total);
}
