# make test-races  this folder's tests under ThreadSanitizer

.PHONY: test-races

test-races:
	@$(MAKE) --no-print-directory test ONLY=threads BUILD=$(BUILD)/races \
	    CFLAGS='-O1 -g -fsanitize=thread'
