#include "filters/gem5/gem5config2tsv/unit.h"

#include <fnmatch.h>

#include "common/base/memory.h"

/* The type matters: a TLB's size counts entries, and a simple memory's latency is in ticks. */
static const struct rule {
	const char *parameter, *type, *unit; /* the first two are globs */
} rules[] = {
	{"size", "*Cache", "Byte"},
	{"cache_line_size", "*", "Byte"},
	{"block_size", "*", "Byte"},
	{"device_size", "*", "Byte"},
	{"device_rowbuffer_size", "*", "Byte"},
	{"clock", "SrcClockDomain", "Tick"},
	{"t[A-Z]*", "*DRAM*", "Tick"},
	{"static_*end_latency", "*", "Tick"},
	{"latency", "SimpleMemory", "Tick"},
	{"*_latency", "*Cache", "Cycle"},
	{"*_latency", "*XBar", "Cycle"},
};

const char *unit_of(struct config *config, struct text name)
{
	const char *dot = memrchr(name.data, '.', name.size), *unit = "";
	char *parameter = text_copy(text_between(dot + 1, text_end(name)));

	for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules) && !*unit; rule++) {
		if (fnmatch(rule->parameter, parameter, 0) != 0)
			continue;
		struct text found = config_find(config, text_between(name.data, dot), "type");
		char *type = text_copy(found.data ? found : text_of(""));

		if (fnmatch(rule->type, type, 0) == 0)
			unit = rule->unit;
		free(type);
	}
	free(parameter);
	return unit;
}
