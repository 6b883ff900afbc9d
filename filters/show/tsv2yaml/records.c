#include "filters/show/tsv2yaml/records.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/show/tsv2yaml/scalar.h"

static void check_encoding(struct table *table, struct text cell)
{
	if (!text_is_utf8(cell))
		table_die(table,
		          "%s is not UTF-8, which YAML needs; convert it, for example with: iconv "
		          "-f LATIN1 -t UTF-8",
		          quote(cell).string);
}

static void check_header(struct table *table)
{
	for (size_t i = 0; i < table->width; i++)
		check_encoding(table, table_name(table, i));
}

static bool next_row(struct table *table)
{
	if (!table_next(table))
		return false;
	for (size_t i = 0; i < table->width; i++)
		check_encoding(table, table->cells[i]);
	return true;
}

static void write_record(struct records *records, const struct text *cells)
{
	emit_mapping_start(&records->emitter);
	for (size_t i = 0; i < records->table.width; i++) {
		if (records->is_key[i] || (records->omit_empty && cells[i].size == 0))
			continue;
		emit_text(&records->emitter, table_name(&records->table, i));
		if (records->is_text[i] && cells[i].size > 0)
			emit_text(&records->emitter, cells[i]);
		else
			emit_value(&records->emitter, cells[i]);
	}
	emit_mapping_end(&records->emitter);
}

void records_write_list(struct records *records)
{
	check_header(&records->table);
	emit_document_start(&records->emitter);
	emit_list_start(&records->emitter);
	while (next_row(&records->table))
		write_record(records, records->table.cells);
	emit_list_end(&records->emitter);
	emit_document_end(&records->emitter);
}

void records_write_documents(struct records *records)
{
	check_header(&records->table);
	while (next_row(&records->table)) {
		emit_document_start(&records->emitter);
		write_record(records, records->table.cells);
		emit_document_end(&records->emitter);
		buffer_add_string(&records->emitter.output->buffer, "---\n");
	}
}

/* The tree of keys. Nodes are numbered by `paths`; 0 is the root, and so also stands for none. */
struct node {
	size_t first_child, last_child, next_sibling;
	size_t row; /* where in `rows` the first row under it starts */
};

struct tree {
	const size_t *keys;
	size_t depth;
	struct dictionary paths;
	struct node *nodes;
	size_t capacity;
	struct buffer rows, path, scratch;
};

/* Keys are the same if a loader finds them so: 1 and 1.0 are. */
static void extend_path(struct tree *tree, struct text key, bool is_text)
{
	struct number number;

	if (!is_text && scalar_spell_number(key, &tree->scratch) &&
	    parse_number(key, '.', &number) && !number.rounded) {
		buffer_add_byte(&tree->path, '#');
		row_number(&tree->path, number);
	} else {
		buffer_add_byte(&tree->path, '"');
		row_text(&tree->path, cell_unescape(key, &tree->scratch));
	}
}

static void add_child(struct tree *tree, size_t parent, size_t child)
{
	tree->nodes = grow(tree->nodes, &tree->capacity, child + 1, sizeof *tree->nodes);
	tree->nodes[child].row = tree->rows.size;
	if (tree->nodes[parent].first_child == 0)
		tree->nodes[parent].first_child = child;
	else
		tree->nodes[tree->nodes[parent].last_child].next_sibling = child;
	tree->nodes[parent].last_child = child;
}

static void add_row(struct tree *tree, struct records *records)
{
	struct table *table = &records->table;
	size_t parent = 0, known = tree->paths.count;

	tree->path.size = 0;
	for (size_t level = 0; level < tree->depth; level++) {
		size_t column = tree->keys[level];

		extend_path(tree, table->cells[column], records->is_text[column]);
		size_t node = dictionary_add(&tree->paths, buffer_text(&tree->path));
		if (node >= known)
			add_child(tree, parent, node);
		parent = node;
	}
	if (parent < known) {
		table_join_keys(table, tree->keys, tree->depth, &tree->path);
		table_die(table, "the key %s is repeated; add to --key what tells the rows apart",
		          quote(text_trim(buffer_text(&tree->path))).string);
	}
	for (size_t i = 0; i < table->width; i++)
		row_cell(&tree->rows, table->cells[i]);
}

static void write_level(struct records *records, const struct tree *tree, size_t parent,
                        size_t level)
{
	struct text *cells = records->table.cells;
	size_t column = tree->keys[level];

	emit_mapping_start(&records->emitter);
	for (size_t at = tree->nodes[parent].first_child; at; at = tree->nodes[at].next_sibling) {
		struct text rest = text_after(buffer_text(&tree->rows), tree->nodes[at].row);

		for (size_t i = 0; i < records->table.width; i++)
			cells[i] = text_cut(&rest, '\t');
		if (records->is_text[column] || cells[column].size == 0)
			emit_text(&records->emitter, cells[column]);
		else
			emit_value(&records->emitter, cells[column]);
		if (level + 1 < tree->depth)
			write_level(records, tree, at, level + 1);
		else
			write_record(records, cells);
	}
	emit_mapping_end(&records->emitter);
}

void records_write_nested(struct records *records, const size_t *keys, size_t depth)
{
	struct tree tree = {keys, depth, .nodes = allocate(1, sizeof *tree.nodes), .capacity = 1};

	check_header(&records->table);
	dictionary_add(&tree.paths, text_of(""));
	while (next_row(&records->table))
		add_row(&tree, records);
	emit_document_start(&records->emitter);
	write_level(records, &tree, 0, 0);
	emit_document_end(&records->emitter);

	dictionary_free(&tree.paths);
	buffer_free(&tree.rows);
	buffer_free(&tree.path);
	buffer_free(&tree.scratch);
	free(tree.nodes);
}
