/*
 * The nodes of a .cali file. Each gives an attribute a value, and stands for its ancestors too. One
 * of the attribute "name" defines an attribute, and its ancestors describe that.
 */
#ifndef CALI2TSV_CALI_NODES_H
#define CALI2TSV_CALI_NODES_H

#include "filters/profile/cali2tsv/caliper.h"

/* What an attribute is to us. */
enum role {
	ROLE_FLAGS,
	ROLE_ALIAS,
	ROLE_UNIT,
	ROLE_RANK,
	ROLE_THREAD,
	ROLE_CHANNEL,
	ROLES_KEPT, /* a node knows the nearest value of each of those */
	ROLE_NAME,
	ROLE_REGION,
	ROLE_FRAME,
	ROLE_OTHER,
};

enum { CALI_NOTHING = 0 }; /* the node above all roots, which has no value */

struct cali_node {
	uint32_t parent, attribute;
	uint32_t value;          /* a key of `values` */
	uint32_t regions, stack; /* its two paths in the profile's tree */
	uint32_t nearest[ROLES_KEPT];

	/* Of an attribute. */
	bool is_attribute, is_judged;
	enum role role;
	uint32_t metric;
};

struct cali_nodes {
	struct caliper *caliper;
	struct cali_node *items;
	size_t capacity;
	struct dictionary ids, values;
};

/* Starts with those that no file defines. */
void cali_nodes_init(struct cali_nodes *nodes, struct caliper *caliper);
void cali_nodes_free(struct cali_nodes *nodes);

/*
 * The number of the node with that id. If there is none, it fails the input, and is CALI_NOTHING.
 */
uint32_t cali_nodes_find(struct cali_nodes *nodes, struct text id, struct input *input);
uint32_t cali_nodes_find_attribute(struct cali_nodes *nodes, struct text id, struct input *input);

/* False if the id stands for something else already. */
bool cali_nodes_add(struct cali_nodes *nodes, struct text id, uint32_t attribute, struct text value,
                    uint32_t parent);

static inline struct text cali_nodes_value(const struct cali_nodes *nodes, uint32_t node)
{
	return dictionary_key(&nodes->values, nodes->items[node].value);
}

/* The profile's metric for an attribute that a record gives a value, or CALIPER_NO_METRIC. */
uint32_t cali_nodes_metric(struct cali_nodes *nodes, uint32_t attribute);

#endif
