#include "filters/craypat/pat2tsv/profile.h"

#include "common/base/memory.h"

static struct span span_since(const struct profile *profile, size_t offset)
{
	return (struct span){offset, profile->text.size - offset};
}

static struct span keep(struct profile *profile, struct text text)
{
	size_t offset = profile->text.size;

	buffer_add(&profile->text, text);
	return span_since(profile, offset);
}

static struct span keep_number(struct profile *profile, struct text number)
{
	size_t offset = profile->text.size;

	while (number.size > 0)
		buffer_add(&profile->text, text_cut(&number, ','));
	return span_since(profile, offset);
}

bool names_an_event(struct text name)
{
	return !text_find_byte(name, ' ') &&
	       (text_find_byte(name, '_') || text_find_byte(name, ':'));
}

static enum kind kind_of(struct text metric, struct text unit)
{
	if (text_is(metric, "Thread Time") || text_is(metric, "Time") ||
	    text_is(metric, "Process Time"))
		return KIND_TIME;
	if (names_an_event(metric) && !unit_is_rate(unit) && !text_is(unit, "GHz"))
		return KIND_COUNTER;
	return KIND_DERIVED;
}

static void add_entry(struct profile *profile, struct span metric, struct value value)
{
	profile->entries = grow(profile->entries, &profile->capacity, profile->count + 1,
	                        sizeof *profile->entries);
	struct entry *entry = &profile->entries[profile->count++];

	entry->place = profile->place;
	entry->metric = metric;
	entry->kind = profile->place.table == 0
	                      ? KIND_INFO
	                      : kind_of(profile_text(profile, metric), value.unit);
	entry->value =
		value.verbatim ? keep(profile, value.number) : keep_number(profile, value.number);
	entry->unit = keep(profile, value.unit);
}

bool names_the_program(struct text label)
{
	return text_is(label, "Total") || text_is(label, "Totals for program") ||
	       (text_ends(label, " values") && text_find(label, " of "));
}

void profile_enter_table(struct profile *profile, uint64_t number, struct text title)
{
	profile->place = (struct place){.table = number, .title = keep(profile, title)};
}

void profile_enter_scope(struct profile *profile, struct text scope, bool is_root)
{
	profile->place.is_program = is_root && names_the_program(scope);
	if (profile_is_keeping(profile))
		profile->place.scope = keep(profile, scope);
}

void profile_add(struct profile *profile, struct text metric, struct value value)
{
	if (profile_is_keeping(profile))
		add_entry(profile, keep(profile, metric), value);
}

static bool unit_tells_apart(const struct values *values, size_t index, size_t chief)
{
	for (size_t i = 0; i < index; i++)
		if (i != chief && text_equal(values->items[i].unit, values->items[index].unit))
			return false;
	return values->items[index].unit.size > 0;
}

void profile_add_values(struct profile *profile, struct text name, const struct values *values)
{
	if (!profile_is_keeping(profile))
		return;
	size_t chief = values_main(values);

	profile_add(profile, name, values->items[chief]);
	for (size_t i = 0; i < values->count; i++) {
		if (i == chief)
			continue;
		size_t offset = keep(profile, name).offset;

		buffer_add_string(&profile->text, " [");
		if (unit_tells_apart(values, i, chief))
			keep(profile, values->items[i].unit);
		else
			buffer_add_byte(&profile->text, (char)('1' + i));
		buffer_add_byte(&profile->text, ']');
		add_entry(profile, span_since(profile, offset), values->items[i]);
	}
}

void profile_clear(struct profile *profile)
{
	profile->count = profile->text.size = 0;
	profile->place = (struct place){0};
}

void profile_free(struct profile *profile)
{
	free(profile->entries);
	buffer_free(&profile->text);
}
