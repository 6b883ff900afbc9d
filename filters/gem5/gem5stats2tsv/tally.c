#include "filters/gem5/gem5stats2tsv/tally.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/nearest.h"
#include "common/table/row.h"

enum { MOST_LISTED = 8, RATIO_PLACES = 6 };

/* What one input has shown of a definition. */
struct account {
	size_t gaps; /* dumps with no value */
	bool was_found, warned_of_stand_in;
};

struct hits {
	const struct hit *items;
	size_t count;
};

static struct text name_of(const struct tally *tally, const struct hit *hit)
{
	return dictionary_key(&tally->picker->names, hit->name);
}

static bool has_printed(const struct picker *picker, size_t definition)
{
	for (size_t i = 0; i < picker->hit_count; i++)
		if (picker->definitions->rules[picker->hits[i].rule].definition == definition &&
		    !picker->hits[i].is_omitted)
			return true;
	return false;
}

/* A stat that was left out serves only where no rule finds one that was printed. */
static uint64_t rank_of(const struct hit *hit)
{
	return (uint64_t)hit->is_omitted << 32 | hit->rule;
}

/* The hits of the definition's rules, but for rules that are for other kinds of dump. */
static size_t gather(struct tally *tally, size_t definition)
{
	const struct picker *picker = tally->picker;
	size_t count = 0, condition = NO_CONDITION;
	bool holds = false;

	tally->chosen = grow(tally->chosen, &tally->chosen_capacity, picker->hit_count + 1,
	                     sizeof *tally->chosen);
	for (size_t i = 0; i < picker->hit_count; i++) {
		const struct hit *hit = &picker->hits[i];
		const struct rule *rule = &picker->definitions->rules[hit->rule];

		if (rule->definition != definition)
			continue;
		if (rule->condition != NO_CONDITION && rule->condition != condition)
			holds = has_printed(picker, condition = rule->condition);
		if (rule->condition == NO_CONDITION || holds == rule->needs_condition)
			tally->chosen[count++] = *hit;
	}
	return count;
}

/* For each object, the hits of the first of the definition's rules that has any there. */
static size_t choose(struct tally *tally, size_t definition)
{
	const struct definitions *all = tally->picker->definitions;
	size_t count = gather(tally, definition), kept = 0;
	bool takes_one = all->items[definition].reduction == REDUCE_ONE;

	tally->best_ranks = grow(tally->best_ranks, &tally->best_capacity,
	                         tally->picker->objects.count + 1, sizeof *tally->best_ranks);
	struct hit *chosen = tally->chosen;
	uint64_t *best = tally->best_ranks;

	for (size_t i = 0; i < count; i++)
		best[chosen[i].object] = UINT64_MAX;
	for (size_t i = 0; i < count; i++)
		if (rank_of(&chosen[i]) < best[chosen[i].object])
			best[chosen[i].object] = rank_of(&chosen[i]);
	for (size_t i = 0; i < count; i++) {
		struct hit hit = chosen[i];

		if (hit.rule != (uint32_t)best[hit.object] ||
		    (takes_one && hit.is_omitted && kept > 0))
			continue;
		if (all->rules[hit.rule].means_zero) {
			hit.value = number_integer(0);
			best[hit.object] = UINT64_MAX; /* one 0 for the object is enough */
		}
		chosen[kept++] = hit;
	}
	return kept;
}

/* What precedes the :: of a vector's line; else empty. */
static struct text vector_of(struct text name)
{
	const char *colons = text_find(name, "::");

	return text_between(name.data, colons ? colons : name.data);
}

/* The rows of a 2-D vector are NAME_ROW::COLUMN, and it has no line NAME::PART but its total. */
static bool is_row_of_total(struct text vector, const struct dictionary *totals,
                            const bool *has_parts)
{
	while (vector.size > 0) {
		if (vector.data[--vector.size] != '_')
			continue;
		size_t total = dictionary_find(totals, vector);
		if (total != DICTIONARY_ABSENT && !has_parts[total])
			return true;
	}
	return false;
}

