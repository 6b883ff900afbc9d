#include "common/timeline/stat_kind.h"

#include <ctype.h>

static const char level_units[] = "ratio volt watt celsius % w v hz khz mhz ghz";
static const char level_words[] =
	"accuracy age avg average bandwidth bw clock coverage cpi final frac fraction freq"
	" frequency gmean ipc max maximum mean min minimum mpki occ occupancies occupancy"
	" pct peak percent percentage rate ratio stdev temp temperature throughput"
	" usage util utilization voltage warmup";
static const char level_names[] = "hostMemory tagsInUse tags_in_use";
static const char level_parts[] =
	"bucket_size gmean max_bucket max_value mean min_bucket min_value stdev";

/* Totals that need not be whole. */
static const char measured_units[] = "cycle j joule joules ms msec ns s sec second tick us";
static const char measured_words[] = "cycles energy seconds";

bool words_include(const char *list, struct text word)
{
	for (struct text rest = text_of(list); rest.size > 0;) {
		struct text listed = text_word(&rest);

		if (listed.size > 0 && text_equal_folded(listed, word))
			return true;
	}
	return false;
}

/* Takes the next word off a name in snake_case or camelCase: avg, Q and Lat from avgQLat. */
static struct text take_word(struct text *rest)
{
	while (rest->size > 0 && !isalpha((unsigned char)rest->data[0]))
		*rest = text_after(*rest, 1);
	const unsigned char *letters = (const unsigned char *)rest->data;
	size_t size = rest->size > 0;

	for (; size < rest->size && isalpha(letters[size]); size++) {
		bool lower_follows = size + 1 < rest->size && islower(letters[size + 1]);

		if (isupper(letters[size]) && (islower(letters[size - 1]) || lower_follows))
			break;
	}
	*rest = text_after(*rest, size);
	return (struct text){(const char *)letters, size};
}

bool name_has_word(const char *list, struct text name)
{
	while (name.size > 0)
		if (words_include(list, take_word(&name)))
			return true;
	return false;
}

bool stat_is_count(const char *name, const char *unit, bool has_fractions)
{
	/* A name is PATH.LEAF::PART, where the path and the part are optional. */
	const char *colons = strstr(name, "::");
	struct text part = text_of(colons ? colons + 2 : "");
	struct text leaf = colons ? text_between(name, colons) : text_of(name);

	while (text_find_byte(leaf, '.'))
		text_cut(&leaf, '.');
	if (text_is(part, "samples"))
		return true;
	if (strchr(unit, '/') || words_include(level_units, text_of(unit)) ||
	    words_include(level_parts, part) || words_include(level_names, leaf) ||
	    name_has_word(level_words, leaf))
		return false;
	if (!colons && name_has_word("per", leaf)) /* but issued_per_cycle::2 is a bucket */
		return false;
	return !has_fractions || words_include(measured_units, text_of(unit)) ||
	       name_has_word(measured_words, leaf);
}
