/* --grouped: one state, which is written and cleared whenever the keys change. */
#include "filters/reshape/tsvagg/results.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/reshape/tsvagg/sort_units.h"
#include "filters/reshape/tsvagg/unit_states.h"

/* We check the user's word on as many of the first groups as fit in this. */
enum { MOST_REMEMBERED = 256 * 1024 };

struct stream {
	struct query *query;
	struct ranking *ranking;
	struct answer answer;
	struct buffer row; /* the open group's keys */
	struct dictionary seen;
	bool open, warned;

	struct unit_plan plan;
	struct dictionary metrics;
	struct buffer *converted; /* for each field, its current cell */
	bool has_converted;
	const struct unit **units; /* for each field, the last that a value was taken to */
	struct buffer keys;        /* a copy, for as long as the row is written */
};

/* That of the open group's values, which are in the first unit that their metric had. */
static struct text unit_of_field(const struct stream *stream, size_t field)
{
	const struct unit_source *source = stream->plan.sources[field];
	size_t key = stream->query->fields[field].unit_key;
	struct text keys = buffer_text(&stream->keys);

	if (key == NO_KEY)
		return unit_name(source && source->of_group ? stream->units[field] : NULL);
	while (key-- > 0)
		text_cut(&keys, '\t');
	return text_cut(&keys, '\t');
}

static void close_group(struct stream *stream)
{
	const struct query *query = stream->query;

	if (stream->ranking->hidden > 0)
		buffer_set(&stream->keys, buffer_text(&stream->row));
	answer_write_all(&stream->answer, &stream->row);
	for (size_t i = 0; i < stream->ranking->hidden; i++) {
		const struct measure *measure = &query->measures[query->aggregates[i].measure];

		sort_units_write(query->aggregates[i].function,
		                 unit_of_field(stream, measure->field),
		                 unit_of_field(stream, measure->other_field), &stream->row);
	}
	row_end(&stream->row);
	ranking_add(stream->ranking, buffer_text(&stream->row));
	state_clear(stream->query, stream->answer.state);
}

static void open_group(struct stream *stream, struct text keys, struct table *table)
{
	if (stream->open)
		close_group(stream);
	if (!stream->warned && dictionary_find(&stream->seen, keys) != DICTIONARY_ABSENT) {
		input_warn(&table->input,
		           "the group %s comes again, and gets another row; is --grouped right?",
		           quote(text_trim(keys)).string);
		stream->warned = true;
	}
	if (stream->seen.keys.size < MOST_REMEMBERED)
		dictionary_add(&stream->seen, keys);
	buffer_set(&stream->row, keys);
	stream->open = true;
	unit_plan_begin_group(&stream->plan);
}

static const struct unit *first_unit_met(struct stream *stream, const struct batch *batch,
                                         struct table *table, size_t field, const struct unit *unit)
{
	struct whereabouts where = {0};

	if (stream->plan.metric_key != NO_METRIC)
		where.metric = dictionary_add_next(
			&stream->metrics, text_trim(batch_cell(batch, 0, stream->plan.metric_key)));
	const struct meeting *meeting = unit_plan_meet(&stream->plan, field, where, unit);
	if (!meeting)
		table_die(table, "%s", stream->plan.clash);
	return stream->units[field] = meeting->first;
}

/* Results are written before all units are known, so the row's value goes to the first one met. */
static void convert_value(struct stream *stream, struct batch *batch, struct table *table,
                          size_t field)
{
	struct values *values = &batch->fields[field].values;
	const struct unit *unit = unit_untagged(values->units[0]);
	struct value value = values_at(values, 0);

	values->units[0] = &no_unit;
	values->whole[0].unit = NULL;
	const struct unit *first =
		unit && !value.missing ? first_unit_met(stream, batch, table, field, unit) : NULL;
	if (unit_agrees(unit, first))
		return;
	if (!stream->has_converted)
		input_warn(
			&table->input,
			"with --grouped, values are converted to the first unit met, here %s to %s",
			quote(unit->name).string, quote(first->name).string);
	stream->has_converted = true;

	struct buffer *cell = &stream->converted[field];
	value.number = unit_convert(value.number, unit, first);
	cell->size = 0;
	row_number(cell, value.number);
	values->whole[0] = (struct value){value.number, {cell->data, cell->size - 1}};
	values->scales[0] = 0;
}

static bool is_of_open_group(const struct stream *stream, const struct batch *batch)
{
	struct text keys = buffer_text(&stream->row);

	for (size_t i = 0; i < stream->query->key_count; i++) {
		struct text key = text_trim(batch_cell(batch, 0, i));

		if (key.size >= keys.size || keys.data[key.size] != '\t' ||
		    memcmp(keys.data, key.data, key.size) != 0)
			return false;
		keys = text_after(keys, key.size + 1);
	}
	return true;
}

static void read_file(struct stream *stream, struct tally *tally, struct table *table)
{
	const struct query *query = stream->query;
	struct buffer keys = {0};

	query_bind_units(stream->query, table);
	unit_plan_add_sources(&stream->plan);
	while (batch_read(tally->batch, table, 1)) {
		if (!is_of_open_group(stream, tally->batch)) {
			keys.size = 0;
			for (size_t i = 0; i < query->key_count; i++)
				row_padded_cell(&keys, text_trim(batch_cell(tally->batch, 0, i)));
			open_group(stream, buffer_text(&keys), table);
		}
		if (!batch_read_values(tally->batch, table))
			break;
		for (size_t i = query->first_value; i < query->field_count; i++)
			if (query->fields[i].unit_column != TABLE_ABSENT)
				convert_value(stream, tally->batch, table, i);
		tally_add(tally);
	}
	buffer_free(&keys);
}

void results_stream(struct query *query, struct tally *tally, struct table *table,
                    struct ranking *ranking)
{
	struct stream stream = {query,
	                        ranking,
	                        {query, .state = allocate(1, query->state_size)},
	                        .converted =
	                                allocate(query->field_count, sizeof *stream.converted)};
	struct dictionary names = results_names(query);

	ranking_begin(ranking, &names);
	unit_plan_init(&stream.plan, query);
	stream.units = allocate(query->field_count, sizeof(struct unit *));
	if (sort_units_are_needed(&stream.plan, ranking, query->may_have_units))
		sort_units_begin(query, ranking, query->aggregate_count);
	for (size_t i = 0; i <= ROWS_AHEAD; i++)
		tally->batch->states[i] = stream.answer.state;
	do
		read_file(&stream, tally, table);
	while (table_next_file(table));
	if (stream.open)
		close_group(&stream);
	answer_warn(stream.answer.trouble);

	for (size_t i = 0; i < query->field_count; i++)
		buffer_free(&stream.converted[i]);
	free(stream.converted);
	free((void *)stream.units);
	buffer_free(&stream.keys);
	unit_plan_free(&stream.plan);
	dictionary_free(&stream.metrics);
	dictionary_free(&names);
	buffer_free(&stream.row);
	dictionary_free(&stream.seen);
	free(stream.answer.state);
}
