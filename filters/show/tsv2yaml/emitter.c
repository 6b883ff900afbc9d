#include "filters/show/tsv2yaml/emitter.h"

#include "common/base/report.h"
#include "filters/show/tsv2yaml/scalar.h"

static int take_bytes(void *output, unsigned char *bytes, size_t size)
{
	buffer_add(&((struct output *)output)->buffer, (struct text){(const char *)bytes, size});
	output_advance(output);
	return 1;
}

/* `made` is what the event's initializer returned. */
static void emit(struct emitter *emitter, int made, yaml_event_t *event)
{
	if (!made || !yaml_emitter_emit(&emitter->yaml, event))
		die("cannot write YAML: %s",
		    emitter->yaml.problem ? emitter->yaml.problem : "out of memory");
}

/* Each document is a stream of its own, or libyaml would start the second with a ---. */
void emit_document_start(struct emitter *emitter)
{
	yaml_event_t event;

	if (!yaml_emitter_initialize(&emitter->yaml))
		die("out of memory");
	yaml_emitter_set_output(&emitter->yaml, take_bytes, emitter->output);
	yaml_emitter_set_unicode(&emitter->yaml, 1);
	yaml_emitter_set_width(&emitter->yaml, -1);
	emit(emitter, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING), &event);
	emit(emitter, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1), &event);
}

void emit_document_end(struct emitter *emitter)
{
	yaml_event_t event;

	emit(emitter, yaml_document_end_event_initialize(&event, 1), &event);
	yaml_emitter_delete(&emitter->yaml);
	buffer_free(&emitter->text);
	buffer_free(&emitter->spelling);
}

void emit_list_start(struct emitter *emitter)
{
	yaml_event_t event;

	emit(emitter,
	     yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_SEQUENCE_STYLE),
	     &event);
}

void emit_list_end(struct emitter *emitter)
{
	yaml_event_t event;

	emit(emitter, yaml_sequence_end_event_initialize(&event), &event);
}

void emit_mapping_start(struct emitter *emitter)
{
	yaml_event_t event;

	emit(emitter,
	     yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_MAPPING_STYLE),
	     &event);
}

void emit_mapping_end(struct emitter *emitter)
{
	yaml_event_t event;

	emit(emitter, yaml_mapping_end_event_initialize(&event), &event);
	yaml_emitter_flush(&emitter->yaml); /* into our buffer, which cannot fail */
}

static void emit_scalar(struct emitter *emitter, struct text text, bool quoted)
{
	yaml_scalar_style_t style =
		quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_PLAIN_SCALAR_STYLE;
	yaml_event_t event;

	emit(emitter,
	     yaml_scalar_event_initialize(&event, NULL, NULL, (yaml_char_t *)text.data,
	                                  (int)text.size, 1, 1, style),
	     &event);
}

void emit_text(struct emitter *emitter, struct text cell)
{
	struct text text = cell_unescape(cell, &emitter->text);

	emit_scalar(emitter, text, scalar_needs_quotes(text));
}

void emit_value(struct emitter *emitter, struct text cell)
{
	if (cell.size == 0)
		emit_scalar(emitter, text_of("null"), false);
	else if (scalar_spell_number(cell, &emitter->spelling))
		emit_scalar(emitter, buffer_text(&emitter->spelling), false);
	else
		emit_text(emitter, cell);
}
