/* Allocation that succeeds or ends the program. Everything here is released with free(). */
#ifndef COMMON_BASE_MEMORY_H
#define COMMON_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `count` zeroed elements. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);

/* A block that starts a cache line. It is not cleared. */
__attribute__((returns_nonnull)) void *allocate_aligned(size_t size);

/*
 * A large block that is about to be filled, so it asks for huge pages: one fault for 2 MiB instead
 * of 512. It is not cleared.
 */
__attribute__((returns_nonnull)) void *allocate_large(size_t size);

/* The same request for a block that grows without a copy. Make it after each reallocation. */
void ask_for_huge_pages(void *block, size_t size);

/* Like realloc: new elements are not cleared. */
__attribute__((returns_nonnull)) void *reallocate(void *array, size_t count, size_t size);

/*
 * Makes room for `wanted` elements, at least doubling `*capacity` when it must grow.
 * New elements are zeroed:
 *
 *	rows = grow(rows, &capacity, count + 1, sizeof *rows);
 */
__attribute__((returns_nonnull)) void *grow(void *array, size_t *capacity, size_t wanted,
                                            size_t size);

/* A new string, formatted as by printf. */
__attribute__((format(printf, 1, 2), returns_nonnull)) char *string_format(const char *format, ...);

#endif
