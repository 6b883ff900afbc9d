#include "filters/craypat/pat2tsv/functions.h"

#include "common/base/memory.h"
#include "common/number/parse.h"

/* In the order of choice. Under a function come its lines or its callers, which we leave. */
static const struct table_kind {
	const char *title;
	size_t depth;
} table_kinds[] = {{"Profile by Function", 2},
                   {"Calltree", SIZE_MAX},
                   {"Profile by Group, Function", 2},
                   {"by FunctionGroup", 1}};

/* The entries of one table. */
struct stretch {
	const struct entry *first, *end;
	size_t depth;
};

/* One metric's printed value for each node. Each holds those under it. */
struct printed {
	struct number *values;
	size_t capacity;
};

struct row {
	uint32_t node;
	struct text rank; /* of a row such as pe.3, whose node is the one above */
	bool is_wanted;
};

static struct row find_row(struct profile *profile, const struct transcript *transcript,
                           const struct entry *entry, size_t depth)
{
	struct text rest = transcript_text(transcript, entry->section.scope);
	struct row row = {CALL_ROOT, text_of(""), true};

	for (; rest.size > 0 && !entry->section.is_program; depth--) {
		const char *joint = text_find(rest, " / ");
		struct text label = joint ? text_between(rest.data, joint) : rest;

		rest = text_after(rest, label.size + (joint ? strlen(" / ") : 0));
		if (text_take(&label, "pe."))
			return (struct row){row.node, label, rest.size == 0};
		if (depth == 0 || text_starts(label, "thread.") || text_ends(label, "(exclusive)"))
			return (struct row){.is_wanted = false};
		row.node = call_tree_enter(&profile->tree, row.node, label);
	}
	return row;
}

/* Percentages, imbalances and rates do not add up. */
static bool find_metric(struct profile *profile, const struct transcript *transcript,
                        const struct entry *entry, bool wants_counts, uint32_t *metric)
{
	struct text name = transcript_text(transcript, entry->metric);
	struct text unit = transcript_text(transcript, entry->unit);

	if (text_is(name, "Time")) {
		name = text_of("time");
		unit = text_of("s");
	} else if (text_is(name, "Samp")) {
		name = unit = text_of("samples");
	} else if (wants_counts && text_is(name, "Calls")) {
		name = unit = text_of("calls");
	} else if (!wants_counts || entry->kind != KIND_COUNTER) {
		return false;
	}
	*metric = profile_metric(profile, name, unit.size > 0 ? unit : name, PROFILE_EXCLUSIVE);
	return true;
}

static struct number value_of(const struct transcript *transcript, const struct entry *entry)
{
	struct number value = {0};

	parse_number(transcript_text(transcript, entry->value), '.', &value);
	return value.kind == NUMBER_FINITE ? value : (struct number){0};
}

static struct number *printed_at(struct printed *printed, uint32_t node)
{
	printed->values = grow(printed->values, &printed->capacity, (size_t)node + 1,
	                       sizeof *printed->values);
	return &printed->values[node];
}

/*
 * What a row has beyond the rows under it is its own: pat_report leaves out small ones. Where
 * rounding makes those more than their parent, the parent has nothing of its own.
 */
static void add_remainders(struct profile *profile, struct printed *printed, uint32_t metric)
{
	uint32_t location = profile_location(profile, text_of(""), text_of(""));
	struct printed under = {0};

	for (uint32_t node = call_tree_count(&profile->tree); node-- > 0;) {
		struct number whole = *printed_at(printed, node), inner = *printed_at(&under, node);

		if (!number_present(inner))
			profile_add(profile, location, node, metric, whole);
		else if (number_present(whole) && number_compare(whole, inner) > 0)
			profile_add(profile, location, node, metric, number_subtract(whole, inner));
		else
			whole = inner;
		if (node == CALL_ROOT || !number_present(whole))
			continue;
		struct number *sum =
			printed_at(&under, call_tree_edge(&profile->tree, node).parent);
		*sum = number_present(*sum) ? number_add(*sum, whole) : whole;
	}
	free(under.values);
}

