#include "filters/gem5/gem5stats2tsv/selection.h"

#include "common/base/memory.h"
#include "common/number/axis.h"
#include "filters/gem5/gem5stats2tsv/omitted.h"
#include "filters/gem5/gem5stats2tsv/split.h"

enum { MOST_REMEMBERED = 16 * 1024 * 1024 }; /* bytes of names and notes */

static void forget(struct selection *selection)
{
	catalog_free(&selection->catalog);
	if (selection->picker)
		picker_forget(selection->picker);
	free(selection->uses);
	selection->uses = NULL;
	selection->use_capacity = selection->cells.size = 0;
}

bool selection_is_large(const struct selection *selection)
{
	return selection->catalog.key_bytes > MOST_REMEMBERED;
}

void selection_restart(struct selection *selection)
{
	if (selection_is_large(selection))
		forget(selection);
	selection->catalog.round++;
	selection->kept_count = selection->name_count = 0;
	dictionary_free(&selection->distributions);
}

static enum global global_of(struct text name)
{
	if (text_is(name, "finalTick") || text_is(name, "final_tick"))
		return GLOBAL_FINAL_TICK;
	return text_is(name, "simTicks") || text_is(name, "sim_ticks") ? GLOBAL_SIM_TICKS
	                                                               : GLOBAL_NONE;
}

static void make_cells(struct selection *selection, struct stat_use *use,
                       const struct stat_line *stat, struct split split)
{
	struct buffer *cells = &selection->cells;
	struct note note = note_split(stat, selection->units);

	use->cells = cells->size;
	buffer_add(cells, split.cells);
	/* A name is one word, so only a backslash can need an escape. */
	if (text_find_byte(split.name, '\\'))
		row_text(cells, split.name);
	else
		row_cell(cells, split.name);
	use->head = (uint32_t)(cells->size - use->cells);
	row_empty(cells); /* the tab that ends the value */
	row_text(cells, note.unit);
	if (selection->describes)
		row_text(cells, note.description);
	row_end(cells);
	use->tail = (uint32_t)(cells->size - use->cells - use->head);
}

static bool is_picked(struct selection *selection, struct stat_use *use, struct text name)
{
	if (!use->is_tried)
		use->pick = picker_try(selection->picker, name);
	use->is_tried = true;
	return use->pick != PICKER_NONE;
}

static bool decide(struct selection *selection, struct extraction *job, struct stat_use *use,
                   const struct stat_line *stat)
{
	struct split split = {.name = stat->name};

	use->is_matched = extract_matches(job, stat->name);
	if (selection->picker)
		return use->is_matched && is_picked(selection, use, stat->name);
	if (selection->splitter) {
		split = splitter_apply(selection->splitter, stat->name);
		use->is_matched = use->is_matched || extract_matches(job, split.name);
	}
	if (use->is_matched && (use->head == 0 || use->units != selection->units))
		make_cells(selection, use, stat, split);
	return use->is_matched;
}

void selection_meet(struct selection *selection, struct extraction *job, uint32_t number)
{
	struct stat_line stat = catalog_stat(&selection->catalog, number);
	struct text distribution = omitted_distribution(stat.name);

	selection->uses = grow(selection->uses, &selection->use_capacity, number + (size_t)1,
	                       sizeof *selection->uses);
	struct stat_use *use = &selection->uses[number];

	use->global = (uint8_t)global_of(stat.name);
	if (distribution.size > 0)
		dictionary_add(&selection->distributions, distribution);
	use->is_kept = decide(selection, job, use, &stat);
	use->units = (uint8_t)selection->units;
	use->round = selection->catalog.round;
	use->is_whole = true;
	if (use->is_kept) {
		selection->kept = grow(selection->kept, &selection->kept_capacity,
		                       selection->kept_count + 1, sizeof number);
		selection->kept[selection->kept_count++] = number;
	} else if (use->global == GLOBAL_NONE) {
		selection->catalog.stats[number].ignored_in = use->round;
	}
}

void selection_list_names(struct selection *selection)
{
	struct dictionary names = {0};

	selection->names = grow(selection->names, &selection->name_capacity,
	                        selection->kept_count + 1, sizeof *selection->names);
	for (size_t i = 0; i < selection->kept_count; i++) {
		uint32_t stat = selection->kept[i];
		struct stat_use *use = &selection->uses[stat];

		use->name = (uint32_t)dictionary_add(&names,
		                                     catalog_stat(&selection->catalog, stat).name);
		if (use->name == selection->name_count)
			selection->names[selection->name_count++] = (struct kept_name){stat, true};
		selection->names[use->name].is_whole &= use->is_whole;
	}
	dictionary_free(&names);
}

bool selection_omits_zero(struct selection *selection, struct kept_name *name)
{
	if (name->omission == OMISSION_UNKNOWN) {
		struct stat_line stat = catalog_stat(&selection->catalog, name->stat);
		struct note note = note_split(&stat, selection->uses[name->stat].units);

		name->omission =
			omitted_is_zero(stat.name, note, &selection->distributions, name->is_whole)
				? OMISSION_IS_ZERO
				: OMISSION_IS_NO_VALUE;
	}
	return name->omission == OMISSION_IS_ZERO;
}

/* They are sorted, since their order in the catalog depends on a thread's earlier inputs. */
void selection_list_matches(const struct selection *selection, struct dictionary *names)
{
	const struct catalog *catalog = &selection->catalog;
	uint32_t *order = axis_sort_keys(&catalog->keys);

	for (uint32_t *stat = order; stat < order + catalog->keys.count; stat++)
		if (selection->uses[*stat].round == catalog->round &&
		    selection->uses[*stat].is_matched)
			dictionary_add(names, catalog_stat(catalog, *stat).name);
	free(order);
}

void selection_free(struct selection *selection)
{
	forget(selection);
	buffer_free(&selection->cells);
	dictionary_free(&selection->distributions);
	free(selection->kept);
	free(selection->names);
}
