/* The picture is whole without its script, which finds its parts by their classes. */
#include <math.h>

#include "common/base/report.h"
#include "common/format/escape.h"
#include "common/format/flame.h"
#include "filters/profile/figures.h"
#include "filters/profile/tsv2flame/flame.h"
#include "filters/profile/tsv2flame/layout.h"

/* In pixels. The script has the margin, the inset and the width of a letter too. */
enum { WIDTH = 1200, MARGIN = 10, INSET = 3, ROW = 17, TOP = 40, LINE = 20 };
static const double letter_width = 7.3;

enum { DIGITS = 10 };

struct picture {
	const struct cost_tree *costs;
	const struct flame_options *options;
	struct layout layout;
	double greatest_change;
	int top, height; /* of the frames, and of all */
	struct buffer *svg;
	struct buffer text, scratch;
};

static double change_of(const struct picture *picture, uint32_t node)
{
	return number_to_double(
		number_subtract(picture->layout.totals[node], picture->layout.base_totals[node]));
}

static bool has_vanished(const struct picture *picture, const struct frame *frame)
{
	return frame->is_aside && number_sign(picture->layout.totals[frame->node]) == 0;
}

/* Colours. */

static unsigned colour(double red, double green, double blue)
{
	return (unsigned)red << 16 | (unsigned)green << 8 | (unsigned)blue;
}

/* A function has the same warm colour everywhere. */
static unsigned colour_of_name(struct text name)
{
	uint32_t hash = 0;

	for (size_t i = 0; i < name.size; i++)
		hash = (hash + (unsigned char)name.data[i]) * 2654435761U;
	return colour(232 + (hash >> 8 & 0xff) % 24, 125 + (hash >> 24) * 0.38,
	              70 + (hash >> 16 & 0xff) * 0.16);
}

/* From -1, the deepest blue, to 1, the deepest red. A square root makes small changes show. */
static unsigned colour_of_change(double change)
{
	double depth = sqrt(fabs(change));

	return change > 0 ? colour(238 + 10 * depth, 236 - 126 * depth, 232 - 136 * depth)
	                  : colour(238 - 138 * depth, 236 - 76 * depth, 232 + 13 * depth);
}

enum { COLOUR_ROOT = 0xe2ded6, COLOUR_VANISHED = 0xa9a9b4, COLOUR_FORMER_CALLER = 0xe6e6ea };

static unsigned colour_of(const struct picture *picture, const struct frame *frame,
                          struct text name)
{
	if (frame->is_aside)
		return has_vanished(picture, frame) ? COLOUR_VANISHED : COLOUR_FORMER_CALLER;
	if (picture->options->is_diff)
		return colour_of_change(picture->greatest_change > 0
		                                ? change_of(picture, frame->node) /
		                                          picture->greatest_change
		                                : 0);
	return frame->node == CALL_ROOT ? COLOUR_ROOT : colour_of_name(name);
}

/* Text. */

static void add_quantity(struct picture *picture, const char *before, struct number value)
{
	buffer_add_string(&picture->text, before);
	quantity_write(&picture->text, value, picture->costs->mix.unit, DIGITS);
}

static double percent_of(struct number part, struct number whole)
{
	return 100 * number_to_double(part) / number_to_double(whole);
}

static void add_comparison(struct picture *picture, const char *before, uint32_t node)
{
	struct number base = picture->layout.base_totals[node];
	struct number change = number_subtract(picture->layout.totals[node], base);

	buffer_add_string(&picture->text, before);
	if (number_sign(base) == 0) {
		buffer_add_string(&picture->text, "new");
		return;
	}
	add_quantity(picture, "was ", base);
	add_quantity(picture, number_sign(change) < 0 ? ", " : ", +", change);
	buffer_printf(&picture->text, " (%+.1f%%)", percent_of(change, base));
}

/* The name, and on further lines the figures. */
static void make_tip(struct picture *picture, const struct frame *frame, struct text name)
{
	const struct layout *layout = &picture->layout;

	buffer_set(&picture->text, name);
	if (frame->is_aside) {
		add_quantity(picture,
		             has_vanished(picture, frame)
		                     ? "\ngone, was "
		                     : "\nthe paths under it that are gone had ",
		             layout->vanished[frame->node]);
		return;
	}
	add_quantity(picture, "\n", layout->totals[frame->node]);
	if (number_sign(layout->totals[CALL_ROOT]) != 0)
		buffer_printf(&picture->text, " (%.2f%%)",
		              percent_of(layout->totals[frame->node], layout->totals[CALL_ROOT]));
	if (!picture->options->is_reversed)
		add_quantity(picture, frame->node == CALL_ROOT ? ", outside all names " : ", self ",
		             costs_at(&picture->costs->self, frame->node));
	if (picture->options->is_diff)
		add_comparison(picture, "\n", frame->node);
}

/* As much of the name as fits, with an ellipsis if that is not all. */
static void add_label(struct buffer *svg, struct text name, double x, int y, double width)
{
	size_t room = (size_t)fmax(0, (width - 2 * INSET) / letter_width), letters = 0, size = 0,
	       kept = 0;

	for (; size < name.size && letters < room; letters++) {
		size_t step = text_utf8_step(text_after(name, size));

		kept = size;
		size += step > 0 ? step : 1;
	}
	if (size < name.size && room < 3)
		return;
	buffer_printf(svg, "<text x=\"%.2f\" y=\"%d\">", x + INSET, y + 12);
	escape_xml(svg, (struct text){name.data, size < name.size ? kept : size});
	buffer_add_string(svg, size < name.size ? "\u2026</text>" : "</text>");
}

