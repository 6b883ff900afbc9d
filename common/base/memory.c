#include "common/base/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/base/report.h"

enum { HUGE_PAGE = 2 * 1024 * 1024, CACHE_LINE = 64 };

void *allocate(size_t count, size_t size)
{
	void *array = calloc(count ? count : 1, size ? size : 1);

	if (!array)
		die("out of memory");
	return array;
}

static void *allocate_at(size_t alignment, size_t size)
{
	void *block;

	if (posix_memalign(&block, alignment, size ? size : 1) != 0)
		die("out of memory");
	return block;
}

void *allocate_aligned(size_t size)
{
	return allocate_at(CACHE_LINE, size);
}

void *allocate_large(size_t size)
{
	void *block = allocate_at(size < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE, size);

	ask_for_huge_pages(block, size);
	return block;
}

/* For all of the block's pages, since a mapping that is split by advice cannot be moved. */
void ask_for_huge_pages(void *block, size_t size)
{
	size_t offset = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);

	if (size >= HUGE_PAGE)
		madvise((char *)block - offset, offset + size, MADV_HUGEPAGE);
}

void *reallocate(void *array, size_t count, size_t size)
{
	size_t bytes;

	if (__builtin_mul_overflow(count, size, &bytes))
		die("out of memory");
	array = realloc(array, bytes ? bytes : 1);
	if (!array)
		die("out of memory");
	return array;
}

void *grow(void *array, size_t *capacity, size_t wanted, size_t size)
{
	size_t old = *capacity;

	if (array && wanted <= old)
		return array;
	*capacity = wanted > 2 * old ? wanted : 2 * old;
	array = reallocate(array, *capacity, size);
	memset((char *)array + old * size, 0, (*capacity - old) * size);
	return array;
}

char *string_format(const char *format, ...)
{
	char *string;
	va_list arguments;

	va_start(arguments, format);
	int size = vasprintf(&string, format, arguments);
	va_end(arguments);
	if (size < 0)
		die("out of memory");
	return string;
}
