/*
 * A view makes rows of a call tree: one for each function, path, caller or callee. Each node gives
 * its own cost to one row at most, and its total too, unless a node above it has given that row
 * its total already. So recursion counts once.
 */
#ifndef TSVTREE_VIEW_H
#define TSVTREE_VIEW_H

#include "filters/profile/cost_tree.h"

enum view_kind { VIEW_FUNCTIONS, VIEW_PATHS, VIEW_CALLERS, VIEW_CALLEES };

struct view {
	enum view_kind kind;
	const struct call_tree *tree;
	size_t row_count;
	uint32_t *places; /* of each row in the order of names; VIEW_UNUSED if no node has it */

	uint32_t *rows; /* for each node, or VIEW_UNUSED */
	bool *gives_total;
	uint32_t subject; /* the name whose callers or callees these are */
};

#define VIEW_UNUSED UINT32_MAX

/* `subject` is a cell, and only for callers and callees. False if the tree has no such function. */
bool view_init(struct view *view, enum view_kind kind, const struct cost_tree *costs,
               struct text subject);

struct view_sums {
	struct number self, total;
};

/* The sums of each row. The caller frees them. */
struct view_sums *view_measure(const struct view *view, const struct costs *costs);

/* Adds the row's name or path as a cell. It is empty for what lies outside all names. */
void view_name(const struct view *view, uint32_t row, struct buffer *cells);

void view_free(struct view *view);

#endif
