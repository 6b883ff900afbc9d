#include "filters/reshape/tsvagg/answer.h"

#include "common/base/report.h"
#include "filters/reshape/tsvagg/unit_states.h"

static bool meet(const struct answer *answer, struct unit_plan *plan, size_t field,
                 const struct unit *tagged)
{
	return tagged == &no_unit || !plan->sources[field] ||
	       unit_plan_meet(plan, field, answer->where, tagged);
}

bool answer_survey(const struct answer *answer, struct unit_plan *plan)
{
	unit_plan_begin_group(plan);
	for (size_t i = 0; i < answer->query->measure_count; i++) {
		const struct measure *measure = &answer->query->measures[i];
		const struct unit_tag *tag;

		if (measure->slice.given)
			measure_close_slice(measure, answer->state);
		for (const char *state = measure->has_tag ? answer->state : NULL;
		     state && (tag = unit_tag_of(measure, state))->unit; state = tag->next)
			if (!meet(answer, plan, measure->field, tag->unit) ||
			    !meet(answer, plan, measure->other_field, tag->other))
				return false;
	}
	return true;
}

/* The first unit that the group has for a field's unit column. All its others are of that kind. */
static const struct unit *first_unit(const struct answer *answer, size_t field)
{
	struct unit_source *const *sources = answer->plan->sources;

	for (size_t i = 0; i < answer->query->measure_count; i++) {
		const struct measure *measure = &answer->query->measures[i];
		const struct unit_tag *tag;

		for (const char *state = measure->has_tag ? answer->state : NULL;
		     state && (tag = unit_tag_of(measure, state))->unit; state = tag->next)
			if (sources[measure->field] == sources[field] && tag->unit != &no_unit)
				return tag->unit;
			else if (sources[measure->other_field] == sources[field] &&
			         tag->other != &no_unit)
				return tag->other;
	}
	return NULL;
}

static const struct unit_mix *mix_of(const struct answer *answer, size_t field)
{
	return unit_plan_find(answer->plan, field, answer->where, first_unit(answer, field));
}

static bool converts(const struct answer *answer, size_t field)
{
	const struct unit_mix *mix =
		unit_plan_is_mixed(answer->plan, field) ? mix_of(answer, field) : NULL;

	return mix && mix->is_mixed;
}

void answer_settle(const struct answer *answer)
{
	for (size_t i = 0; i < answer->query->measure_count; i++) {
		const struct measure *measure = &answer->query->measures[i];
		bool first = converts(answer, measure->field),
		     other = converts(answer, measure->other_field);

		if (measure->has_tag &&
		    (first || other || unit_tag_of(measure, answer->state)->next))
			unit_states_join(measure, answer->state, first, other);
	}
}

const struct unit *answer_unit(const struct answer *answer, size_t field)
{
	const struct unit_mix *mix = mix_of(answer, field);

	return mix ? mix->unit : NULL;
}

bool aggregate_has_unit_of(const struct query *query, size_t aggregate, size_t field)
{
	const struct aggregate *result = &query->aggregates[aggregate];
	const struct measure *measure = &query->measures[result->measure];

	return (result->function->unit != UNIT_OF_NONE && measure->field == field) ||
	       (result->function->unit == UNIT_OF_BOTH && measure->other_field == field);
}

size_t aggregate_picks_unit(const struct query *query, size_t aggregate)
{
	const struct aggregate *result = &query->aggregates[aggregate];
	const struct field *picked = &query->fields[query->measures[result->measure].other_field];

	for (size_t i = query->first_value; result->function->cell && i < query->field_count; i++)
		if (query->fields[i].unit_title.size > 0 &&
		    text_equal(buffer_text(&query->fields[i].unit_title),
		               buffer_text(&picked->title)))
			return i;
	return 0;
}

/* Beside converted results, a picked value is converted too, and a picked unit is theirs. */
static void write_picked(const struct answer *answer, size_t aggregate, struct view *view,
                         struct buffer *row)
{
	const struct function *function = answer->query->aggregates[aggregate].function;

	view->is_converted = answer->plan && converts(answer, view->measure->field);
	struct text cell = function->cell(view);
	if (!answer->plan) {
		row_cell(row, cell);
		return;
	}
	size_t field = view->measure->field,
	       described = aggregate_picks_unit(answer->query, aggregate);
	if (described && unit_plan_is_mixed(answer->plan, described)) {
		row_cell(row, unit_name(answer_unit(answer, described)));
		return;
	}
	const struct unit_mix *mix =
		unit_plan_find(answer->plan, field, answer->where, view->cell_unit);
	row_cell_in(row, cell, view->cell_unit,
	            mix && view->measure->other_field == field ? mix->unit : NULL);
}

void answer_write(struct answer *answer, size_t aggregate, struct buffer *row)
{
	const struct aggregate *result = &answer->query->aggregates[aggregate];
	struct view view = {&answer->query->measures[result->measure], answer->state,
	                    &result->share};

	if (view.measure->slice.given && !measure_close_slice(view.measure, answer->state)) {
		row_empty(row);
	} else if (result->function->cell) {
		write_picked(answer, aggregate, &view, row);
	} else {
		struct number number = result->function->number(&view);

		answer->trouble |= view.trouble | (number.rounded ? TROUBLE_ROUNDED : 0);
		row_number(row, number);
	}
}

__attribute__((flatten)) void answer_write_all(struct answer *answer, struct buffer *row)
{
	for (size_t i = 0; i < answer->query->aggregate_count; i++)
		answer_write(answer, i, row);
}

void answer_warn(unsigned trouble)
{
	if (trouble & TROUBLE_ROUNDED)
		warn("some numbers pass 38 digits or an exponent of 999; they are rounded, as in "
		     "floating point");
	if (trouble & TROUBLE_NEGATIVE)
		warn("geomean and hmean are left empty for groups with a negative value");
}
