/* A YAML document of a table's cells, through libyaml. */
#ifndef TSV2YAML_EMITTER_H
#define TSV2YAML_EMITTER_H

#include <yaml.h>

#include "common/table/row.h"

struct emitter {
	struct output *output; /* set this, and zero the rest */
	yaml_emitter_t yaml;
	struct buffer text, spelling;
};

void emit_document_start(struct emitter *emitter);
void emit_document_end(struct emitter *emitter);
void emit_list_start(struct emitter *emitter);
void emit_list_end(struct emitter *emitter);
void emit_mapping_start(struct emitter *emitter);
void emit_mapping_end(struct emitter *emitter);

/* A cell, which must be UTF-8: as text, or else as the null or number that it may be. */
void emit_text(struct emitter *emitter, struct text cell);
void emit_value(struct emitter *emitter, struct text cell);

#endif