/* A total stands for its parts, which would otherwise count twice. Returns how many are left. */
static size_t drop_parts(const struct tally *tally, struct hit *hits, size_t count)
{
	struct dictionary totals = {0};
	size_t kept = 0;

	for (size_t i = 0; i < count; i++)
		if (text_ends(name_of(tally, &hits[i]), "::total"))
			dictionary_add(&totals, vector_of(name_of(tally, &hits[i])));
	if (totals.count == 0)
		return count;
	bool *has_parts = allocate(totals.count, sizeof *has_parts);
	for (size_t i = 0; i < count; i++) {
		struct text name = name_of(tally, &hits[i]);
		size_t total = dictionary_find(&totals, vector_of(name));

		if (total == DICTIONARY_ABSENT || text_ends(name, "::total"))
			hits[kept++] = hits[i];
		else
			has_parts[total] = true;
	}
	count = kept;
	for (size_t i = kept = 0; i < count; i++)
		if (!is_row_of_total(vector_of(name_of(tally, &hits[i])), &totals, has_parts))
			hits[kept++] = hits[i];
	free(has_parts);
	dictionary_free(&totals);
	return kept;
}

static void fail_for_several(struct tally *tally, const char *name, struct hits hits)
{
	struct buffer list = {0};

	for (size_t i = 0; i < hits.count && i < MOST_LISTED; i++) {
		buffer_add_string(&list, i > 0 ? ", " : "");
		buffer_add(&list, name_of(tally, &hits.items[i]));
	}
	input_fail(tally->input,
	           "--stat %s matches %zu stats (%s%s); pick one, or give %s=sum:REGEX, mean:REGEX "
	           "or max:REGEX",
	           name, hits.count, buffer_string(&list), hits.count > MOST_LISTED ? ", ..." : "",
	           name);
	tally->has_failed = true;
	buffer_free(&list);
}

/* A sum over the CPUs before and after a switch mixes a fast model with a detailed one. */
static void watch_for_switch(struct tally *tally, struct hits hits)
{
	struct text objects[2] = {{0}};

	for (const struct hit *hit = hits.items; hit < hits.items + hits.count; hit++) {
		struct text object = dictionary_key(&tally->picker->objects, hit->object);
		const char *last = object.size > 0 ? memrchr(object.data, '.', object.size) : NULL;

		if (last && number_sign(hit->value) != 0 &&
		    (text_find(text_between(last, text_end(object)), "cpu") ||
		     text_ends(object, ".core")))
			objects[text_find(object, "switch") != NULL] = object;
	}
	if (!objects[0].data || !objects[1].data || tally->warned_of_switch)
		return;
	input_warn(tally->input,
	           "both %s and %s ran in one dump, and --stat adds them up; reset the stats at "
	           "the switch, or pick one kind with -m",
	           quote(objects[0]).string, quote(objects[1]).string);
	tally->warned_of_switch = true;
}

/* A mean of ratios is not the ratio of their sums. */
static void warn_of_stand_in(struct tally *tally, size_t number, struct hits hits)
{
	const struct definition *all = tally->picker->definitions->items;

	if (!tally->accounts[number].warned_of_stand_in)
		input_warn(tally->input,
		           "--stat %s: there is no %s / %s, so it is made of %zu stats such as %s",
		           all[number].name, all[all[number].above].name,
		           all[all[number].below].name, hits.count,
		           quote(name_of(tally, hits.items)).string);
	tally->accounts[number].warned_of_stand_in = true;
}

static struct number combine(enum reduction reduction, struct number so_far, struct number next)
{
	if (reduction == REDUCE_MAX || reduction == REDUCE_MIN)
		return (number_compare(next, so_far) > 0) == (reduction == REDUCE_MAX) ? next
		                                                                       : so_far;
	return number_add(so_far, next);
}

/* A nan, such as an idle CPU's ratio, is left out unless there is nothing else. */
static struct number reduce(struct tally *tally, size_t number)
{
	const struct definition *definition = &tally->picker->definitions->items[number];
	size_t count = choose(tally, number);

	if (count > 1 && definition->reduction != REDUCE_ONE && definition->reduction != REDUCE_MIN)
		count = drop_parts(tally, tally->chosen, count);
	struct hits hits = {tally->chosen, count};
	struct number result = hits.count > 0 ? hits.items[0].value : (struct number){0};
	size_t counted = 0;

