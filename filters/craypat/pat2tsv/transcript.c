#include "filters/craypat/pat2tsv/transcript.h"

#include "common/base/memory.h"

static struct span span_since(const struct transcript *transcript, size_t offset)
{
	return (struct span){offset, transcript->text.size - offset};
}

static struct span keep(struct transcript *transcript, struct text text)
{
	size_t offset = transcript->text.size;

	buffer_add(&transcript->text, text);
	return span_since(transcript, offset);
}

static struct span keep_number(struct transcript *transcript, struct text number)
{
	size_t offset = transcript->text.size;

	while (number.size > 0)
		buffer_add(&transcript->text, text_cut(&number, ','));
	return span_since(transcript, offset);
}

/* The MBytes of version 6 are the MiBytes of later ones. The GBytes of memory traffic are 10^9. */
static struct span keep_unit(struct transcript *transcript, struct text unit)
{
	size_t offset = transcript->text.size;

	if (text_starts(unit, "MBytes") || text_starts(unit, "KBytes")) {
		buffer_printf(&transcript->text, "%ci", unit.data[0]);
		unit = text_after(unit, 1);
	}
	buffer_add(&transcript->text, unit);
	return span_since(transcript, offset);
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

static void add_entry(struct transcript *transcript, struct span metric, struct value value)
{
	transcript->entries = grow(transcript->entries, &transcript->capacity,
	                           transcript->count + 1, sizeof *transcript->entries);
	struct entry *entry = &transcript->entries[transcript->count++];

	entry->section = transcript->section;
	entry->metric = metric;
	entry->kind = transcript->section.table == 0
	                      ? KIND_INFO
	                      : kind_of(transcript_text(transcript, metric), value.unit);
	entry->value = value.verbatim ? keep(transcript, value.number)
	                              : keep_number(transcript, value.number);
	entry->unit = keep_unit(transcript, value.unit);
}

bool names_the_program(struct text label)
{
	return text_is(label, "Total") || text_is(label, "Totals for program") ||
	       (text_ends(label, " values") && text_find(label, " of "));
}

void transcript_enter_table(struct transcript *transcript, uint64_t number, struct text title)
{
	transcript->section = (struct section){.table = number, .title = keep(transcript, title)};
}

void transcript_enter_scope(struct transcript *transcript, struct text scope, bool is_root)
{
	transcript->section.is_program = is_root && names_the_program(scope);
	if (transcript_is_keeping(transcript))
		transcript->section.scope = keep(transcript, scope);
}

void transcript_add(struct transcript *transcript, struct text metric, struct value value)
{
	if (transcript_is_keeping(transcript))
		add_entry(transcript, keep(transcript, metric), value);
}

static bool unit_tells_apart(const struct values *values, size_t index, size_t chief)
{
	for (size_t i = 0; i < index; i++)
		if (i != chief && text_equal(values->items[i].unit, values->items[index].unit))
			return false;
	return values->items[index].unit.size > 0;
}

void transcript_add_values(struct transcript *transcript, struct text name,
                           const struct values *values)
{
	if (!transcript_is_keeping(transcript))
		return;
	size_t chief = values_main(values);

	transcript_add(transcript, name, values->items[chief]);
	for (size_t i = 0; i < values->count; i++) {
		if (i == chief)
			continue;
		size_t offset = keep(transcript, name).offset;

		buffer_add_string(&transcript->text, " [");
		if (unit_tells_apart(values, i, chief))
			keep(transcript, values->items[i].unit);
		else
			buffer_add_byte(&transcript->text, (char)('1' + i));
		buffer_add_byte(&transcript->text, ']');
		add_entry(transcript, span_since(transcript, offset), values->items[i]);
	}
}

void transcript_clear(struct transcript *transcript)
{
	transcript->count = transcript->text.size = 0;
	transcript->section = (struct section){0};
}

void transcript_free(struct transcript *transcript)
{
	free(transcript->entries);
	buffer_free(&transcript->text);
}
