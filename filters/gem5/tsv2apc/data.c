#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "common/timeline/survey.h"
#include "filters/gem5/tsv2apc/capture.h"
#include "filters/gem5/tsv2apc/processes.h"
#include "filters/gem5/tsv2apc/protocol.h"
#include "filters/gem5/tsv2apc/scale.h"

struct counter_writer {
	struct output *output;
	struct scale *scales;
	struct dictionary rounded;
};

static bool write_point(void *context, const struct point *point)
{
	struct counter_writer *writer = context;
	const struct series *series = point->series;
	int64_t value;
	enum fit fit = scale_apply(writer->scales[series->counter], point->value, &value);

	if (fit == FIT_NONE)
		return false;
	if (fit == FIT_ROUNDED)
		counter_list(&writer->rounded, point->counter);
	apc_counter(&writer->output->buffer, series->cpu, point->time, series->counter + 1, value);
	output_advance(writer->output);
	return true;
}

static void write_counters(struct timeline *timeline, struct output *output)
{
	const struct counters *counters = &timeline->counters;
	struct counter_writer writer = {output, allocate(counters->count, sizeof *writer.scales)};

	for (size_t i = 0; i < counters->count; i++)
		writer.scales[i] = scale_choose(&counters->items[i]);
	timeline_replay(timeline, "a capture", write_point, &writer);
	if (writer.rounded.count > 0)
		warn("rounded values, perhaps to 0, that are finer than their counter's scale: %s",
		     names_list(&writer.rounded).string);
	dictionary_free(&writer.rounded);
	free(writer.scales);
}

static void read_image(const char *path, bool inflates, struct buffer *image)
{
	struct input input;
	size_t size = 1;

	image->size = 0;
	for (input_open(&input, path); !input.failure && size > 0; image->size += size) {
		char *room = buffer_reserve(image, OUTPUT_BATCH);

		size = inflates ? source_read(&input.source, room, OUTPUT_BATCH)
		                : source_read_stored(&input.source, room, OUTPUT_BATCH);
		if (image->size + size > IMAGE_LIMIT)
			input_fail(&input, "the image is over the limit of %d MiB",
			           IMAGE_LIMIT >> 20);
	}
	if (!input.failure && input.source.end != SOURCE_DONE)
		input_fail(&input, "%s", input.source.problem);
	input_finish(&input);
}

static void write_images(const struct capture *capture, struct output *output)
{
	const struct run_timeline *run = &capture->run;
	int32_t owner = processes_screen_owner(&run->switches);
	struct buffer label = {0}, image = {0};

	for (size_t i = 0; i < run->screens.count; i++) {
		const struct screen *screen = &run->screens.items[i];
		int64_t time = timeline_nanoseconds(&run->timeline, screen->tick);

		label.size = 0;
		buffer_printf(&label, "image_%lld.%s", (long long)time, screen->format);
		read_image(screen->path, capture->inflates_images, &image);
		apc_image(&output->buffer, time, owner, buffer_text(&label), buffer_text(&image));
		output_advance(output);
	}
	buffer_free(&label);
	buffer_free(&image);
}

void capture_write_data(struct capture *capture, struct output *output)
{
	apc_summary(&output->buffer);
	processes_write(&capture->run, output, capture->verbose);
	write_counters(&capture->run.timeline, output);
	write_images(capture, output);
}
