#include "filters/darshan/darshan2tsv/lustre.h"

#include <inttypes.h>

#include "common/base/memory.h"

enum {
	OLD_STRIPE_SIZE_AT = 40,
	OLD_STRIPES_AT = 48,
	OLD_HEAD_SIZE = 56,

	COMPONENTS_AT = 16,
	STRIPES_AT = 24,
	HEAD_SIZE = 32,
	COMPONENT_SIZE = 72,
	POOL_SIZE = 16,
};

enum { STRIPE_SIZE, STRIPE_COUNT, PATTERN, FLAGS, EXTENT_START, EXTENT_END, MIRROR, FIELD_COUNT };

static const char *const patterns[] = {
	[0] = "raid0", [2] = "mdt", [4] = "raid0,overstriped", [8] = "foreign"};
static const char *const flags[] = {"stale",    "prefrd",  "prefwr",    "offline",
                                    "init",     "nosync",  "extension", "parity",
                                    "compress", "partial", "nocompr",   "neg"};

/* A zeroed one stands before the first. */
struct component {
	uint64_t number; /* from 1 */
	int64_t fields[FIELD_COUNT];
	struct text pool;
	uint64_t first_target, targets; /* its part of the record's list of OSTs */
};

size_t lustre_head_size(uint32_t version)
{
	return version == 1 ? OLD_HEAD_SIZE : HEAD_SIZE;
}

static uint64_t stored_components(const struct record *record)
{
	return record->version == 1 ? 0 : record_word(record, COMPONENTS_AT).bits;
}

static uint64_t stored_targets(const struct record *record)
{
	return record_word(record, record->version == 1 ? OLD_STRIPES_AT : STRIPES_AT).bits;
}

uint128 lustre_tail_size(const struct record *record)
{
	return (uint128)stored_components(record) * COMPONENT_SIZE +
	       (uint128)stored_targets(record) * 8;
}

static bool next_old_component(const struct record *record, struct component *component)
{
	int64_t size = record_word(record, OLD_STRIPE_SIZE_AT).integer;
	uint64_t targets = stored_targets(record), number = component->number + 1;

	*component = (struct component){
		number, {size, (int64_t)targets, -1, -1, 0, -1, -1}, text_of(""), 0, targets};
	return number == 1;
}

/* One with a stripe size of -1 is unused, and so are those after it. */
static bool next_component(const struct record *record, struct component *component)
{
	if (record->version == 1)
		return next_old_component(record, component);
	if (component->number == stored_components(record))
		return false;
	size_t at = HEAD_SIZE + COMPONENT_SIZE * component->number++;
	for (size_t i = 0; i < FIELD_COUNT; i++, at += 8)
		component->fields[i] = record_word(record, at).integer;
	component->pool =
		(struct text){record->bytes.data + at, strnlen(record->bytes.data + at, POOL_SIZE)};
	component->first_target += component->targets;

	uint64_t left = stored_targets(record) - component->first_target;
	uint64_t wanted =
		component->fields[STRIPE_COUNT] > 0 ? (uint64_t)component->fields[STRIPE_COUNT] : 0;
	component->targets = wanted < left ? wanted : left;
	return component->fields[STRIPE_SIZE] != -1;
}

static struct text pattern_name(int64_t pattern)
{
	bool known = (uint64_t)pattern < COUNT_OF(patterns) && patterns[pattern];

	return text_of(known ? patterns[pattern] : "");
}

static struct text flag_names(int64_t bits, struct buffer *names)
{
	if (bits == -1)
		return text_of("");
	for (size_t bit = 0; bit < COUNT_OF(flags); bit++)
		if ((uint64_t)bits >> bit & 1)
			buffer_printf(names, "%s%s", names->size > 0 ? "," : "", flags[bit]);
	return names->size > 0 ? buffer_text(names) : text_of("0");
}

#define COMPONENT "LUSTRE_COMP%" PRIu64 "_"

static void list_component(const struct record *record, const struct component *component,
                           struct metric_sink *sink)
{
	const int64_t *fields = component->fields;
	uint64_t number = component->number;
	size_t targets_at =
		record->bytes.size - 8 * (stored_targets(record) - component->first_target);
	struct buffer names = {0};

	sink_integer(sink, fields[STRIPE_SIZE], "bytes", COMPONENT "STRIPE_SIZE", number);
	sink_integer(sink, fields[STRIPE_COUNT], "", COMPONENT "STRIPE_COUNT", number);
	sink_text(sink, pattern_name(fields[PATTERN]), "", COMPONENT "STRIPE_PATTERN", number);
	sink_text(sink, flag_names(fields[FLAGS], &names), "", COMPONENT "FLAGS", number);
	sink_integer(sink, fields[EXTENT_START], "bytes", COMPONENT "EXT_START", number);
	sink_integer(sink, fields[EXTENT_END], "bytes", COMPONENT "EXT_END", number);
	sink_integer(sink, fields[MIRROR], "", COMPONENT "MIRROR_ID", number);
	sink_text(sink, component->pool, "", COMPONENT "POOL_NAME", number);
	for (size_t i = 0; i < component->targets; i++)
		sink_integer(sink, record_word(record, targets_at + 8 * i).integer, "",
		             COMPONENT "OST_ID_%zu", number, i);
	buffer_free(&names);
}

void lustre_list(const struct record *record, struct metric_sink *sink)
{
	int64_t components = 0, stripes = 0;

	for (struct component component = {0}; next_component(record, &component); components++)
		stripes += (int64_t)component.targets;
	sink_integer(sink, components, "", "LUSTRE_NUM_COMPONENTS");
	sink_integer(sink, stripes, "", "LUSTRE_NUM_STRIPES");
	for (struct component component = {0}; next_component(record, &component);)
		list_component(record, &component, sink);
}

int64_t lustre_widest(const struct record *record)
{
	int64_t widest = 0;

	for (struct component component = {0}; next_component(record, &component);)
		if (component.fields[STRIPE_COUNT] > widest)
			widest = component.fields[STRIPE_COUNT];
	return widest;
}
