#include "filters/counters/likwid2tsv/readings.h"

#include "common/number/parse.h"

enum origin {
	ORIGIN_BASIC = 1, /* instructions and cycles */
	ORIGIN_CORE = 2,
	ORIGIN_UNCORE = 4,
	ORIGIN_METER = 8, /* energy and temperature */

	/* Other counters of the event have a reading, so this is a channel that is not fitted. */
	ORIGIN_ABSENT = 16,
};

static bool has_any(struct text text, const char *const *words)
{
	for (; *words; words++)
		if (text_find(text, *words))
			return true;
	return false;
}

static enum origin origin_of(struct text event, struct text counter)
{
	static const char *const meters[] = {"PWR", "TMP", "VTG", NULL};
	static const char *const uncores[] = {"BOX", "DFC", "UMC", "UPMC", "CPMC", NULL};
	static const char *const basics[] = {"RETIRED_INSTRUCTIONS", "CLOCKS_UNHALTED",
	                                     "CPU_CYCLES", NULL};

	if (has_any(counter, meters))
		return ORIGIN_METER;
	if (has_any(counter, uncores))
		return ORIGIN_UNCORE;
	return text_starts(counter, "FIXC") || text_is(event, "INST_RETIRED") ||
	                       has_any(event, basics)
	               ? ORIGIN_BASIC
	               : ORIGIN_CORE;
}

static void learn(struct readings *readings, const struct grid *grid)
{
	size_t places = grid->places.count;

	readings_forget(readings);
	for (size_t place = 0; place < places; place++) {
		const struct text *values = grid->values.items + place;
		struct dictionary read = {0};
		unsigned lacks = 0;

		for (size_t row = 0; row < grid->row_count; row++)
			if (values[row * places].size > 0)
				dictionary_add(&read, grid->titles.items[row]);
		for (size_t row = 0; row < grid->row_count; row++) {
			struct text event = grid->titles.items[row];
			enum origin origin = origin_of(event, grid->counters.items[row]);
			bool is_absent = origin == ORIGIN_UNCORE &&
			                 dictionary_find(&read, event) != DICTIONARY_ABSENT;

			readings->has_uncore |= origin == ORIGIN_UNCORE;
			if (values[row * places].size == 0)
				lacks |= is_absent ? ORIGIN_ABSENT : origin;
		}
		buffer_add_byte(&readings->lacks, (char)lacks);
		dictionary_free(&read);
	}
}

/* The origins that a metric may add up. One that only multiplies and divides has none. */
static unsigned terms_of(const struct readings *readings, const struct series *series)
{
	static const char *const products[] = {"Runtime", "Clock", "CPI",         "IPC",
	                                       "Energy",  "Power", "Temperature", NULL};
	static const char *const work[] = {"FLOP/s", "Flop/s", "UOPS/s", NULL};
	static const char *const traffic[] = {"Byte", NULL};

	if (has_any(series->name, products))
		return 0;
	if (has_any(series->unit, work))
		return ORIGIN_CORE;
	if (!has_any(series->unit, traffic))
		return ORIGIN_BASIC | ORIGIN_CORE | ORIGIN_UNCORE;
	return text_starts(series->name, "Memory") && readings->has_uncore
	               ? ORIGIN_UNCORE
	               : ORIGIN_CORE | ORIGIN_UNCORE;
}

/* What a factor or a divisor of 0 leaves. */
static bool is_zero_or_infinite(struct text value)
{
	struct number number;

	return parse_number(value, '.', &number) &&
	       (number.kind != NUMBER_FINITE || number.digits == 0);
}

static void check_metric(struct readings *readings, const struct series *series,
                         struct text *values)
{
	unsigned terms = terms_of(readings, series);
	bool has_value = false, is_spoilt = false;

	for (size_t i = 0; i < readings->lacks.size; i++) {
		unsigned lacks = (uint8_t)readings->lacks.data[i];
		bool is_short = lacks & terms;

		if (is_short || (terms == 0 && (lacks & ~(unsigned)ORIGIN_ABSENT) &&
		                 is_zero_or_infinite(values[i]))) {
			is_spoilt |= !text_is(values[i], "0");
			values[i].size = 0;
		}
		has_value |= values[i].size > 0;
	}
	if (is_spoilt || !has_value)
		dictionary_add(&readings->spoilt, series->name);
}

void readings_check(struct readings *readings, struct grid *grid)
{
	size_t places = grid->places.count;

	if (grid->kind == KIND_EVENT && grid->has_blank)
		learn(readings, grid);
	for (size_t row = 0; row < grid->row_count && readings->lacks.size > 0; row++) {
		const struct series *series = &grid->series.items[row];
		struct text *values = &grid->values.items[row * places];

		if (grid->kind == KIND_METRIC && places == readings->lacks.size)
			check_metric(readings, series, values);
		else if (grid->kind == KIND_SUMMARY &&
		         dictionary_find(&readings->spoilt, series->name) != DICTIONARY_ABSENT)
			for (size_t i = 0; i < places; i++)
				values[i].size = 0;
	}
}

void readings_forget(struct readings *readings)
{
	buffer_free(&readings->lacks);
	dictionary_free(&readings->spoilt);
	readings->has_uncore = false;
}
