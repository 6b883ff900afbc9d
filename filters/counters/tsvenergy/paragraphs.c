#include "common/base/memory.h"
#include "filters/counters/tsvenergy/layouts.h"

enum remark { REMARK_NONE, REMARK_WATT_HOURS, REMARK_SHARE, REMARK_WATTS };

static const struct entry {
	const char *title, *unit;
	enum figure figure;
	int decimals;
	enum remark remark;
	const char *aside;  /* after the remark */
	const char *excuse; /* for a missing figure, whose line is otherwise left out */
} entries[] = {
	{"energy", "J", ENERGY, 2, REMARK_WATT_HOURS,
         .excuse = "no package meter, or an interval is unknown"},
	{"time", "s", SECONDS, 3, .excuse = "the input has no wall time"},
	{"mean power", "W", MEAN, 1},
	{"peak power", "W", PEAK, 1},
	{"packages", "J", PACKAGE, 2, REMARK_SHARE},
	{"  cores", "J", CORES, 2, REMARK_SHARE, "inside the packages"},
	{"DRAM", "J", DRAM, 2, REMARK_SHARE},
	{"GPU", "J", GPU, 2, REMARK_NONE, "not added to the total"},
	{"platform", "J", PSYS, 2, REMARK_WATTS, "not in the total"},
	{"whole node", "J", NODE, 2, REMARK_WATTS, "not in the total"},
};

static double value_of(const struct figures *figures, enum figure figure)
{
	return number_present(figures->of[figure]) ? number_to_double(figures->of[figure]) : 0;
}

static void write_remark(struct buffer *page, const struct entry *entry,
                         const struct figures *figures)
{
	double value = value_of(figures, entry->figure), hours = value / 3600;
	double total = value_of(figures, ENERGY), seconds = value_of(figures, SECONDS);
	size_t start = page->size;

	if (entry->remark == REMARK_SHARE && total == 0)
		return;
	if (entry->remark == REMARK_WATT_HOURS)
		buffer_printf(page, hours < 1000 ? "  %.4g Wh" : "  %.0f Wh", hours);
	else if (entry->remark == REMARK_SHARE)
		buffer_printf(page, "  %.1f%%", 100 * value / total);
	else if (entry->remark == REMARK_WATTS && seconds != 0)
		buffer_printf(page, "  %.1f W", value / seconds);
	if (entry->aside)
		buffer_printf(page, "%s %s", page->size > start ? "," : " ", entry->aside);
}

static void write_entry(struct buffer *page, const struct entry *entry,
                        const struct figures *figures)
{
	if (number_present(figures->of[entry->figure])) {
		buffer_printf(page, "%-12s %12.*f %s", entry->title, entry->decimals,
		              value_of(figures, entry->figure), entry->unit);
		write_remark(page, entry, figures);
		buffer_add_byte(page, '\n');
	} else if (entry->excuse) {
		buffer_printf(page, "%-12s %12s    %s\n", entry->title, "unknown", entry->excuse);
	}
}

static void write_cards(struct buffer *page, const struct figures *figures)
{
	static const struct entry lines[] = {
		{"GPU energy", "J", GPU, 2, REMARK_WATT_HOURS,
	         .excuse = "too many readings are missing"},
		{"time", "s", SECONDS, 3},
		{"mean power", "W", MEAN, 1, REMARK_NONE, "all GPUs together"}};

	for (size_t i = 0; i < COUNT_OF(lines); i++)
		write_entry(page, &lines[i], figures);
}

/* As in "node n1, run 2". A lone run needs no number. */
static void write_title(struct buffer *page, const struct ledger *ledger, size_t group)
{
	struct text cells = dictionary_key(&ledger->groups, group);
	size_t start = page->size;

	for (size_t i = 0; i < ledger->group_names.count; i++) {
		struct text cell = text_cut(&cells, '\t'),
			    name = text_of(ledger->group_names.items[i]);

		if (cell.size == 0 ||
		    (text_equal_folded(name, text_of("run")) && ledger->groups.count == 1))
			continue;
		buffer_add_string(page, page->size > start ? ", " : "");
		buffer_add(page, name);
		buffer_add_byte(page, ' ');
		buffer_add(page, cell);
	}
	if (page->size > start)
		buffer_add_byte(page, '\n');
}

void paragraphs_write(const struct ledger *ledger, const struct figures *figures,
                      struct output *output)
{
	bool only_cards = true;

	for (size_t group = 0; group < ledger->groups.count; group++) {
		if (figures[group].is_void)
			continue;
		write_title(&output->buffer, ledger, group);
		if (figures[group].is_of_cards)
			write_cards(&output->buffer, &figures[group]);
		for (size_t i = 0; i < COUNT_OF(entries) && !figures[group].is_of_cards; i++)
			write_entry(&output->buffer, &entries[i], &figures[group]);
		buffer_add_byte(&output->buffer, '\n');
		output_advance(output);
		only_cards &= figures[group].is_of_cards;
	}
	buffer_add_string(
		&output->buffer,
		only_cards ? "This covers the whole log, idle time included, and not the host.\n"
			   : "The meters cover the whole socket or node, other jobs included.\n");
}
