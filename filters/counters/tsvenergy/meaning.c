#include "filters/counters/tsvenergy/meaning.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/counters/tsvenergy/likwid.h"

/* nvidia-smi's names for the one meter of a card, the best first. */
static const char *const card_names[] = {"power.draw", "pwr", "power.draw.instant",
                                         "power.draw.average"};

static bool find_card(struct text name, struct meaning *meaning)
{
	for (size_t i = 0; i < COUNT_OF(card_names); i++)
		if (text_is(name, card_names[i])) {
			*meaning =
				(struct meaning){METER, {ENERGY_GPU, .is_power = true}, 1 + (int)i};
			return true;
		}
	return false;
}

/* Its other watts are settings, or those of a module, which hold the card's. */
static bool is_beside_card(struct text name)
{
	return text_starts(name, "module.power.") ||
	       (text_find(name, "power.") && text_ends(name, "limit"));
}

struct meaning meaning_of_row(struct table *table, const struct columns *columns,
                              const struct units *units)
{
	struct meaning meaning = {OTHER};
	struct text name = table_key(table, columns->metric);
	const struct unit *unit = unit_of(columns_cell(table, columns->unit));
	bool is_likwid = columns_are_likwid(columns);

	if (find_card(name, &meaning) || is_beside_card(name))
		return meaning;
	if ((is_likwid ? likwid_find_energy : energy_event_find)(name, &meaning.event) &&
	    meaning.event.domain != ENERGY_UNNAMED)
		meaning.kind = METER;
	else if (unit &&
	         (unit_fits(unit, units->joule) || (unit_fits(unit, units->watt) && !is_likwid)))
		input_warn(&table->input, "left out %s: its name does not say what it meters",
		           quote(name).string);
	else if (text_is(name, "elapsed"))
		meaning.kind = ELAPSED;
	else if (text_find(name, "duration_time"))
		meaning.kind = DURATION;
	else if (is_likwid && likwid_is_runtime(name))
		meaning.kind = RUNTIME;
	return meaning;
}
