#include "filters/reshape/tsvagg/query.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/order.h"
#include "common/table/names.h"
#include "common/table/unit_column.h"

static size_t add_field(struct query *query, const char *name)
{
	query->fields = reallocate(query->fields, query->field_count + 1, sizeof *query->fields);
	query->fields[query->field_count] =
		(struct field){.name = name, .unit_column = TABLE_ABSENT, .unit_key = NO_KEY};
	return query->field_count++;
}

static void add_key(struct query *query, const char *name)
{
	struct text bare = text_of(name);
	struct order order = {0};
	bool has_suffix = order_take_suffix(&order, &bare);
	size_t field = add_field(query, has_suffix ? text_copy(bare) : name);

	query->fields[field].whole_name = has_suffix ? name : NULL;
	order_free(&order);
}

static size_t value_field(struct query *query, struct text name, enum operand operand)
{
	size_t field = query->first_value;

	if (operand == OPERAND_NONE)
		return query->first_value - 1;
	while (field < query->field_count && !text_is(name, query->fields[field].name))
		field++;
	if (field == query->field_count)
		add_field(query, text_copy(name));
	query->fields[field].numeric |= operand == OPERAND_NUMBER;
	return field;
}

static bool are_alike(const struct measure *a, const struct measure *b)
{
	return a->field == b->field && a->other_field == b->other_field &&
	       a->needs_other == b->needs_other && a->slice.given == b->slice.given &&
	       a->slice.from == b->slice.from && a->slice.to == b->slice.to;
}

static size_t share_measure(struct query *query, const struct measure *wanted)
{
	size_t index = 0;

	while (index < query->measure_count && !are_alike(&query->measures[index], wanted))
		index++;
	if (index == query->measure_count) {
		query->measures =
			reallocate(query->measures, ++query->measure_count, sizeof *wanted);
		query->measures[index] = *wanted;
	}
	query->measures[index].kinds |= wanted->kinds;
	return index;
}

static _Noreturn void refuse(const char *list, const char *problem, struct text culprit)
{
	die_usage("-a %s: %s %s", quote(text_of(list)).string, quote(culprit).string, problem);
}

static bool read_bound(struct text text, uint64_t *bound)
{
	return text.size == 0 || (text_to_unsigned(text, bound) && *bound <= INT64_MAX);
}

static struct slice take_slice(const char *list, struct text *rest)
{
	struct slice slice = {.given = text_take(rest, "["), .to = SLICE_OPEN};

	if (!slice.given)
		return slice;
	bool closed = text_find_byte(*rest, ']') != NULL;
	struct text bounds = text_cut(rest, ']'), to = bounds, from = text_cut(&to, ':');
	if (!closed || from.size == bounds.size || !read_bound(text_trim(from), &slice.from) ||
	    !read_bound(text_trim(to), &slice.to) || slice.from >= slice.to)
		refuse(list,
		       "is no slice A:B with A less than B; write {NAME} for a name with brackets",
		       bounds);
	return slice;
}

static struct text take_column(const char *list, struct text *rest, const char *stops)
{
	struct text before = *rest, name = name_take(rest, stops);

	if (name.size == 0 && !text_starts(text_trim(before), "{"))
		refuse(list, "stands where a column's name should", before);
	return name;
}

void query_sign(struct query *query, const char *option, struct text argument)
{
	buffer_printf(&query->signature, "%s ", option);
	row_text(&query->signature, argument);
}

/* [NAME=]FUNC[:COL[:OTHER]][[A:B]] */
static void take_aggregate(struct query *query, const char *list, struct text *rest)
{
	struct aggregate aggregate = {0};
	struct text label = name_take(rest, "=:,["), column = text_of("value"), other = column;

	if (label.size > 0 && text_take(rest, "=")) {
		aggregate.name = text_copy(label);
		label = name_take(rest, ":,[");
	}
	const struct function *function = aggregate.function =
		function_find(label, &aggregate.share);
	if (!function)
		refuse(list, "is not a function; --help lists them", label);
	if (text_take(rest, ":"))
		column = take_column(list, rest, function->other ? ":,[" : ",[");
	if (function->other && !text_take(rest, ":"))
		refuse(list, "needs two columns, as in FUNC:COL:OTHER", label);
	if (function->other)
		other = take_column(list, rest, ",[");

	struct measure measure = {.field = value_field(query, column, function->column),
	                          .needs_other = function->other == OPERAND_NUMBER,
	                          .slice = take_slice(list, rest),
	                          .kinds = function->kinds};
	measure.other_field =
		function->other ? value_field(query, other, function->other) : measure.field;
	aggregate.label = text_copy(label);
	aggregate.measure = share_measure(query, &measure);
	query->aggregates =
		reallocate(query->aggregates, query->aggregate_count + 1, sizeof aggregate);
	query->aggregates[query->aggregate_count++] = aggregate;
}