static void add_frame(struct picture *picture, const struct frame *frame)
{
	const struct layout *layout = &picture->layout;
	double scale = (WIDTH - 2 * MARGIN) / layout->width;
	double x = MARGIN + frame->left * scale, width = frame->share * scale;
	int y = picture->top + ROW * (int)(picture->options->is_icicle
	                                           ? frame->depth
	                                           : layout->depth - frame->depth);
	struct text name = frame->node == CALL_ROOT
	                           ? text_of(frame->is_aside ? "gone" : "all")
	                           : flame_text(call_tree_cell(&picture->costs->tree, frame->node),
	                                        &picture->scratch);

	make_tip(picture, frame, name);
	buffer_printf(picture->svg,
	              "<g class=\"frame%s\" data-left=\"%.9g\" data-share=\"%.9g\"><title>",
	              frame->is_aside ? " aside" : "", frame->left, frame->share);
	escape_xml(picture->svg, buffer_text(&picture->text));
	buffer_printf(
		picture->svg,
		"</title><rect x=\"%.2f\" y=\"%d\" width=\"%.2f\" height=\"%d\" fill=\"#%06x\"/>",
		x, y, width > 2 ? width - 0.6 : width, ROW - 1, colour_of(picture, frame, name));
	add_label(picture->svg, name, x, y, width);
	buffer_add_string(picture->svg, "</g>\n");
}

static void add_legend(const struct picture *picture)
{
	const struct {
		const char *meaning;
		unsigned colour;
	} keys[] = {{"grew", colour_of_change(1)},
	            {"same", colour_of_change(0)},
	            {"shrank", colour_of_change(-1)},
	            {"gone", COLOUR_VANISHED}};

	for (int i = 0; i < 4; i++)
		buffer_printf(picture->svg,
		              "<rect x=\"%d\" y=\"%d\" width=\"12\" height=\"12\" "
		              "fill=\"#%06x\"/><text x=\"%d\" y=\"%d\">%s</text>\n",
		              MARGIN + 76 * i, TOP - 4, keys[i].colour, MARGIN + 76 * i + 17,
		              TOP + 6, keys[i].meaning);
}

static void add_heading(struct picture *picture)
{
	const char *title = picture->options->title;

	buffer_set(&picture->text,
	           title ? text_of(title)
	                 : flame_text(buffer_text(&picture->costs->metric), &picture->scratch));
	add_quantity(picture, ": ", picture->layout.totals[CALL_ROOT]);
	if (picture->options->is_diff)
		add_comparison(picture, "; ", CALL_ROOT);
	buffer_printf(picture->svg,
	              "<svg class=\"perfpipe-flame\" xmlns=\"http://www.w3.org/2000/svg\" "
	              "width=\"%d\" height=\"%d\" "
	              "viewBox=\"0 0 %d %d\" font-family=\"DejaVu Sans Mono, Menlo, Consolas, "
	              "monospace\" font-size=\"12\" fill=\"#1a1a1a\">\n"
	              "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
	              "<text class=\"heading\" x=\"%d\" y=\"24\" font-size=\"15\">",
	              WIDTH, picture->height, WIDTH, picture->height, MARGIN);
	escape_xml(picture->svg, buffer_text(&picture->text));
	buffer_add_string(picture->svg, "</text>\n");
	if (picture->options->is_diff)
		add_legend(picture);

	/* The script writes in these, above the frames, so that they show before any scrolling. */
	buffer_printf(picture->svg,
	              "<text class=\"status\" x=\"%d\" y=\"%d\" fill=\"#555\"/>\n"
	              "<text class=\"found\" y=\"%d\" text-anchor=\"end\"/>\n",
	              MARGIN, picture->top - 10, picture->top - 10);
}

void flame_draw(const struct cost_tree *costs, const struct flame_options *options,
                struct output *output)
{
	struct picture picture = {costs, options, .svg = &output->buffer};
	struct layout *layout = &picture.layout;

	layout_build(layout, costs, options->least_share);
	if (layout->count == 0)
		die("there is nothing to draw: the metric %s has no value above 0",
		    quote(buffer_text(&costs->metric)).string);
	for (size_t i = 0; i < layout->count && options->is_diff; i++)
		if (!layout->frames[i].is_aside)
			picture.greatest_change =
				fmax(picture.greatest_change,
			             fabs(change_of(&picture, layout->frames[i].node)));
	picture.top = TOP + LINE * (options->is_diff ? 2 : 1);
	picture.height = picture.top + ROW * ((int)layout->depth + 1) + MARGIN;

	add_heading(&picture);
	buffer_printf(picture.svg, "<g class=\"frames%s\">\n", layout->is_pruned ? " pruned" : "");
	for (size_t i = 0; i < layout->count; i++) {
		add_frame(&picture, &layout->frames[i]);
		output_advance(output);
	}
	buffer_add_string(picture.svg, "</g>\n");
	flame_finish(picture.svg);
	buffer_free(&picture.text);
	buffer_free(&picture.scratch);
	layout_free(layout);
}
