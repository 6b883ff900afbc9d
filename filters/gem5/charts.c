#include "filters/gem5/charts.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/order.h"

/* A metric that an entry stands for, or an L2 cache that should have had one. */
struct match {
	uint32_t metric;
	unsigned cpu;
	char *name; /* for a counter of its own */
	bool exact; /* in case and underscores too */
};

struct matches {
	struct match *items;
	size_t count, capacity;
	bool per_cpu, found;
};

struct picker {
	struct counters *counters;
	const struct samples *samples;
	const struct stat_config *config;
	struct gem5_system *system;
};

/* Finding an entry's metrics. */

static void add_match(struct matches *matches, struct match match)
{
	matches->items = grow(matches->items, &matches->capacity, matches->count + 1, sizeof match);
	matches->items[matches->count++] = match;
	matches->found |= match.metric != NO_METRIC;
}

static char *without_index(const char *name)
{
	char *copy = text_copy(text_of(name)), *end = copy;

	for (; *name; name++)
		if (*name != '#' && *name != '\\')
			*end++ = *name;
	*end = '\0';
	return copy;
}

static bool is_per_cpu(const struct stat_entry *entry)
{
	return entry->role == ROLE_CPU || entry->role == ROLE_SWITCH_CPU;
}

static bool has_index(const struct stat_entry *entry)
{
	return strchr(entry->name, '#') != NULL;
}

/* The metrics that the entry spells out, with any index for its #. */
static void match_whole(const struct picker *picker, const struct stat_entry *entry,
                        struct matches *matches)
{
	for (uint32_t i = 0; i < picker->samples->count; i++) {
		const struct metric *metric = &picker->samples->metrics[i];
		uint64_t cpu = 0;

		if (!metric->kept || !pattern_matches(entry->whole.pattern, text_of(metric->name)))
			continue;
		matches->per_cpu = is_per_cpu(entry) && has_index(entry);
		if (matches->per_cpu && pattern_group(entry->whole.pattern, 0).size > 0 &&
		    (!text_to_unsigned(pattern_group(entry->whole.pattern, 0), &cpu) ||
		     cpu >= CPUS_MOST))
			continue;
		char *name = without_index(has_index(entry) ? metric->name : entry->name);
		add_match(matches, (struct match){i, (unsigned)cpu, name,
		                                  strcmp(metric->name, entry->name) == 0});
	}
}

/* The kind of object whose stat the entry is: its section's, or that of the path before its #. */
static enum role role_of(const struct picker *picker, const struct stat_entry *entry)
{
	if (!entry->stat)
		return ROLE_OTHER;
	if (!has_index(entry))
		return entry->role;
	struct text path = text_between(entry->name, strchr(entry->name, '#'));
	enum role role = gem5_system_find(picker->system, path).role;
	return (role == ROLE_L2) == (entry->role == ROLE_L2) ? role : ROLE_OTHER;
}

static char *name_under(struct text path, const struct stat_entry *entry)
{
	return string_format("%.*s.%s", (int)path.size, path.data, entry->stat);
}

/* The entry's stat, of every object of its kind, whatever that is called in this run. */
static void match_tail(const struct picker *picker, const struct stat_entry *entry,
                       struct matches *matches)
{
	enum role role = role_of(picker, entry);

	for (uint32_t i = 0; role != ROLE_OTHER && i < picker->samples->count; i++) {
		const struct metric *metric = &picker->samples->metrics[i];

		if (!metric->kept || !pattern_matches(entry->tail.pattern, text_of(metric->name)))
			continue;
		const char *dot = pattern_group(entry->tail.pattern, 0).data;
		struct text path = text_between(metric->name, dot);
		struct gem5_object object = gem5_system_find(picker->system, path);
		if (object.role == role)
			add_match(matches, (struct match){i, object.cpu, name_under(path, entry),
			                                  strcmp(dot + 1, entry->stat) == 0});
	}
}

/* A cache that never missed has no such stat, but still gets its counter. */
static void add_listed_caches(const struct picker *picker, const struct stat_entry *entry,
                              struct matches *matches)
{
	const struct gem5_system *system = picker->system;

	for (size_t i = 0; i < system->paths.count; i++)
		if (system->objects[i].role == ROLE_L2)
			add_match(matches,
			          (struct match){
					  NO_METRIC, 0,
					  name_under(dictionary_key(&system->paths, i), entry)});
}

