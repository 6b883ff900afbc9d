#include "common/extract/profile.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/extract/call_path.h"
#include "common/extract/loop.h"
#include "common/number/axis.h"

const char *const profile_columns[] = {"run",    "rank",  "thread", "path",
                                       "metric", "value", "unit",   NULL};

/* One metric at one location: a value for each node, missing where none was given. */
struct series {
	struct number *values;
	size_t capacity;
};

struct profile_metric {
	enum profile_extent extent;
	const struct unit *given, *written;
	struct buffer name;
	struct series *series; /* for each location */
	size_t capacity;
	bool *has_row; /* for each node, while it is written; NULL if it is left out */
};

void profile_add_per_rank(struct command *command, struct profile_options *options)
{
	options_add(command, (struct option_spec[]){{0, "per-rank", NULL,
	                                             "keep the profile's ranks and threads apart",
	                                             .flag = &options->per_rank},
	                                            {0}});
}

void profile_add_options(struct command *command, struct profile_options *options)
{
	options_add(command,
	            (struct option_spec[]){{0, "profile", NULL,
	                                    "write the profile table, for tsvtree and tsv2flame",
	                                    .flag = &options->is_wanted},
	                                   {0}});
	profile_add_per_rank(command, options);
}

bool profile_is_wanted(const struct profile_options *options)
{
	if (options->per_rank && !options->is_wanted)
		die_usage("--per-rank needs --profile");
	return options->is_wanted;
}

uint32_t profile_metric(struct profile *profile, struct text name, struct text unit,
                        enum profile_extent extent)
{
	size_t count = profile->metric_names.count;
	size_t number = dictionary_add_next(&profile->metric_names, name);

	if (number == count) {
		profile->metrics = grow(profile->metrics, &profile->metric_capacity, count + 1,
		                        sizeof *profile->metrics);
		const struct unit *given = unit_of(unit), *seconds = unit_of(text_of("s"));

		profile->metrics[number] = (struct profile_metric){
			extent, given, given && unit_fits(given, seconds) ? seconds : given};
		profile_rename(profile, (uint32_t)number, name);
	}
	return (uint32_t)number;
}

void profile_rename(struct profile *profile, uint32_t metric, struct text name)
{
	buffer_set(&profile->metrics[metric].name, name);
}

uint32_t profile_location(struct profile *profile, struct text rank, struct text thread)
{
	struct buffer *cells = &profile->scratch;

	if (!profile->per_rank && profile->locations.count > 0)
		return 0;
	cells->size = 0;
	row_text(cells, profile->per_rank ? rank : text_of(""));
	row_text(cells, profile->per_rank ? thread : text_of(""));
	return (uint32_t)dictionary_add_next(&profile->locations, buffer_text(cells));
}

void profile_relabel(struct profile *profile, uint32_t location, struct text rank,
                     struct text thread)
{
	profile->relabelled = grow(profile->relabelled, &profile->relabelled_capacity,
	                           (size_t)location + 1, sizeof *profile->relabelled);
	profile->relabelled[location].size = 0;
	row_text(&profile->relabelled[location], rank);
	row_text(&profile->relabelled[location], thread);
}

static struct text cells_of(const struct profile *profile, uint32_t location)
{
	if (location < profile->relabelled_capacity && profile->relabelled[location].size > 0)
		return buffer_text(&profile->relabelled[location]);
	return dictionary_key(&profile->locations, location);
}

static void accumulate(struct number *total, struct number value)
{
	/* Sums of 64-bit terms stay far from NUMBER_DIGITS, and need no call. */
	if (total->kind == NUMBER_FINITE && value.kind == NUMBER_FINITE &&
	    total->exponent == value.exponent &&
	    (magnitude_of(total->digits) | magnitude_of(value.digits)) <= UINT64_MAX &&
	    !value.rounded)
		total->digits += value.digits;
	else if (value.kind != NUMBER_MISSING)
		*total = total->kind == NUMBER_MISSING ? value : number_add(*total, value);
}

void profile_add(struct profile *profile, uint32_t location, uint32_t node, uint32_t metric,
                 struct number value)
{
	struct profile_metric *chosen = &profile->metrics[metric];

	if (location >= chosen->capacity)
		chosen->series = grow(chosen->series, &chosen->capacity, (size_t)location + 1,
		                      sizeof *chosen->series);
	struct series *series = &chosen->series[location];
	if (node >= series->capacity)
		series->values = grow(series->values, &series->capacity,
		                      call_tree_count(&profile->tree), sizeof *series->values);
	accumulate(&series->values[node], value);
}