/* A row with empty cells is an only child, and has the numbers of its parent. */
static void collect_means(const struct transcript *transcript, struct stretch table,
                          bool wants_counts, struct profile *profile)
{
	struct printed *printed = allocate((size_t)(table.end - table.first), sizeof *printed);
	uint32_t metric;

	for (const struct entry *entry = table.first; entry < table.end; entry++) {
		struct row row = find_row(profile, transcript, entry, table.depth);

		if (!row.is_wanted || row.rank.size > 0)
			continue;
		if (find_metric(profile, transcript, entry, wants_counts, &metric)) {
			struct number *value = printed_at(&printed[metric], row.node),
				      more = value_of(transcript, entry);

			*value = number_present(*value) && number_present(more)
			                 ? number_add(*value, more)
			                 : more;
		}
		for (size_t i = 0; entry->metric.size == 0 && row.node != CALL_ROOT &&
		                   i < profile->metric_names.count;
		     i++) {
			struct number same = *printed_at(
				&printed[i], call_tree_edge(&profile->tree, row.node).parent);

			*printed_at(&printed[i], row.node) = same;
		}
	}
	for (metric = 0; metric < profile->metric_names.count; metric++) {
		add_remainders(profile, &printed[metric], metric);
		free(printed[metric].values);
	}
	free(printed);
}

/* 0 if the report has no header. */
static uint64_t count_ranks(const struct transcript *transcript)
{
	uint64_t count = 0;

	for (const struct entry *entry = transcript->entries;
	     entry < transcript->entries + transcript->count; entry++)
		if (text_starts(transcript_text(transcript, entry->metric), "Number of PEs"))
			text_to_unsigned(transcript_text(transcript, entry->value), &count);
	return count;
}

/*
 * A rank that a table leaves out is unknown, not 0, so each row that has ranks must have them all.
 */
static bool collect_ranks(const struct transcript *transcript, struct stretch table,
                          bool wants_counts, struct profile *profile)
{
	uint64_t ranks = count_ranks(transcript), values = 0;
	struct dictionary series = {0};

	for (const struct entry *entry = table.first; entry < table.end; entry++) {
		struct row row = find_row(profile, transcript, entry, table.depth);
		uint32_t key[2] = {row.node};

		if (!row.is_wanted || row.rank.size == 0 ||
		    !find_metric(profile, transcript, entry, wants_counts, &key[1]))
			continue;
		profile_add(profile, profile_location(profile, row.rank, text_of("")), row.node,
		            key[1], value_of(transcript, entry));
		dictionary_add(&series, (struct text){(char *)key, sizeof key});
		values++;
	}
	bool has_all =
		values > 0 && profile->locations.count == ranks && values == series.count * ranks;
	dictionary_free(&series);
	return has_all;
}

static bool collect(const struct transcript *transcript, struct stretch table, bool wants_counts,
                    struct profile *profile)
{
	bool is_whole = true;

	if (profile->per_rank)
		is_whole = collect_ranks(transcript, table, wants_counts, profile);
	else
		collect_means(transcript, table, wants_counts, profile);
	if (is_whole && profile->metric_names.count > 0)
		return true;
	profile_free(profile);
	return false;
}

static bool collect_first(const struct transcript *transcript, const struct table_kind *kind,
                          bool wants_counts, struct profile *profile)
{
	const struct entry *end = transcript->entries + transcript->count;

	for (struct stretch table = {.end = transcript->entries, kind->depth}; table.end < end;) {
		for (table.first = table.end;
		     table.end < end && table.end->section.table == table.first->section.table;)
			table.end++;
		if (text_find(transcript_text(transcript, table.first->section.title),
		              kind->title) &&
		    collect(transcript, table, wants_counts, profile))
			return true;
	}
	return false;
}

static bool has_value_out_of_range(const struct transcript *transcript)
{
	for (size_t i = 0; i < transcript->count; i++)
		if (transcript->entries[i].kind != KIND_INFO &&
		    parse_is_out_of_range(
			    transcript_text(transcript, transcript->entries[i].value)))
			return true;
	return false;
}

/* A table of counters alone serves only where no table has a time. */
const char *functions_collect(const struct transcript *transcript, bool wants_counts,
                              struct profile *profile)
{
	if (has_value_out_of_range(transcript))
		return "has a value past the limit of exponents, which run to 999 either way";
	for (int counts = wants_counts; counts <= 1 && transcript->count > 0; counts++)
		for (size_t i = 0; i < COUNT_OF(table_kinds); i++)
			if (collect_first(transcript, &table_kinds[i], counts, profile))
				return NULL;
	if (profile->per_rank)
		return "has no table of functions that lists every rank; make one with: pat_report "
		       "-O profile -s pe=ALL -T";
	return "has no table of functions; make one with: pat_report -O profile";
}
