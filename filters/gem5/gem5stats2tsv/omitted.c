#include "filters/gem5/gem5stats2tsv/omitted.h"

#include "common/base/memory.h"
#include "common/timeline/stat_kind.h"

static const char counted_units[] = "Count Tick Cycle Byte Bit";
static const char ratio_units[] = "Ratio % Watt mW Volt Celsius";
static const char ratio_words[] =
	"accuracy avg average bandwidth bw coverage cpi frac fraction gmean ipc max maximum mean "
	"min"
	" minimum mpki pct peak percent percentage rate ratio stdev throughput util utilization";

/* Totals that need not be whole. */
static const char measured_units[] = "Joule pJ Second";
static const char measured_words[] = "cycles energy seconds";

/* Of a distribution's lines, those that count its samples. */
static const char counted_parts[] = "samples total underflows overflows";
static const char summary_parts[] =
	"mean gmean stdev min_value max_value bucket_size min_bucket max_bucket";

struct text omitted_distribution(struct text name)
{
	static const char *const marks[] = {"::samples", ".samples", "::bucket_size"};

	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (text_take_end(&name, marks[i]))
			return name;
	return (struct text){name.data, 0};
}

/* Such as 8-15. */
static bool is_range(struct text part)
{
	text_take(&part, "-");
	return part.size > 0 && is_digit(part.data[0]) && text_find_byte(part, '-');
}

/* A dump that lacks these was filtered, or is of one object only. */
static bool is_global(struct text name)
{
	return !text_find_byte(name, '.') &&
	       (text_starts(name, "sim") || text_starts(name, "host") ||
	        text_starts(name, "final"));
}

bool omitted_is_zero(struct text name, struct note note, const struct dictionary *distributions,
                     bool is_whole)
{
	/* A name is PATH.LEAF::PART, where the path and the part are optional. */
	const char *colons = text_find(name, "::");
	struct text base = colons ? text_between(name.data, colons) : name, leaf = base;
	struct text part = text_after(name, colons ? base.size + 2 : name.size);

	while (text_find_byte(leaf, '.'))
		text_cut(&leaf, '.');
	if (colons && dictionary_find(distributions, base) != DICTIONARY_ABSENT)
		return words_include(counted_parts, part);
	if (is_global(name) || is_range(part) || words_include(summary_parts, part) ||
	    text_find_byte(note.unit, '/') || words_include(ratio_units, note.unit) ||
	    name_has_word(ratio_words, leaf) ||
	    words_include(ratio_words, text_word(&note.description)))
		return false;
	if (!colons && !words_include(counted_units, note.unit) && name_has_word("per", leaf))
		return false;
	return is_whole || words_include(measured_units, note.unit) ||
	       name_has_word(measured_words, leaf);
}
