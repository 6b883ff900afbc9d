# The libraries that this machine has, and what can be built with them.
#
# A folder of filters/ or common/ names those that it uses in its file `libraries`, and a recipe on
# a line that starts with "# libraries:". What lacks one is left out of the build. A name that ends
# in ? is one that the code can do without: it asks #ifdef HAVE_NAME.
# WITHOUT='NAME...' builds as if those were missing.

IS_STATIC = $(filter-out 0 no,$(STATIC))

# WITH_SQLITE= and WITH_BZIP2= are older ways to say that.
WITH_SQLITE ?= yes
WITH_BZIP2 ?= yes
UNWANTED = $(WITHOUT) $(if $(WITH_SQLITE),,sqlite) $(if $(WITH_BZIP2),,bzip2)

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
$(eval $(call library,sqlite,HAVE_SQLITE,common/logpyle/sqlite.h,-lsqlite3))

# A system may have a library's header and not its static archive.
has_header = $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -DPCRE2_CODE_UNIT_WIDTH=8 -include $($1_header) \
    -E -x c /dev/null >/dev/null 2>&1 && echo $1)
has_archive = $(shell echo 'int main(void) { return 0; }' | $(CC) $(CFLAGS) $(LDFLAGS) $(SEARCH) \
    -static -x c - -o /dev/null $($1_flags) 2>/dev/null && echo $1)
PRESENT := $(strip $(foreach name,$(filter-out $(UNWANTED),$(KNOWN_LIBRARIES)),$(and \
    $(call has_header,$(name)),$(if $(IS_STATIC),$(call has_archive,$(name)),$(name)))))
ABSENT := $(filter-out $(PRESENT),$(KNOWN_LIBRARIES))

LACKING = $(filter pcre2 zlib xxhash,$(ABSENT))

# What a folder or a recipe says that it uses.
stated_by = $(if $(wildcard $1/.),$(if $(wildcard $1/libraries),$(strip $(file <$1/libraries))),$(shell \
    sed -n 's/^\# libraries://p' $1))

# Those of some folders or recipes that have all that they need.
buildable = $(foreach path,$1,$(if $(filter $(ABSENT),$(call stated_by,$(path))),,$(path)))

# The link flags for some folders.
flags_of = $(foreach name,$(filter $(subst ?,,$(foreach path,$1,$(call stated_by,$(path)))),$(PRESENT)),$($(name)_flags))