	tally->accounts[number].was_found |= hits.count > 0;
	if (definition->reduction == REDUCE_ONE && hits.count > 1)
		fail_for_several(tally, definition->name, hits);
	watch_for_switch(tally, hits);
	if (definition->is_ratio && hits.count > 1)
		warn_of_stand_in(tally, number, hits);
	for (const struct hit *hit = hits.items; hit < hits.items + hits.count; hit++)
		if (number_present(hit->value))
			result = counted++ == 0
			                 ? hit->value
			                 : combine(definition->reduction, result, hit->value);
	return definition->reduction == REDUCE_MEAN && counted > 1
	               ? number_divide(result, number_integer(counted))
	               : result;
}

/* Six decimals, as gem5 prints a ratio, but never fewer than six digits. */
static struct number round_ratio(struct number ratio)
{
	if (ratio.kind != NUMBER_FINITE)
		return ratio;
	int whole_digits = digit_count(magnitude_of(ratio.digits)) + ratio.exponent;

	return number_round(ratio, RATIO_PLACES + (whole_digits > 0 ? whole_digits : 0));
}

static struct number evaluate(struct tally *tally, size_t number)
{
	const struct definition *definition = &tally->picker->definitions->items[number];

	if (!definition->is_ratio)
		return reduce(tally, number);
	struct number above = reduce(tally, definition->above),
		      below = reduce(tally, definition->below);

	if (above.kind == NUMBER_MISSING || below.kind == NUMBER_MISSING)
		return reduce(tally, number);
	tally->accounts[number].was_found = true;
	return round_ratio(number_divide(number_multiply(above, definition->factor), below));
}

bool tally_write(struct tally *tally, struct buffer *row)
{
	const struct definitions *definitions = tally->picker->definitions;

	if (tally->dumps++ == 0)
		tally->accounts = allocate(definitions->names.count, sizeof *tally->accounts);
	for (size_t i = 0; i < definitions->column_count; i++) {
		struct number value = evaluate(tally, definitions->columns[i]);

		tally->accounts[definitions->columns[i]].gaps += value.kind == NUMBER_MISSING;
		row_number(row, value);
	}
	return !tally->has_failed;
}

/* Names like a pattern from the command line. */
static struct listed suggest(const struct tally *tally, size_t number)
{
	const struct definitions *definitions = tally->picker->definitions;
	struct buffer plain = {0};

	for (const struct rule *rule = definitions->rules;
	     rule < definitions->rules + definitions->rule_count; rule++)
		for (const char *at = rule->stat;
		     rule->definition == number && rule->source == SOURCE_GIVEN && *at; at++)
			if (!strchr("\\^$", *at))
				buffer_add_byte(&plain, *at);
	struct listed nearest = {""};
	struct dictionary names = {0};

	if (plain.size > 0) {
		selection_list_matches(tally->selection, &names);
		nearest = nearest_names(&names, buffer_text(&plain));
	}
	dictionary_free(&names);
	buffer_free(&plain);
	return nearest;
}

static void warn_of_gaps(const struct tally *tally, size_t number)
{
	const struct definition *definition = &tally->picker->definitions->items[number];
	const struct account *account = &tally->accounts[number];

	if (account->was_found) {
		input_warn(tally->input, "--stat %s has no value in %zu of %zu dumps: %s",
		           definition->name, account->gaps, tally->dumps,
		           definition->is_ratio ? "it divides by 0" : "gem5 left its stats out");
		return;
	}
	struct listed nearest = suggest(tally, number);

	input_warn(tally->input, "--stat %s matches no stat, so its cells are empty%s%s",
	           definition->name, *nearest.string ? "; nearest: " : "", nearest.string);
}

void tally_finish(struct tally *tally)
{
	for (size_t i = 0; tally->dumps > 0 && i < tally->picker->definitions->column_count; i++) {
		size_t number = tally->picker->definitions->columns[i];

		if (tally->accounts[number].gaps > 0 && !tally->has_failed)
			warn_of_gaps(tally, number);
	}
	free(tally->accounts);
	free(tally->best_ranks);
	free(tally->chosen);
}
