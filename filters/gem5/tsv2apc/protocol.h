/*
 * The messages of Arm's APC protocol, version 17, that a capture of a gem5 run needs.
 * Each goes in a frame of its own: a 32-bit length, the frame's type, the core, the message.
 * Numbers are signed LEB128, and times are nanoseconds.
 */
#ifndef TSV2APC_PROTOCOL_H
#define TSV2APC_PROTOCOL_H

#include "common/base/buffer.h"

enum { IMAGE_LIMIT = 256 * 1024 * 1024 };

void apc_number(struct buffer *out, int64_t value);

void apc_summary(struct buffer *out);

/* A cookie stands for a process's name. */
void apc_cookie(struct buffer *out, int64_t cookie, struct text name);
void apc_thread(struct buffer *out, int64_t time, int32_t pid, struct text name);
void apc_switch(struct buffer *out, unsigned cpu, int64_t time, int32_t tgid, int32_t pid,
                int64_t cookie);
void apc_counter(struct buffer *out, unsigned cpu, int64_t time, int64_t key, int64_t value);

/* `label` is short, and `image` at most IMAGE_LIMIT. */
void apc_image(struct buffer *out, int64_t time, int32_t pid, struct text label, struct text image);

#endif
