#include "filters/counters/tsvenergy/likwid.h"

#include "common/base/memory.h"

/* A table has both the event and the metric, which are two views of one meter. */
static const struct {
	const char *name;
	enum energy_domain domain;
} spellings[] = {
	{"PWR_PKG_ENERGY", ENERGY_PACKAGE}, {"RAPL_PKG_ENERGY", ENERGY_PACKAGE},
	{"Energy", ENERGY_PACKAGE},         {"Energy PKG", ENERGY_PACKAGE},
	{"PWR_DRAM_ENERGY", ENERGY_DRAM},   {"RAPL_DRAM_ENERGY", ENERGY_DRAM},
	{"Energy DRAM", ENERGY_DRAM},       {"PWR_PP0_ENERGY", ENERGY_CORES},
	{"RAPL_CORE_ENERGY", ENERGY_CORES}, {"Energy PP0", ENERGY_CORES},
	{"Energy Core", ENERGY_CORES},      {"PWR_PP1_ENERGY", ENERGY_BUILTIN_GPU},
	{"Energy PP1", ENERGY_BUILTIN_GPU}, {"PWR_PLATFORM_ENERGY", ENERGY_PSYS},
	{"Energy PLATFORM", ENERGY_PSYS},
};

bool likwid_find_energy(struct text name, struct energy_event *event)
{
	for (size_t i = 0; i < COUNT_OF(spellings); i++)
		if (text_is(name, spellings[i].name)) {
			*event = (struct energy_event){spellings[i].domain};
			return true;
		}
	return false;
}

bool likwid_is_runtime(struct text name)
{
	return text_is(name, "Runtime (RDTSC)") || text_is(name, "RDTSC Runtime");
}

bool likwid_split_place(struct text *place, struct text *host)
{
	struct text rest = *place, first = text_cut(&rest, ':');

	text_cut(&rest, ':');
	if (rest.size == 0)
		return false;
	*host = first;
	*place = rest;
	return true;
}

size_t likwid_thread(struct likwid *likwid, size_t run, struct text place)
{
	buffer_set(&likwid->key, TEXT_OF_OBJECT(run));
	buffer_add(&likwid->key, place);
	size_t thread = dictionary_add_next(&likwid->threads, buffer_text(&likwid->key));
	likwid->seconds =
		grow(likwid->seconds, &likwid->capacity, thread + 1, sizeof *likwid->seconds);
	return thread;
}

void likwid_note_runtime(struct likwid *likwid, size_t thread, struct number seconds,
                         bool is_interval)
{
	struct number *known = &likwid->seconds[thread];

	if (!number_present(*known))
		*known = seconds;
	else if (is_interval)
		*known = number_add(*known, seconds);
}

void likwid_note_turn(struct likwid *likwid, struct text group, int64_t time)
{
	if (time != likwid->turn_end)
		likwid->turn_start = time > likwid->turn_end ? likwid->turn_end : 0;
	likwid->turn_end = time;
	likwid->groups_take_turns |= dictionary_add_next(&likwid->timeline_groups, group) > 0;
}

void likwid_free(struct likwid *likwid)
{
	dictionary_free(&likwid->timeline_groups);
	dictionary_free(&likwid->threads);
	free(likwid->seconds);
	buffer_free(&likwid->key);
}
