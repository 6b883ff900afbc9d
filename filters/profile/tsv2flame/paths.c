/* What tsv2flame does with paths besides drawing them. */
#include <math.h>

#include "common/base/memory.h"
#include "common/extract/call_path.h"
#include "common/table/row.h"
#include "filters/profile/tsv2flame/flame.h"

struct text flame_text(struct text cell, struct buffer *scratch)
{
	struct text text = cell_unescape(cell, scratch);

	for (size_t i = 0; text.data != cell.data && i < text.size; i++)
		if (scratch->data[i] == '\n' || scratch->data[i] == '\r')
			scratch->data[i] = ' ';
	return text;
}

/* A path that is being turned round: `source` is its next name, and `target` what it has so far. */
struct cursor {
	uint32_t leaf, source, target;
	double weight;
};

static double weight_of(const struct cost_tree *costs, uint32_t node)
{
	return fabs(number_to_double(costs_at(&costs->self, node))) +
	       fabs(number_to_double(costs_at(&costs->base, node)));
}

static double lighter_side(const struct cost_tree *costs)
{
	double self = 0, base = 0;

	for (uint32_t node = 0; node < call_tree_count(&costs->tree); node++) {
		self += fabs(number_to_double(costs_at(&costs->self, node)));
		base += fabs(number_to_double(costs_at(&costs->base, node)));
	}
	return base > 0 && base < self ? base : self;
}

/* All paths grow by one name at a time, since in full they can be a thousand times the tree. */
void flame_reverse(struct cost_tree *costs, double least_share)
{
	struct cost_tree turned = {.mix = costs->mix, .tree.names = costs->tree.names};
	struct cursor *cursors = allocate(call_tree_count(&costs->tree), sizeof *cursors);
	double least = least_share * lighter_side(costs), *weights = NULL;
	size_t count = 0, capacity = 0;

	for (uint32_t node = 0; node < call_tree_count(&costs->tree); node++)
		if (weight_of(costs, node) > 0)
			cursors[count++] =
				(struct cursor){node, node, CALL_ROOT, weight_of(costs, node)};
	while (count > 0) {
		size_t kept = 0;

		for (size_t i = 0; i < count; i++) {
			struct cursor cursor = cursors[i];

			if (cursor.source != CALL_ROOT &&
			    (cursor.target == CALL_ROOT || weights[cursor.target] >= least)) {
				struct call_edge edge = call_tree_edge(&costs->tree, cursor.source);

				cursor.source = edge.parent;
				cursor.target =
					call_tree_child(&turned.tree, cursor.target, edge.name);
				weights = grow(weights, &capacity, (size_t)cursor.target + 1,
				               sizeof *weights);
				weights[cursor.target] += cursor.weight;
				cursors[kept++] = cursor;
				continue;
			}
			costs_add(&turned.self, cursor.target, costs_at(&costs->self, cursor.leaf));
			costs_add(&turned.base, cursor.target, costs_at(&costs->base, cursor.leaf));
		}
		count = kept;
	}
	buffer_set(&turned.metric, buffer_text(&costs->metric));
	costs->tree.names = (struct dictionary){0};
	cost_tree_free(costs);
	*costs = turned;
	free(cursors);
	free(weights);
}

/* Other viewers read whole numbers, so times become nanoseconds. None reads a negative one. */
static struct number foldable(struct number value, const struct unit *unit,
                              const struct unit *nanosecond)
{
	if (number_sign(value) < 0)
		return number_integer(0);
	return unit && unit_fits(unit, nanosecond)
	               ? number_round_places(unit_convert(value, unit, nanosecond), 0)
	               : value;
}

static void add_value(struct buffer *line, struct number value)
{
	char digits[FORMAT_SIZE];

	buffer_add_byte(line, ' ');
	buffer_add(line, text_between(digits, format_number(digits, value)));
}

void flame_fold(const struct cost_tree *costs, bool is_diff, struct output *output)
{
	const struct unit *nanosecond = unit_of(text_of("ns"));
	struct call_visit *visits = cost_tree_walk(costs, NULL);
	struct call_path path = {.joint = ";"};
	struct buffer scratch = {0};

	for (uint32_t at = 0; at < call_tree_count(&costs->tree); at++) {
		uint32_t node = visits[at].node;
		struct number base =
			foldable(costs_at(&costs->base, node), costs->mix.unit, nanosecond);
		struct number self =
			foldable(costs_at(&costs->self, node), costs->mix.unit, nanosecond);

		if (node != CALL_ROOT)
			call_path_enter(&path, visits[at].depth,
			                flame_text(call_tree_cell(&costs->tree, node), &scratch));
		if (number_sign(base) == 0 && number_sign(self) == 0)
			continue;
		buffer_add(&output->buffer, buffer_text(&path.text));
		if (is_diff)
			add_value(&output->buffer, base);
		add_value(&output->buffer, self);
		buffer_add_byte(&output->buffer, '\n');
		output_advance(output);
	}
	buffer_free(&scratch);
	call_path_free(&path);
	free(visits);
}
