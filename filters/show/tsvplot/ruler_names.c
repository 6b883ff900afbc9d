/* A ruler of names, or of groups of names. */
#include <math.h>

#include "common/base/memory.h"
#include "filters/show/tsvplot/ruler.h"

enum { SHORTEST_SHARED = 6 }; /* bytes */

/* Of the font: what still reads well, and what still reads at all. */
static const double small = 0.8, smallest = 0.7;

struct name {
	struct text cell;
	double first, last; /* the places that it stands for */
};

/* One level of names. */
struct level {
	struct name *names;
	size_t count;
	double pitch, widest; /* the least distance between two names, and the widest's width */
	bool can_thin;        /* the names between two can be guessed */

	struct lettering how;
	size_t stride;
	double depth;
};

static double middle(struct name name)
{
	return (name.first + name.last) / 2;
}

static struct level list_names(const struct axis *axis, bool wants_groups)
{
	struct level level = {allocate(axis->cells.count, sizeof *level.names),
	                      .can_thin = axis->has_values};

	for (size_t i = 0; i < axis->cells.count; i++) {
		struct text cell = axis_name_at(axis, i);
		struct text group = axis->has_groups ? text_cut(&cell, '\t') : cell;
		double place = axis->places[axis->order[i]];

		if (wants_groups && i > 0 && text_equal(level.names[level.count - 1].cell, group))
			level.names[level.count - 1].last = place;
		else
			level.names[level.count++] =
				(struct name){wants_groups ? group : cell, place, place};
	}
	return level;
}

static void measure(const struct ruler *ruler, struct level *level)
{
	level->pitch = ruler->end - ruler->start;
	level->widest = 0;
	for (const struct name *at = level->names; at < level->names + level->count; at++) {
		level->widest = fmax(level->widest, draw_width(ruler->canvas, at->cell));
		if (at > level->names)
			level->pitch = fmin(level->pitch, fabs(ruler_place(ruler, middle(*at)) -
			                                       ruler_place(ruler, middle(at[-1]))));
	}
}

static double between(double least, double value, double most)
{
	return fmax(least, fmin(value, most));
}

/* Names that stand out from the ruler, each a line of text, at `sine` to it. */
static void fit_lines(const struct ruler *ruler, struct level *level, double depth, double sine)
{
	bool is_picture = ruler->canvas->format;
	double leading = is_picture ? 1.05 : 1, slant = sine < 1 ? 0.5 : 0;
	double scale = fmin(between(smallest, level->pitch * sine / leading, 1),
	                    between(smallest, (depth - slant) / sine / level->widest, 1));

	if (level->pitch * sine < smallest * leading)
		scale = small; /* names will be left out in any case */
	level->how.scale = is_picture ? scale : 1;
	level->how.room = fmin(level->widest * level->how.scale, (depth - slant) / sine);
	level->stride = (size_t)ceil(level->how.scale * leading / sine / level->pitch - 1e-6);
	level->depth = level->how.room * sine + slant;
}

static void fit_level(struct level *level, double scale, double room, double gap)
{
	level->how = (struct lettering){"center", room, scale};
	level->stride = (size_t)ceil((room + gap) / level->pitch - 1e-6);
}

static void fit(const struct ruler *ruler, struct level *level, double depth)
{
	const double gap = 0.5, sine = sqrt(0.5);

	measure(ruler, level);
	double scale = fmin((level->pitch - gap) / level->widest, 1);
	level->how = (struct lettering){"right"};
	level->depth = ruler->canvas->line;
	if (!ruler_is_across(ruler)) {
		fit_lines(ruler, level, depth, 1);
	} else if (!ruler->canvas->format) {
		fit_level(level, 1, fmin(level->widest, level->pitch > 8 ? level->pitch - 1 : 12),
		          1);
	} else if (scale >= small) {
		fit_level(level, scale, level->widest * scale, gap);
	} else if (level->can_thin && level->widest <= 3 && level->pitch < 1) {
		fit_level(level, 1, level->widest, 2 * gap);
	} else {
		level->how.angle =
			level->pitch * sine >= small * 1.05 && !ruler->is_hemmed ? 45 : 90;
		fit_lines(ruler, level, depth, level->how.angle == 45 ? sine : 1);
	}
	level->stride += level->stride == 0;
}

static bool is_shortened(const struct level *level)
{
	return level->widest * level->how.scale > level->how.room + 1e-6;
}

/* Takes off the whole words that start every name, such as system.cpu., and returns them. */
static struct text take_shared_start(struct level *level)
{
	struct text shared = level->names[0].cell;

