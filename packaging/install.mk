# Part of the Makefile: copies the staged files into place, and removes them again.

ifeq ($(FORMAT),apple)
REAL_NAME := libnqueens.$(VERSION).dylib
# Apple's loader looks for the library only in the folders that the program names, so pkg-config names this one.
RUN_PATH := -Wl,-rpath,$${libdir}
else
REAL_NAME := $(LINK_NAME).$(VERSION)
endif

HEADERS := $(patsubst include/%,%,$(wildcard include/*.h include/*.hpp include/nqueens/*.hpp))
CMAKEDIR := $(LIBDIR)/cmake/nqueens
MAN_PAGE := $(DATADIR)/man/man1/nqueens.1
BASH_COMPLETION := $(DATADIR)/bash-completion/completions/nqueens
ZSH_COMPLETION := $(DATADIR)/zsh/site-functions/_nqueens
FISH_COMPLETION := $(DATADIR)/fish/vendor_completions.d/nqueens.fish

# $(call put,MODE,FILE,DESTINATION). Folders that exist keep their modes; new ones are readable by all.
put = umask 022 && mkdir -p "$$(dirname "$(DESTDIR)$3")" && install -m $1 "$2" "$(DESTDIR)$3"

# $(call fill,TEMPLATE,FOLDER) installs a template from this folder with its @NAMES@ replaced.
fill = umask 022 && mkdir -p "$(DESTDIR)$2" && \
    PREFIX="$(PREFIX)" LIBDIR="$(LIBDIR)" INCLUDEDIR="$(INCLUDEDIR)" VERSION=$(VERSION) REAL_NAME=$(REAL_NAME) \
    RECORDED_NAME=$(RECORDED_NAME) RUN_PATH='$(RUN_PATH)' \
    POINTER_BITS="$$(sed -n 's/^target_pointer_width="\(.*\)"/\1/p' "$(STAGE)/target-properties")" \
    SYSTEM_LIBRARIES="$$(cat "$(STAGE)/system-libraries")" \
    awk -f packaging/fill.awk packaging/$1.in >"$(DESTDIR)$2/$1"

# The installed files record these paths, so a relative one would work from this folder alone.
require_absolute = $(foreach name,PREFIX BINDIR LIBDIR INCLUDEDIR DATADIR, \
    $(if $(filter /%,$(firstword $(or $($(name)),/))),,$(error $(name) must be an absolute path, not "$($(name))")))
ifneq ($(filter install% uninstall,$(MAKECMDGOALS)),)
$(require_absolute)
endif

install: install-command install-library

install-library: $(STAGE)/libnqueens.a
	for header in $(HEADERS); do $(call put,644,include/$$header,$(INCLUDEDIR)/$$header) || exit; done
	$(call put,644,$(STAGE)/libnqueens.a,$(LIBDIR)/libnqueens.a)
	$(call put,755,$(STAGE)/$(LINK_NAME),$(LIBDIR)/$(REAL_NAME))
	ln -sf $(REAL_NAME) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/$(LINK_NAME)"
	@$(call fill,nqueens.pc,$(LIBDIR)/pkgconfig)
	@$(call fill,nqueens-config.cmake,$(CMAKEDIR))
	@$(call fill,nqueens-config-version.cmake,$(CMAKEDIR))

install-command: $(STAGE)/nqueens
	$(call put,755,$(STAGE)/nqueens,$(BINDIR)/nqueens)
	$(call put,644,$(STAGE)/nqueens.1,$(MAN_PAGE))
	$(call put,644,$(STAGE)/nqueens.bash,$(BASH_COMPLETION))
	$(call put,644,$(STAGE)/nqueens.zsh,$(ZSH_COMPLETION))
	$(call put,644,$(STAGE)/nqueens.fish,$(FISH_COMPLETION))

uninstall:
	rm -f $(foreach header,$(HEADERS),"$(DESTDIR)$(INCLUDEDIR)/$(header)")
	rm -f $(foreach file,libnqueens.a $(LINK_NAME) $(SONAME) $(REAL_NAME) pkgconfig/nqueens.pc,"$(DESTDIR)$(LIBDIR)/$(file)")
	rm -f $(foreach file,config config-version,"$(DESTDIR)$(CMAKEDIR)/nqueens-$(file).cmake")
	rm -f "$(DESTDIR)$(BINDIR)/nqueens" $(foreach name,MAN_PAGE BASH_COMPLETION ZSH_COMPLETION FISH_COMPLETION,"$(DESTDIR)$($(name))")
	rmdir "$(DESTDIR)$(INCLUDEDIR)/nqueens" "$(DESTDIR)$(CMAKEDIR)" 2>/dev/null || true
