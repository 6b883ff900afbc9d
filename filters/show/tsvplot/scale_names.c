/* A scale of names, or of groups of names. */
#include <math.h>

#include "common/base/memory.h"
#include "filters/show/tsvplot/scale.h"

enum { SHORTEST_SHARED = 6 }; /* bytes */

/* Of the font: what still reads well, and what still reads at all. */
static const double small = 0.8, smallest = 0.7;

struct name {
	struct text cell;
	double first, last; /* the positions that it stands for */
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

static struct level list_names(const struct dimension *dimension, bool wants_groups)
{
	struct level level = {allocate(dimension->cells.count, sizeof *level.names),
	                      .can_thin = dimension->has_values};

	for (size_t i = 0; i < dimension->cells.count; i++) {
		struct text cell = dimension_name_at(dimension, i);
		struct text group = dimension->has_groups ? text_cut(&cell, '\t') : cell;
		double position = dimension->positions[dimension->sorted[i]];

		if (wants_groups && i > 0 && text_equal(level.names[level.count - 1].cell, group))
			level.names[level.count - 1].last = position;
		else
			level.names[level.count++] =
				(struct name){wants_groups ? group : cell, position, position};
	}
	return level;
}

static void measure(const struct scale *scale, struct level *level)
{
	level->pitch = scale->end - scale->start;
	level->widest = 0;
	for (const struct name *at = level->names; at < level->names + level->count; at++) {
		level->widest = fmax(level->widest, draw_width(scale->canvas, at->cell));
		if (at > level->names)
			level->pitch =
				fmin(level->pitch, fabs(scale_position(scale, middle(*at)) -
			                                scale_position(scale, middle(at[-1]))));
	}
}

static double between(double least, double value, double most)
{
	return fmax(least, fmin(value, most));
}

/* Names that stand out from the scale, each a line of text, at `sine` to it. */
static void fit_lines(const struct scale *scale, struct level *level, double depth, double sine)
{
	bool is_picture = scale->canvas->format;
	double leading = is_picture ? 1.05 : 1, slant = sine < 1 ? 0.5 : 0;
	double size = fmin(between(smallest, level->pitch * sine / leading, 1),
	                   between(smallest, (depth - slant) / sine / level->widest, 1));

	if (level->pitch * sine < smallest * leading)
		size = small; /* names will be left out in any case */
	level->how.size = is_picture ? size : 1;
	level->how.room = fmin(level->widest * level->how.size, (depth - slant) / sine);
	level->stride = (size_t)ceil(level->how.size * leading / sine / level->pitch - 1e-6);
	level->depth = level->how.room * sine + slant;
}

static void fit_level(struct level *level, double size, double room, double gap)
{
	level->how = (struct lettering){"center", room, size};
	level->stride = (size_t)ceil((room + gap) / level->pitch - 1e-6);
}

static void fit(const struct scale *scale, struct level *level, double depth)
{
	const double gap = 0.5, sine = sqrt(0.5);

	measure(scale, level);
	double size = fmin((level->pitch - gap) / level->widest, 1);
	level->how = (struct lettering){"right"};
	level->depth = scale->canvas->line;
	if (!scale_is_across(scale)) {
		fit_lines(scale, level, depth, 1);
	} else if (!scale->canvas->format) {
		fit_level(level, 1, fmin(level->widest, level->pitch > 8 ? level->pitch - 1 : 12),
		          1);
	} else if (size >= small) {
		fit_level(level, size, level->widest * size, gap);
	} else if (level->can_thin && level->widest <= 5 && level->pitch < 1) {
		fit_level(level, 1, level->widest, 2 * gap);
		level->stride = (size_t)scale_round_step((double)level->stride);
	} else {
		level->how.angle =
			level->pitch * sine >= small * 1.05 && scale->may_slant ? 45 : 90;
		fit_lines(scale, level, depth, level->how.angle == 45 ? sine : 1);
	}
	level->stride += level->stride == 0;
}

static bool is_shortened(const struct level *level)
{
	return level->widest * level->how.size > level->how.room + 1e-6;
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

static bool hides_names(const struct scale *scale, const struct level *level)
{
	struct dictionary whole = {0}, shown = {0};
	struct buffer text = {0};
	bool hides = level->stride > 1 && !level->can_thin;

	for (size_t i = 0; i < level->count && !hides && is_shortened(level); i += level->stride) {
		draw_shorten(scale->canvas, level->names[i].cell, level->how.room / level->how.size,
		             &text);
		hides = dictionary_add_new(&whole, level->names[i].cell) &&
		        !dictionary_add_new(&shown, buffer_text(&text));
	}
	dictionary_free(&whole);
	dictionary_free(&shown);
	buffer_free(&text);
	return hides;
}

/* Notes the room that a level takes. Slanted names run to the left of their positions. */
static void account(struct scale *scale, const struct level *level)
{
	for (size_t i = 0; i < level->count && scale_is_across(scale); i += level->stride) {
		double position = scale_position(scale, middle(level->names[i]));
		double width =
			fmin(draw_width(scale->canvas, level->names[i].cell) * level->how.size,
		             level->how.room);
		double left = level->how.angle == 0    ? width / 2
		              : level->how.angle == 45 ? width * sqrt(0.5)
		                                       : 0;

		scale->before = fmax(scale->before, scale->start - (position - left));
		if (level->how.angle == 0)
			scale->after = fmax(scale->after, position + left - scale->end);
	}
	scale->depth += level->depth;
	scale->hides_names |= hides_names(scale, level);
}

static void write_tics(struct scale *scale, const struct level *level)
{
	struct canvas *canvas = scale->canvas;

	scale->depth = scale_start_tics(scale, level->stride > 1, level->how.angle);
	draw_font(canvas, level->how.size);
	buffer_add_string(&canvas->script, " (");
	for (size_t i = 0; i < level->count; i += level->stride) {
		draw_string(canvas, scale->is_bare ? text_of("") : level->names[i].cell,
		            level->how.room / level->how.size, QUOTING_TIC);
		buffer_printf(&canvas->script, " %.0f%s", level->names[i].first,
		              i + level->stride < level->count ? ", " : ")\n");
	}
	account(scale, level);
}

/* Each group's name stands beyond its members', with a line that spans them. */
static void write_groups(struct scale *scale, const struct level *level)
{
	struct canvas *canvas = scale->canvas;
	double line = scale->depth + canvas->space / 2;
	bool is_level = scale_is_across(scale) && level->how.angle == 0;

	scale->depth = line + (canvas->format ? canvas->space : !scale_is_across(scale));
	for (size_t i = 0; i < level->count && !scale->is_bare; i += level->stride) {
		struct name name = level->names[i];

		if (canvas->format)
			draw_line(canvas,
			          scale_spot(scale, scale_position(scale, name.first - 0.4), line),
			          scale_spot(scale, scale_position(scale, name.last + 0.4), line),
			          "linewidth 0.7 linecolor '#606060'");
		draw_text(canvas,
		          scale_spot(scale, scale_position(scale, middle(name)),
		                     scale->depth + (is_level ? 0.5 : 0)),
		          name.cell, level->how);
	}
	account(scale, level);
}

void scale_names(struct scale *scale, const struct dimension *dimension)
{
	struct level members = list_names(dimension, false), groups = {0};
	double first = -0.5, last = dimension_last_position(dimension) + 0.5;

	/* Down the side, they read from the top like a table. */
	scale_show(scale, scale_is_across(scale) ? first : last,
	           scale_is_across(scale) ? last : first);
	if (dimension->has_groups) {
		groups = list_names(dimension, true);
		fit(scale, &groups, scale->most_depth * 0.7);
	}
	double depth = fmax(scale->most_depth - groups.depth, scale->most_depth / 2);

	fit(scale, &members, depth);
	if (is_shortened(&members) || members.how.size < 1) {
		scale->shared = take_shared_start(&members);
		fit(scale, &members, depth);
	}
	write_tics(scale, &members);
	if (dimension->has_groups) {
		fit(scale, &groups, scale->most_depth - members.depth);
		write_groups(scale, &groups);
	}
	free(groups.names);
	free(members.names);
}
