/* What an energy event meters, from the name that perf, PAPI, libpfm4 or omnitrace gives it. */
#ifndef FILTERS_COUNTERS_EVENT_H
#define FILTERS_COUNTERS_EVENT_H

#include "common/number/number.h"

enum energy_domain {
	ENERGY_PACKAGE,
	ENERGY_DRAM,        /* beside the package */
	ENERGY_CORES,       /* inside the package */
	ENERGY_BUILTIN_GPU, /* inside the package */
	ENERGY_GPU,         /* a card */
	ENERGY_PSYS,        /* the package and more, as the vendor sees fit */
	ENERGY_NODE,
	ENERGY_NODE_PART, /* Cray's own view of the processors and memory */
	ENERGY_UNNAMED,   /* a powercap subzone, which may be cores or DRAM */
	ENERGY_DOMAINS,
};

/* A node has one such meter, whichever socket read it. */
static inline bool energy_is_of_node(enum energy_domain domain)
{
	return domain == ENERGY_PSYS || domain == ENERGY_NODE;
}

/* What the name says of where the meter is. */
enum energy_site { SITE_NONE, SITE_CPU, SITE_SOCKET, SITE_DEVICE };

struct energy_event {
	enum energy_domain domain;
	enum energy_site site;
	uint64_t site_number;
	bool is_power;      /* a gauge in watts */
	struct number tick; /* joules in one of PAPI's counts; missing if PAPI is not the source */
};

/* False if `name` is no energy event that we know. */
bool energy_event_find(struct text name, struct energy_event *event);

#endif
