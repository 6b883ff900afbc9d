# make install [PREFIX=/usr/local] [DESTDIR=]   commands, manual pages, docs, examples, completions
# make uninstall [PREFIX=] [DESTDIR=]           remove just those
# make dist                                     build/perfpipe-VERSION.tar.gz, the source
# make deb                                      build/perfpipe_VERSION_ARCHITECTURE.deb

PREFIX ?= /usr/local

# The scripts get these through the environment, so a path may hold any character.
install uninstall deb: export PREFIX := $(PREFIX)
install uninstall deb: export DESTDIR := $(DESTDIR)
install uninstall deb: export BUILD := $(BUILD)

.PHONY: install uninstall dist deb
install: all
	@share/make/install install $(MANUALS)

# With every command, whether or not it could be built today.
uninstall:
	@share/make/install uninstall $(wildcard filters/*/*.1 share/recipes/*.1)

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/perfpipe-$(VERSION).tar.gz --transform 's|^|perfpipe-$(VERSION)/|S' \
	    --sort=name --owner=0 --group=0 --numeric-owner --exclude=__pycache__ \
	    Makefile README.md LICENSE .ci .clang-format .clang-tidy .gitattributes .gitignore \
	    common filters share test

deb: all
	@share/make/deb $(VERSION) $(MANUALS)
