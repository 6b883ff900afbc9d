#include "filters/gem5/gem5stats2tsv/note.h"

#include "common/base/memory.h"

/* A rate is any of these over another, in parentheses, to any depth. */
static const char *const base_units[] = {"Count", "Tick", "Unspecified", "Ratio",
                                         "Cycle", "Byte", "Second",      "Joule",
                                         "Watt",  "Volt", "Bit",         "Celsius"};

/* Stats whose unit, by gem5's source, is not the one that they print. */
static const struct {
	const char *printed, *in_description, *unit;
} corrections[] = {
	{"Joule", "(pJ)", "pJ"},
	{"Watt", "(mW)", "mW"},
	{"Byte/Second", "in MiByte", "MB/s"}, /* it divides by 1,000,000 */
	{"Byte", "bytes of host memory", "KiB"},
	{"Ratio", "(GB/s)", "GB/s"},
	{"Ratio", "in percentage", "%"},
};

static bool take_base_unit(struct text *text)
{
	for (size_t i = 0; i < COUNT_OF(base_units); i++)
		if (text_starts(*text, base_units[i])) {
			*text = text_after(*text, strlen(base_units[i]));
			return true;
		}
	return false;
}

static bool is_known_unit(struct text group)
{
	while (group.size > 0)
		if (group.data[0] == '(' || group.data[0] == ')' || group.data[0] == '/')
			group = text_after(group, 1);
		else if (!take_base_unit(&group))
			return false;
	return true;
}

/* The last word, if it is in parentheses. */
static struct text last_group(struct text note)
{
	if (!text_ends(note, ")"))
		return (struct text){note.data, 0};
	const char *blank = memrchr(note.data, ' ', note.size);
	struct text word = text_between(blank ? blank + 1 : note.data, text_end(note));

	word.size = word.size > 2 && word.data[0] == '(' ? word.size : 0;
	return word;
}

static struct text inside(struct text group)
{
	return (struct text){group.data + 1, group.size - 2};
}

enum units note_units(const struct stat_line *ticks)
{
	if (ticks->note.size == 0)
		return UNITS_UNKNOWN;
	return note_split(ticks, UNITS_UNKNOWN).unit.size > 0 ? UNITS_PRINTED : UNITS_ABSENT;
}

static bool is_unit(struct text group, const struct stat_line *stat, enum units units)
{
	if (group.size == 0 || group.data == stat->note.data)
		return group.size > 0;
	if (units == UNITS_ABSENT)
		return false;
	/* A fork may have units of its own. But before v21.2, a distribution's lines had none. */
	return is_known_unit(group) || (units == UNITS_PRINTED && !text_find(stat->name, "::"));
}

struct note note_split(const struct stat_line *stat, enum units units)
{
	struct note note = {text_trim(stat->note), {stat->note.data, 0}};
	struct text group = last_group(note.description);

	if (is_unit(group, stat, units)) {
		note.description.size -= group.size;
		note.unit = inside(group);
		if (note.unit.size > 2 && note.unit.data[0] == '(' && text_ends(note.unit, ")"))
			note.unit = inside(note.unit);
	}
	if (text_starts(note.description, "#"))
		note.description = text_trim(text_after(note.description, 1));
	for (size_t i = 0; i < COUNT_OF(corrections); i++)
		if (text_is(note.unit, corrections[i].printed) &&
		    text_find(note.description, corrections[i].in_description))
			note.unit = text_of(corrections[i].unit);
	return note;
}