static struct matches find_matches(const struct picker *picker, const struct stat_entry *entry)
{
	struct matches matches = {.per_cpu = is_per_cpu(entry)};

	if (has_index(entry))
		match_whole(picker, entry, &matches);
	if (matches.found)
		return matches;
	match_tail(picker, entry, &matches);
	bool is_tail = matches.found;
	if (!is_tail && !has_index(entry))
		match_whole(picker, entry, &matches);
	if (role_of(picker, entry) == ROLE_L2 && is_tail == matches.found)
		add_listed_caches(picker, entry, &matches);
	if (entry->role == ROLE_OTHER && matches.count == 0)
		add_match(&matches, (struct match){NO_METRIC, 0, without_index(entry->name)});
	return matches;
}

/* Making counters of them. */

/* Of two matches for one series, an exact one wins, else the earlier. */
static const struct match *choose(const struct picker *picker, const struct stat_entry *entry,
                                  const struct match *held, const struct match *other)
{
	const struct metric *metrics = picker->samples->metrics;

	if (!held || held->metric == NO_METRIC)
		return other;
	if (other->metric == NO_METRIC || held->exact != other->exact)
		return other->exact ? other : held;
	warn("%s:%zu: %s fits both %s and %s; took the first", picker->config->name, entry->line,
	     quote(text_of(entry->name)).string, metrics[held->metric].name,
	     metrics[other->metric].name);
	return held;
}

static void add_per_cpu(const struct picker *picker, const struct stat_entry *entry,
                        const struct matches *matches)
{
	struct counters *counters = picker->counters;
	const struct match **chosen = allocate(counters->cpus, sizeof(struct match *));

	for (size_t i = 0; i < matches->count; i++) {
		const struct match *match = &matches->items[i];

		chosen[match->cpu] = choose(picker, entry, chosen[match->cpu], match);
	}
	counters_add(counters,
	             (struct counter){without_index(entry->name), "", entry->chart,
	                              entry->role == ROLE_SWITCH_CPU ? "switch_cpu" : "cpu",
	                              entry});
	for (unsigned cpu = 0; cpu < counters->cpus; cpu++)
		counters_add_series(counters, cpu, chosen[cpu] ? chosen[cpu]->metric : NO_METRIC);
	free(chosen);
}

static int compare_matches(const void *first, const void *second)
{
	const struct match *a = first, *b = second;
	int order = order_compare_names(text_of(a->name), text_of(b->name));

	return order != 0 ? order : (a->metric > b->metric) - (a->metric < b->metric);
}

static void add_each(const struct picker *picker, const struct stat_entry *entry,
                     struct matches *matches)
{
	if (matches->count > 1)
		qsort(matches->items, matches->count, sizeof *matches->items, compare_matches);
	for (size_t i = 0; i < matches->count;) {
		const struct match *chosen = &matches->items[i++];

		while (i < matches->count && strcmp(matches->items[i].name, chosen->name) == 0)
			chosen = choose(picker, entry, chosen, &matches->items[i++]);
		counters_add(picker->counters, (struct counter){without_index(chosen->name), "",
		                                                entry->chart, .origin = entry});
		counters_add_series(picker->counters, 0, chosen->metric);
	}
}

static void count_cpus(struct counters *counters, const struct matches *matches)
{
	for (size_t i = 0; i < matches->count; i++)
		if (matches->items[i].cpu >= counters->cpus)
			counters->cpus = matches->items[i].cpu + 1;
}

static void free_matches(struct matches *matches)
{
	for (size_t i = 0; i < matches->count; i++)
		free(matches->items[i].name);
	free(matches->items);
}

bool *charts_pick(struct counters *counters, const struct samples *samples,
                  const struct stat_config *config, struct gem5_system *system)
{
	const struct picker picker = {counters, samples, config, system};
	struct matches *matches = allocate(config->count, sizeof *matches);
	bool *found = allocate(config->count, sizeof *found);

	for (size_t i = 0; i < config->count; i++) {
		matches[i] = find_matches(&picker, &config->entries[i]);
		count_cpus(counters, &matches[i]);
	}
	for (size_t i = 0; i < config->count; i++) {
		if (matches[i].per_cpu)
			add_per_cpu(&picker, &config->entries[i], &matches[i]);
		else
			add_each(&picker, &config->entries[i], &matches[i]);
		found[i] = matches[i].found;
		free_matches(&matches[i]);
	}
	free(matches);
	return found;
}
