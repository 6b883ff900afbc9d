#include "filters/darshan/darshan2tsv/thresholds.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/data.h"
#include "common/number/size_duration.h"
#include "common/table/table.h"

#define THRESHOLD(name) #name, offsetof(struct thresholds, name)

static const struct {
	const char *name;
	size_t offset;
} known[] = {
	{THRESHOLD(negligible_share)},
	{THRESHOLD(least_cost_share)},
	{THRESHOLD(one_rank_share)},
	{THRESHOLD(one_rank_bytes)},
	{THRESHOLD(one_stripe_bytes)},
	{THRESHOLD(small_size)},
	{THRESHOLD(small_share)},
	{THRESHOLD(unaligned_share)},
	{THRESHOLD(random_share)},
	{THRESHOLD(least_operations)},
	{THRESHOLD(metadata_share)},
	{THRESHOLD(independent_share)},
	{THRESHOLD(independent_operations)},
	{THRESHOLD(stdio_file_bytes)},
	{THRESHOLD(stdio_bytes)},
	{THRESHOLD(excess_share)},
	{THRESHOLD(excess_bytes)},
	{THRESHOLD(least_flushes)},
};

static size_t find_threshold(struct table *table, struct text name)
{
	struct buffer list = {0};

	for (size_t i = 0; i < COUNT_OF(known); i++)
		if (text_equal_folded(name, text_of(known[i].name)))
			return i;
	for (size_t i = 0; i < COUNT_OF(known); i++)
		buffer_printf(&list, "%s%s", i > 0 ? ", " : "", known[i].name);
	table_die(table, "%s is no threshold; they are %s", quote(name).string,
	          buffer_string(&list));
}

static double read_value(struct table *table, size_t column, const char *name)
{
	struct text cell = table_key(table, column);
	bool is_share = text_ends(text_of(name), "_share");
	struct number value;

	if (is_share || !size_parse(cell, 1024, &value))
		value = table_number(table, column);
	if (!number_present(value) || number_sign(value) < 0 ||
	    (is_share && number_to_double(value) > 1))
		table_die(table, "%s needs %s, not %s", name,
		          is_share ? "a share from 0 to 1" : "a number from 0 up",
		          quote(cell).string);
	return number_to_double(value);
}

/* Returns a bit for each threshold that the file sets. */
static unsigned read_file(struct thresholds *thresholds, const char *path)
{
	struct table_options reading = {.skip = -1};
	struct table table;
	unsigned set = 0;

	table_want(&reading, "name");
	table_want(&reading, "value");
	table_open(&table, &reading, (struct strings){&path, 1});
	size_t name = table_column(&table, "name"), value = table_column(&table, "value");
	while (table_next(&table)) {
		size_t i = find_threshold(&table, table_key(&table, name));
		double limit = read_value(&table, value, known[i].name);

		if (set >> i & 1)
			table_die(&table, "%s is given twice", known[i].name);
		memcpy((char *)thresholds + known[i].offset, &limit, sizeof limit);
		set |= 1U << i;
	}
	table_close(&table);
	free(reading.wanted.items);
	return set;
}

struct thresholds thresholds_load(const char *path)
{
	struct thresholds thresholds = {0};
	char *installed = data_path("darshan/thresholds.tsv");
	unsigned set =
		read_file(&thresholds, installed) | (path ? read_file(&thresholds, path) : 0);

	for (size_t i = 0; i < COUNT_OF(known); i++)
		if (!(set >> i & 1))
			die("%s: the threshold %s is missing", installed, known[i].name);
	free(installed);
	return thresholds;
}