	for (const struct name *at = level->names; at < level->names + level->count; at++) {
		size_t same = 0;

		while (same < shared.size && same + 1 < at->cell.size &&
		       at->cell.data[same] == shared.data[same])
			same++;
		shared.size = same;
	}
	while (shared.size > 0 && !strchr("./:", shared.data[shared.size - 1]))
		shared.size--;
	shared.size = shared.size >= SHORTEST_SHARED ? shared.size : 0;
	for (size_t i = 0; i < level->count; i++)
		level->names[i].cell = text_after(level->names[i].cell, shared.size);
	return shared;
}

static bool hides_names(const struct ruler *ruler, const struct level *level)
{
	struct dictionary whole = {0}, shown = {0};
	struct buffer text = {0};
	bool hides = level->stride > 1 && !level->can_thin;

	for (size_t i = 0; i < level->count && !hides && is_shortened(level); i += level->stride) {
		draw_shorten(ruler->canvas, level->names[i].cell,
		             level->how.room / level->how.scale, &text);
		hides = dictionary_add_new(&whole, level->names[i].cell) &&
		        !dictionary_add_new(&shown, buffer_text(&text));
	}
	dictionary_free(&whole);
	dictionary_free(&shown);
	buffer_free(&text);
	return hides;
}

/* Notes the room that a level takes. Slanted names run to the left of their places. */
static void account(struct ruler *ruler, const struct level *level)
{
	for (size_t i = 0; i < level->count && ruler_is_across(ruler); i += level->stride) {
		double place = ruler_place(ruler, middle(level->names[i]));
		double width =
			fmin(draw_width(ruler->canvas, level->names[i].cell) * level->how.scale,
		             level->how.room);
		double left = level->how.angle == 0    ? width / 2
		              : level->how.angle == 45 ? width * sqrt(0.5)
		                                       : 0;

		ruler->before = fmax(ruler->before, ruler->start - (place - left));
		if (level->how.angle == 0)
			ruler->after = fmax(ruler->after, place + left - ruler->end);
	}
	ruler->depth += level->depth;
	ruler->hides_names |= hides_names(ruler, level);
}

static void write_tics(struct ruler *ruler, const struct level *level)
{
	struct canvas *canvas = ruler->canvas;

	ruler->depth = ruler_start_tics(ruler, level->stride > 1, level->how.angle);
	draw_font(canvas, level->how.scale);
	buffer_add_string(&canvas->script, " (");
	for (size_t i = 0; i < level->count; i += level->stride) {
		draw_string(canvas, ruler->is_bare ? text_of("") : level->names[i].cell,
		            level->how.room / level->how.scale, LABEL_TIC);
		buffer_printf(&canvas->script, " %.0f%s", level->names[i].first,
		              i + level->stride < level->count ? ", " : ")\n");
	}
	account(ruler, level);
}

/* Each group's name stands beyond its members', with a line that spans them. */
static void write_groups(struct ruler *ruler, const struct level *level)
{
	struct canvas *canvas = ruler->canvas;
	double line = ruler->depth + canvas->space / 2;
	bool is_level = ruler_is_across(ruler) && level->how.angle == 0;

	ruler->depth = line + (canvas->format ? canvas->space : !ruler_is_across(ruler));
	for (size_t i = 0; i < level->count && !ruler->is_bare; i += level->stride) {
		struct name name = level->names[i];

		if (canvas->format)
			draw_line(canvas,
			          ruler_spot(ruler, ruler_place(ruler, name.first - 0.4), line),
			          ruler_spot(ruler, ruler_place(ruler, name.last + 0.4), line),
			          "linewidth 0.7 linecolor '#606060'");
		draw_text(canvas,
		          ruler_spot(ruler, ruler_place(ruler, middle(name)),
		                     ruler->depth + (is_level ? 0.5 : 0)),
		          name.cell, level->how);
	}
	account(ruler, level);
}

void ruler_names(struct ruler *ruler, const struct axis *axis)
{
	struct level members = list_names(axis, false), groups = {0};
	double first = -0.5, last = axis_last_place(axis) + 0.5;

	/* Down the side, they read from the top like a table. */
	ruler_show(ruler, ruler_is_across(ruler) ? first : last,
	           ruler_is_across(ruler) ? last : first);
	if (axis->has_groups) {
		groups = list_names(axis, true);
		fit(ruler, &groups, ruler->most_depth * 0.7);
	}
	double depth = fmax(ruler->most_depth - groups.depth, ruler->most_depth / 2);

	fit(ruler, &members, depth);
	if (is_shortened(&members) || members.how.scale < 1) {
		ruler->shared = take_shared_start(&members);
		fit(ruler, &members, depth);
	}
	write_tics(ruler, &members);
	if (axis->has_groups) {
		fit(ruler, &groups, ruler->most_depth - members.depth);
		write_groups(ruler, &groups);
	}
	free(groups.names);
	free(members.names);
}
