# make install [PREFIX=/usr/local] [DESTDIR=]   commands, manual pages, docs, examples, completions
# make uninstall [PREFIX=] [DESTDIR=]           remove just those
# make dist                                     build/perfpipe-VERSION.tar.gz, the source
# make static                                   build/perfpipe-VERSION-MACHINE.tar.gz, to unpack anywhere
# make deb                                      build/perfpipe_VERSION_ARCHITECTURE.deb

PREFIX ?= /usr/local

# The scripts get these through the environment, so a path may hold any character.
install uninstall deb: export PREFIX := $(PREFIX)
install uninstall deb: export DESTDIR := $(DESTDIR)
install uninstall deb: export BUILD := $(BUILD)
install uninstall deb: export VERSION := $(VERSION)

.PHONY: install uninstall dist static deb
install: all
	@share/make/install install $(MANUALS)

# With every command, whether or not it could be built today.
uninstall:
	@share/make/install uninstall $(wildcard filters/*/*/*.1 share/perfpipe.1)

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/perfpipe-$(VERSION).tar.gz --transform 's|^|perfpipe-$(VERSION)/|S' \
	    --sort=name --owner=0 --group=0 --numeric-owner --exclude=__pycache__ \
	    Makefile README.md LICENSE .ci .clang-format .clang-tidy .gitattributes .gitignore \
	    common filters share test

STATIC_NAME = perfpipe-$(VERSION)-$(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))
static:
	@rm -rf $(BUILD)/static/$(STATIC_NAME)
	@$(MAKE) --no-print-directory install STATIC=1 BUILD=$(BUILD)/static LDFLAGS='$(LDFLAGS) -s' \
	    DESTDIR= PREFIX='$(abspath $(BUILD))/static/$(STATIC_NAME)'
	tar -czf $(BUILD)/$(STATIC_NAME).tar.gz -C $(BUILD)/static --sort=name --owner=0 --group=0 \
	    --numeric-owner $(STATIC_NAME)

deb: all
	@share/make/deb $(VERSION) $(MANUALS)