bool profile_is_usable(const struct extraction *job)
{
	return !job->input.failure || (job->input.cut && job->loop->options->allow_truncated);
}

static struct number value_at(const struct profile_metric *metric, size_t location, uint32_t node)
{
	if (location >= metric->capacity || node >= metric->series[location].capacity)
		return (struct number){0};
	return metric->series[location].values[node];
}

/* A path with no value of its own hands on what lies under it. */
static void make_exclusive(struct profile_metric *metric, size_t location,
                           const struct call_tree *tree)
{
	struct number *under = allocate(call_tree_count(tree), sizeof *under);

	for (uint32_t node = call_tree_count(tree) - 1; node != CALL_ROOT; node--) {
		struct number whole = value_at(metric, location, node);

		if (whole.kind == NUMBER_MISSING)
			whole = under[node];
		else
			accumulate(&metric->series[location].values[node],
			           number_negate(under[node]));
		accumulate(&under[call_tree_edge(tree, node).parent], whole);
	}
	free(under);
}

static void settle(struct profile_metric *metric, const struct profile *profile)
{
	uint32_t count = call_tree_count(&profile->tree);

	metric->has_row = allocate(count, sizeof *metric->has_row);
	for (size_t location = 0; location < profile->locations.count; location++) {
		if (metric->extent == PROFILE_INCLUSIVE)
			make_exclusive(metric, location, &profile->tree);
		for (uint32_t node = 0; node < count; node++)
			metric->has_row[node] |=
				value_at(metric, location, node).kind != NUMBER_MISSING;
	}
}

static void write_path(const struct profile *profile, struct extraction *job, struct text keys,
                       struct text path, size_t location, uint32_t node)
{
	for (size_t i = 0; i < profile->metric_names.count; i++) {
		const struct profile_metric *metric = &profile->metrics[i];

		if (!metric->has_row || !metric->has_row[node])
			continue;
		struct number value = value_at(metric, location, node);
		struct buffer *row = extract_row(job);
		buffer_add(row, keys);
		row_cell(row, path);
		row_text(row, buffer_text(&metric->name));
		row_number(row, value.kind == NUMBER_MISSING
		                        ? number_integer(0)
		                        : unit_convert(value, metric->given, metric->written));
		row_text(row, unit_name(metric->written));
		row_end(row);
		extract_commit(job);
	}
}

void profile_write(struct profile *profile, struct extraction *job, uint64_t run)
{
	const struct call_tree *tree = &profile->tree;
	struct call_visit *visits = call_tree_walk(tree, NULL);
	uint32_t *locations = axis_sort_keys(&profile->locations);
	struct call_path path = {.joint = ";"};
	struct buffer *keys = &profile->scratch;

	for (size_t i = 0; i < profile->metric_names.count; i++) {
		struct text name = buffer_text(&profile->metrics[i].name);

		if (name.size > 0 && extract_matches(job, name))
			settle(&profile->metrics[i], profile);
	}
	for (size_t i = 0; i < profile->locations.count; i++) {
		keys->size = 0;
		row_unsigned(keys, run);
		buffer_add(keys, cells_of(profile, locations[i]));
		write_path(profile, job, buffer_text(keys), text_of(""), locations[i], CALL_ROOT);
		for (uint32_t at = 1; at < call_tree_count(tree); at++) {
			call_path_enter(&path, visits[at].depth,
			                call_tree_cell(tree, visits[at].node));
			write_path(profile, job, buffer_text(keys), buffer_text(&path.text),
			           locations[i], visits[at].node);
		}
	}
	call_path_free(&path);
	free(locations);
	free(visits);
}

void profile_free(struct profile *profile)
{
	for (size_t i = 0; i < profile->metric_names.count; i++) {
		struct profile_metric *metric = &profile->metrics[i];

		for (size_t location = 0; location < metric->capacity; location++)
			free(metric->series[location].values);
		free(metric->series);
		free(metric->has_row);
		buffer_free(&metric->name);
	}
	for (size_t i = 0; i < profile->relabelled_capacity; i++)
		buffer_free(&profile->relabelled[i]);
	free(profile->relabelled);
	free(profile->metrics);
	call_tree_free(&profile->tree);
	dictionary_free(&profile->locations);
	dictionary_free(&profile->metric_names);
	buffer_free(&profile->scratch);
	*profile = (struct profile){.per_rank = profile->per_rank};
}