static void add_aggregates(struct query *query, const char *list)
{
	struct text rest = text_of(list);

	do {
		const char *start = rest.data;

		take_aggregate(query, list, &rest);
		query_sign(query, "-a", text_trim(text_between(start, rest.data)));
	} while (text_take(&rest, ","));
	if (rest.size > 0)
		refuse(list, "follows a slice", rest);
}

void query_parse(struct query *query, const struct strings *group_lists,
                 const struct strings *aggregate_lists, const char *pivot)
{
	struct strings keys = names_split("-g", group_lists);

	query->key_count = keys.count;
	for (size_t i = 0; i < keys.count; i++) {
		add_key(query, keys.items[i]);
		query_sign(query, "-g", text_of(keys.items[i]));
	}
	free(keys.items);
	query->pivots = pivot != NULL;
	if (pivot) {
		pivot = name_unquote(pivot);
		add_field(query, pivot);
		query_sign(query, "--pivot", text_of(pivot));
	}
	query->first_value = add_field(query, NULL) + 1;
	for (size_t i = 0; i < aggregate_lists->count; i++)
		add_aggregates(query, aggregate_lists->items[i]);
	if (query_takes_cells(query))
		value_field(query, text_of("value"), OPERAND_TEXT);
}

bool query_has_units(const struct query *query)
{
	for (size_t i = query->first_value; i < query->field_count; i++)
		if (query->fields[i].unit_title.size > 0)
			return true;
	return false;
}

bool query_has_unit_keys(const struct query *query)
{
	for (size_t i = query->first_value; i < query->field_count; i++)
		if (query->fields[i].unit_key != NO_KEY)
			return true;
	return false;
}

void query_lay_out(struct query *query, bool more_input)
{
	query->may_have_units = more_input || query_has_units(query);
	for (size_t i = 0; i < query->measure_count; i++) {
		struct measure *measure = &query->measures[i];

		measure->has_tag = query->may_have_units && measure_minds_units(measure);
		if (measure->kinds & 1U << PART_TOTAL) /* which counts too */
			measure->kinds &= ~(1U << PART_COUNT);
		query->has_quantiles |= (measure->kinds & 1U << PART_SAMPLE) != 0;
		query->state_size = measure_place(measure, query->state_size);
		if (measure_needs_whole_values(measure))
			query->fields[measure->field].needs_whole =
				query->fields[measure->other_field].needs_whole = true;
	}
}

void query_want(const struct query *query, struct table_options *options)
{
	for (size_t i = 0; i < query->field_count; i++)
		if (query->fields[i].name)
			table_want(options, query->fields[i].name);
}

void query_bind(struct query *query, struct table *table)
{
	for (struct field *field = query->fields; field < query->fields + query->field_count;
	     field++)
		if (field->name) {
			field->column = field->whole_name ? table_find(table, field->whole_name)
			                                  : TABLE_ABSENT;
			if (field->column == TABLE_ABSENT)
				field->column = table_column(table, field->name);
			buffer_set(&field->title, table_name(table, field->column));
		}
}

static void find_unit_column(struct query *query, struct table *table, size_t index)
{
	struct field *field = &query->fields[index];
	size_t in_file = 0;

	while (table->positions[in_file] != field->column)
		in_file++;
	in_file = unit_column_of(&table->file_names, in_file);
	field->unit_column = TABLE_ABSENT;
	if (in_file == DICTIONARY_ABSENT)
		return;
	for (size_t i = 0; i < query->key_count + query->pivots; i++)
		if (query->fields[i].column == table->positions[in_file]) {
			field->unit_key = i < query->key_count ? i : NO_KEY;
			return;
		}
	if (query_minds_units(query, index))
		field->unit_column = table_adopt_column(table, in_file);
}

void query_bind_units(struct query *query, struct table *table)
{
	for (size_t i = query->first_value; i < query->field_count; i++) {
		struct field *field = &query->fields[i];

		find_unit_column(query, table, i);
		if (field->unit_column != TABLE_ABSENT && field->unit_title.size == 0)
			buffer_set(&field->unit_title, table_name(table, field->unit_column));
	}
}

void query_name_result(const struct query *query, size_t aggregate, struct buffer *name)
{
	const struct aggregate *result = &query->aggregates[aggregate];
	const struct field *field = &query->fields[query->measures[result->measure].field];

	if (result->name) {
		cell_escape(name, text_of(result->name));
		return;
	}
	if (field->name && !text_equal_folded(text_of(field->name), text_of("value"))) {
		buffer_add(name, buffer_text(&field->title));
		buffer_add_byte(name, '_');
	}
	buffer_add_string(name, result->label);
}
