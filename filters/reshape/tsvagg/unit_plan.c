#include "filters/reshape/tsvagg/unit_plan.h"

#include "common/base/memory.h"
#include "common/base/report.h"

void unit_plan_init(struct unit_plan *plan, const struct query *query)
{
	*plan = (struct unit_plan){
		query, NO_METRIC, .store = allocate(query->field_count, sizeof *plan->store),
		.sources = allocate(query->field_count, sizeof(struct unit_source *))};
	for (size_t i = 0; i < query->key_count + query->pivots && plan->metric_key == NO_METRIC;
	     i++)
		if (text_equal_folded(buffer_text(&query->fields[i].title), text_of("metric")))
			plan->metric_key = i;
	plan->rows_name_metric = plan->metric_key < query->key_count;
	unit_plan_add_sources(plan);
}

void unit_plan_add_sources(struct unit_plan *plan)
{
	const struct query *query = plan->query;

	for (size_t i = query->first_value; i < query->field_count; i++) {
		struct text title = buffer_text(&query->fields[i].unit_title);
		size_t first = query->first_value;

		while (!text_equal(buffer_text(&query->fields[first].unit_title), title))
			first++;
		if (title.size > 0 && !plan->sources[i])
			plan->sources[i] =
				plan->sources[first] ? plan->sources[first] : &plan->store[i];
	}
}

static void forget_meetings(struct unit_source *source)
{
	for (size_t metric = 0; metric < source->metric_capacity; metric++)
		for (struct meeting *meeting; (meeting = source->meetings[metric]); free(meeting))
			source->meetings[metric] = meeting->next;
}

void unit_plan_start_again(struct unit_plan *plan)
{
	for (size_t i = 0;
	     plan->metric_key < plan->query->key_count && i < plan->query->field_count; i++)
		forget_meetings(&plan->store[i]); /* the metrics have new numbers */
}

void unit_plan_free(struct unit_plan *plan)
{
	for (size_t i = 0; i < plan->query->field_count; i++) {
		forget_meetings(&plan->store[i]);
		free((void *)plan->store[i].meetings);
		free((void *)plan->store[i].of_columns);
	}
	free(plan->store);
	free((void *)plan->sources);
	free(plan->clash);
}

void unit_plan_begin_group(struct unit_plan *plan)
{
	for (size_t i = plan->query->first_value; i < plan->query->field_count; i++)
		plan->store[i].of_group = NULL;
}

static bool is_of_kind(struct unit_plan *plan, size_t field, const struct unit **known,
                       const struct unit *unit)
{
	if (unit_fits(*known, unit)) {
		*known = *known ? *known : unit;
		return true;
	}
	plan->unlike[0] = *known;
	plan->unlike[1] = unit;
	plan->clash = string_format("column %s: %s",
	                            quote(buffer_text(&plan->query->fields[field].title)).string,
	                            unit_clash(*known, unit, "-g").string);
	return false;
}

const struct meeting *unit_plan_meet(struct unit_plan *plan, size_t field, struct whereabouts where,
                                     const struct unit *unit)
{
	struct unit_source *source = plan->sources[field];

	if (where.pivot >= source->column_capacity)
		source->of_columns = grow((void *)source->of_columns, &source->column_capacity,
		                          where.pivot + 1, sizeof(struct unit *));
	if (where.metric >= source->metric_capacity)
		source->meetings = grow((void *)source->meetings, &source->metric_capacity,
		                        where.metric + 1, sizeof(struct meeting *));
	if (!is_of_kind(plan, field, &source->of_group, unit) ||
	    (!plan->rows_name_metric &&
	     !is_of_kind(plan, field, &source->of_columns[where.pivot], unit)))
		return NULL;

	struct meeting **meeting = &source->meetings[where.metric];
	while (*meeting && !unit_mix_add(&(*meeting)->mix, unit))
		meeting = &(*meeting)->next;
	if (!*meeting) {
		*meeting = allocate(1, sizeof **meeting);
		(*meeting)->first = (*meeting)->mix.unit = unit;
	}
	source->is_mixed |= (*meeting)->mix.is_mixed;
	return *meeting;
}

const struct unit_mix *unit_plan_find(const struct unit_plan *plan, size_t field,
                                      struct whereabouts where, const struct unit *unit)
{
	const struct unit_source *source = plan->sources[field];
	bool spans_metrics = plan->rows_name_metric && plan->metric_key == NO_METRIC;

	if (!source || where.metric >= source->metric_capacity || (!unit && spans_metrics))
		return NULL;
	const struct meeting *meeting = source->meetings[where.metric];
	while (meeting && !unit_fits(meeting->first, unit))
		meeting = meeting->next;
	return meeting && (unit || !meeting->next) ? &meeting->mix : NULL;
}

void row_cell_in(struct buffer *row, struct text cell, const struct unit *from,
                 const struct unit *to)
{
	struct number number;

	if (!unit_agrees(from, to) && parse_cell(cell, '.', &number) &&
	    number.kind == NUMBER_FINITE)
		row_number(row, unit_convert(number, from, to));
	else
		row_cell(row, cell);
}
