# make test-packaging  builds and runs a game in each way of depending on onrep; WAYS chooses some

.PHONY: test-packaging

test-packaging:
	@.ci/need cc c++ pkg-config $(PACKAGES) cmake git sdl2
	@CC='$(CC)' JOBS=$(JOBS) tests/packaging/run $(WAYS)
