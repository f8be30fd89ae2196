# make test-layers  that lib/ depends one way, and that the check of it can fail
# make lint-layers  flake8 and mypy on that check

.PHONY: test-layers lint-layers

test-layers: $(CHECKED) $(if $(HAS_WEB),$(WEB_CHECKED))
	CC='$(CC)' $(PYTHON) -B tests/layers/test_cycles.py
	.ci/cycles $(BUILD)/obj/checked

lint-layers:
	@.ci/need flake8 mypy
	$(PYTHON) -m flake8 --max-line-length 100 .ci/cycles tests/layers
	$(PYTHON) -m mypy --strict --cache-dir /dev/null .ci/cycles tests/layers/test_cycles.py
