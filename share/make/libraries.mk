# The libraries that this machine has, and what can be built with them.
#
# A folder of filters/ or common/ names the optional ones that it cannot do without in its file
# `libraries`, and is left out of a build that lacks one. Code that can do without one asks
# #ifdef HAVE_NAME. WITHOUT='NAME...' builds as if those were missing.

IS_STATIC = $(filter-out 0 no,$(STATIC))

# library NAME,MACRO,HEADER,LINK FLAGS
define library
KNOWN_LIBRARIES += $1
$1_macro = $2
$1_header = $3
$1_flags = $4
endef
$(eval $(call library,pcre2,HAVE_PCRE2,pcre2.h,-lpcre2-8))
$(eval $(call library,zlib,HAVE_ZLIB,zlib.h,-lz))
$(eval $(call library,xxhash,HAVE_XXHASH,xxhash.h,))
$(eval $(call library,isal,HAVE_ISAL,isa-l/igzip_lib.h,-lisal))
$(eval $(call library,zstd,HAVE_ZSTD,zstd.h,-lzstd))
$(eval $(call library,lzma,HAVE_LZMA,lzma.h,-llzma))
$(eval $(call library,bzip2,HAVE_BZIP2,bzlib.h,-lbz2))
$(eval $(call library,csv,HAVE_CSV,csv.h,-lcsv))
$(eval $(call library,yaml,HAVE_YAML,yaml.h,-lyaml))
$(eval $(call library,yajl,HAVE_YAJL,yajl/yajl_parse.h,-lyajl$(if $(IS_STATIC),_s)))
$(eval $(call library,expat,HAVE_EXPAT,expat.h,-lexpat))
$(eval $(call library,sqlite,HAVE_SQLITE,common/format/sqlite/sqlite.h,-lsqlite3))

# A system may have a library's header and not its static archive.
has_header = $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -DPCRE2_CODE_UNIT_WIDTH=8 -include $($1_header) \
    -E -x c /dev/null >/dev/null 2>&1 && echo $1)
has_archive = $(shell echo 'int main(void) { return 0; }' | $(CC) $(CFLAGS) $(LDFLAGS) $(SEARCH) \
    -static -x c - -o /dev/null $($1_flags) 2>/dev/null && echo $1)
PRESENT := $(strip $(foreach name,$(filter-out $(WITHOUT),$(KNOWN_LIBRARIES)),$(and \
    $(call has_header,$(name)),$(if $(IS_STATIC),$(call has_archive,$(name)),$(name)))))
ABSENT := $(filter-out $(PRESENT),$(KNOWN_LIBRARIES))

LACKING = $(filter pcre2 zlib xxhash,$(ABSENT))

# Those of some folders that have all that they need. A folder needs what the one above it does.
needs_of = $(foreach list,$(wildcard $1/libraries $(dir $1)libraries),$(strip $(file <$(list))))
buildable = $(foreach folder,$1,$(if $(filter $(ABSENT),$(call needs_of,$(folder))),,$(folder)))
