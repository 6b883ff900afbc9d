/* The layout and the order of attributes are those of gem5's script, byte for byte. */
#include "common/format/escape.h"
#include "filters/gem5/tsv2apc/capture.h"
#include "filters/gem5/tsv2apc/scale.h"

#define DECLARATION "<?xml version=\"1.0\" ?>\n"

static void add_attribute(struct buffer *out, const char *name, const char *value)
{
	buffer_printf(out, " %s=\"", name);
	escape_xml(out, text_of(value));
	buffer_add_byte(out, '"');
}

static void spell_name(struct buffer *name, const char *prefix, const struct counter *counter)
{
	name->size = 0;
	buffer_printf(name, "%s%s%s%s", prefix, counter->name, *counter->labels ? " " : "",
	              counter->labels);
	for (size_t i = 0; i < name->size; i++)
		if (name->data[i] == '.' || name->data[i] == ':')
			name->data[i] = '_';
}

/* Streamline tells counters apart by name, so no two may share one. */
static const char *unique_name(struct dictionary *taken, const struct counter *counter, size_t key,
                               struct buffer *name)
{
	spell_name(name, "", counter);
	if (charts_entry(counter) && charts_entry(counter)->role == ROLE_SWITCH_CPU &&
	    dictionary_find(taken, buffer_text(name)) != DICTIONARY_ABSENT)
		spell_name(name, "switch_cpus_", counter);
	while (!dictionary_add_new(taken, buffer_text(name)))
		buffer_printf(name, "_%zu", key);
	return buffer_string(name);
}

/* What 1 in the capture stands for, such as "1e-6 Second". */
static const char *units_of(const struct counter *counter, struct buffer *units)
{
	struct scale scale = scale_choose(counter);
	const char *unit = counter->model && !scale.is_ipc ? metric_unit(counter->model) : "";

	if (scale.places == 0 || scale.is_ipc)
		return unit;
	units->size = 0;
	buffer_printf(units, "1e-%d%s%s", scale.places, *unit ? " " : "", unit);
	return buffer_string(units);
}

static void add_counter(struct buffer *out, const struct counter *counter, size_t key,
                        const char *name, const char *units)
{
	buffer_add_string(out, "\t\t<counter average_selection=\"no\" color=\"0x00000000\"");
	add_attribute(out, "description", counter->model ? counter->model->description : "");
	buffer_printf(out, " display=\"\" event=\"0x00000000\" key=\"0x%08zx\"", key);
	add_attribute(out, "name", name);
	add_attribute(out, "per_cpu", counter->cpu ? "yes" : "no");
	add_attribute(out, "title", counter->chart ? counter->chart : counter->name);
	add_attribute(out, "type", name);
	add_attribute(out, "units", units);
	buffer_add_string(out, "/>\n");
}

void capture_write_counters(struct capture *capture, struct output *output)
{
	const struct counters *counters = &capture->run.timeline.counters;
	struct dictionary taken = {0};
	struct buffer name = {0}, units = {0};

	buffer_printf(&output->buffer,
	              DECLARATION
	              "<captured backtrace_processing=\"none\" protocol=\"17\" version=\"1\">\n"
	              "\t<target cores=\"%u\" name=\"gem5\" sample_rate=\"1000\"/>\n"
	              "\t<counters>\n",
	              counters->cpus);
	for (size_t key = 1; key <= counters->count; key++) {
		const struct counter *counter = &counters->items[key - 1];

		add_counter(&output->buffer, counter, key, unique_name(&taken, counter, key, &name),
		            units_of(counter, &units));
		output_advance(output);
	}
	buffer_add_string(&output->buffer, "\t</counters>\n</captured>\n");
	dictionary_free(&taken);
	buffer_free(&name);
	buffer_free(&units);
}

void capture_write_session(struct capture *capture, struct output *output)
{
	(void)capture;
	buffer_add_string(
		&output->buffer, DECLARATION
		"<session buffer_mode=\"streaming\" call_stack_unwinding=\"no\" "
		"duration=\"0\" high_resolution=\"yes\" parse_debug_info=\"no\" "
		"sample_rate=\"low\" target_host=\"\" target_port=\"8080\" version=\"1\"/>\n");
}
