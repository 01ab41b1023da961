# Short names for CMake, ctest and the scripts in .ci. See docs/building.md.
JOBS ?= $(shell nproc)

.PHONY: build demo test lint packages
.NOTPARALLEL:

build:
	cmake --preset release $(CMAKE_FLAGS)
	cmake --build --preset release --parallel $(JOBS)

demo: packages build
	build/bin/archec run examples/brake-by-wire/pipeline.yaml

test: packages build
	ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error --output-junit Testing/results.xml

lint:
	@.ci/install build lint
	.ci/lint

packages:
	@.ci/install build
